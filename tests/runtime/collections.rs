use rc_core::prelude::*;
use std::rc::Rc;
use support::{Probe, assert_mentions, log, no_leaks, note, panic_of};

fn labels(items: impl IntoIterator<Item = Retained<Probe>>) -> String {
    items.into_iter().map(|item| item.label()).collect()
}

/// The same cases for each kind of list.
macro_rules! cases {
    ($module:ident, $list:ident) => {
        mod $module {
            use super::*;

            fn list(labels: &'static str) -> Rc<$list<Probe>> {
                Rc::new(Probe::each(labels))
            }

            #[test]
            fn an_element_added_in_a_walk_waits_for_the_next() {
                let list = list("a b");
                list.for_each(|each| {
                    note(each.label());
                    if each.label() == "a" {
                        list.push(&Probe::new("c"));
                    }
                });
                assert_eq!((log().as_str(), labels(&*list).as_str()), ("a b", "abc"));
            }

            #[test]
            fn an_element_removed_before_its_turn_is_skipped() {
                let list = list("a b c");
                for each in &*list {
                    note(each.label());
                    if each.label() == "a" {
                        list.remove(1);
                    }
                }
                assert_eq!(log(), "a c ~b");
            }

            #[test]
            fn each_element_may_remove_itself() {
                no_leaks(|| {
                    let list = list("a b c");
                    list.for_each(|each| {
                        assert!(list.remove_object(each));
                        note(each.label());
                    });
                    assert_eq!((log().as_str(), list.len()), ("a b c ~a ~b ~c", 0));
                });
            }

            #[test]
            fn a_destructor_may_remove_the_next_element() {
                no_leaks(|| {
                    let list = list("a b c");
                    let shared = list.clone();
                    list.first().unwrap().on_drop(move || drop(shared.remove(0)));
                    list.remove(0);
                    list.for_each(|each| note(each.label()));
                    assert_eq!(log(), "~a ~b c");
                });
            }

            #[test]
            fn replacing_an_element_with_itself_changes_nothing() {
                let list = list("a");
                list.replace(0, &list.get(0).unwrap()).release();
                assert_eq!((list.get(0).unwrap().retain_count(), log().as_str()), (2, ""));
            }

            #[test]
            fn a_range_is_removed_whole_after_a_removal_from_the_middle() {
                let list = list("a b c d e");
                list.remove(1).unwrap().release();
                list.remove_range(0..3);
                assert_eq!(labels(&*list), "e");
            }

            #[test]
            fn a_bad_index_leaves_the_list_whole() {
                let (list, extra) = (list("a b"), Probe::new("x"));
                assert!(list.get(2).is_none() && list.remove(2).is_none());
                let messages = [
                    panic_of(|| list.insert(3, &extra)),
                    panic_of(|| list.replace(2, &extra)),
                    panic_of(|| list.swap(0, 2)),
                    panic_of(|| list.remove_range(1..3)),
                ];
                messages.iter().for_each(|message| assert_mentions(message, &["the length is 2"]));
                assert_eq!((labels(&*list).as_str(), extra.retain_count()), ("ab", 1));
            }

            #[test]
            fn a_panic_in_a_walk_or_a_sort_leaves_the_list_usable() {
                let list = list("c a b");
                panic_of(|| list.sort_by(|_, _| panic!("compare")));
                assert_eq!(labels(&*list), "cab");
                panic_of(|| list.for_each(|each| assert!(!list.remove_object(each))));
                list.reverse();
                assert_eq!((log().as_str(), labels(&*list).as_str()), ("~c", "ba"));
            }

            #[test]
            fn the_usual_traits_share_the_elements() {
                no_leaks(|| {
                    let list = list("a b");
                    let copy = $list::clone(&list);
                    assert_eq!(copy, *list);
                    assert_mentions(format!("{copy:?}"), &["[Probe@"]);
                    copy.extend(&copy);
                    copy.reserve(50);
                    assert!(copy.capacity() >= 54 && copy.contains(&list.last().unwrap()));
                    assert_eq!(list.first().unwrap().retain_count(), 4);
                    assert_eq!(labels(copy), "abab");
                });
            }
        }
    };
}

cases!(vec, RefVec);
cases!(list, RefList);

#[test]
fn a_key_names_one_entry_of_one_list() {
    let (list, other, a) = (RefList::new(), RefList::new(), Probe::new("a"));
    let (first, second) = (list.push(&*a), list.push_front(&a));
    other.push(&*a);
    assert!(other.remove_key(first).is_none() && list.get_key(ListKey::default()).is_none());
    assert!(list.remove_key(first).is_some());
    list.push(&a);
    assert!(list.remove_key(first).is_none() && list.get_key(second).is_some());
}

#[test]
fn a_map_is_ordered_by_key_and_releases_what_it_replaces() {
    no_leaks(|| {
        let map: RefMap<String, Probe> =
            ["b", "c", "a"].map(|key| (key.into(), Probe::new(key))).into_iter().collect();
        assert_eq!(map.keys().collect::<String>(), "abc");
        map.insert("b".into(), &map.get("a").unwrap());
        assert_eq!(
            (log().as_str(), map.keys_of(&map.first().unwrap().1).concat().as_str()),
            ("~b", "ab")
        );
        assert!(map.contains_key("c") && map.contains(&map.last().unwrap().1));
        assert_eq!(labels(map.clone().into_iter().map(|(_, value)| value)), "aac");
    });
}

#[test]
fn observers_leave_a_weak_vec_when_they_die() {
    let mut owners: Vec<_> = Probe::each("a b c");
    let observers: WeakVec<Probe> = owners.iter().collect();
    assert_eq!(owners[0].retain_count(), 1);
    observers.for_each(|each| {
        owners.retain(|owner| owner.label() == "c");
        note(each.label());
    });
    assert_eq!(log(), "~b a ~a c");
    observers.insert(0, &owners[0]);
    assert_eq!((observers.len(), observers.index_of(&owners[0])), (2, Some(0)));
    assert_eq!(labels(observers.pop().into_iter().chain(observers.remove(0))), "cc");
    assert!(observers.is_empty());
}

#[test]
fn a_sort_key_may_change_the_list() {
    let (all, late): (Vec<_>, Vec<_>) = (Probe::each("c a d b"), Probe::each("z"));
    let list: RefVec<Probe> = all.iter().collect();
    list.sort_by_key(|each| {
        if each.label() == "a" {
            list.remove_object(&all[0]);
            list.remove_object(&all[2]);
            list.insert(0, &late[0]);
        }
        each.label().to_owned()
    });
    assert_eq!(labels(&list), "abz");
}

#[test]
fn the_two_ends_of_a_maps_iterator_meet() {
    let a = Probe::new("a");
    for (len, from_front) in (0..70).flat_map(|len| (0..=len).map(move |front| (len, front))) {
        let map: RefMap<usize, Probe> = (0..len).map(|key| (key, &a)).collect();
        let mut keys = map.iter().map(|(key, _)| key);
        assert!(keys.by_ref().take(from_front).eq(0..from_front));
        assert!(keys.rev().eq((from_front..len).rev()));
    }
}

#[test]
fn a_key_whose_comparison_panics_leaves_the_map_whole() {
    thread_local!(static PANICS: Cell<bool> = const { Cell::new(false) });
    #[derive(Clone, PartialEq, Eq)]
    struct Key(u8);
    impl PartialOrd for Key {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    impl Ord for Key {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            assert!(!PANICS.get());
            self.0.cmp(&other.0)
        }
    }
    let a = Probe::new("a");
    let map: RefMap<Key, Probe> = (0..3).map(|key| (Key(key), &a)).collect();
    PANICS.set(true);
    panic_of(|| map.retain(|key, _| key.0 != 1));
    panic_of(|| map.insert(Key(9), &a));
    panic_of(|| map.remove(&Key(0)));
    assert_eq!((map.len(), map.iter().count(), a.retain_count()), (3, 3, 4));
}

#[test]
fn a_map_iterator_meets_in_the_middle_and_follows_changes() {
    let a = Probe::new("a");
    let map: RefMap<u32, Probe> = (0..1000).map(|key| (2 * key, &a)).collect();
    let (mut keys, mut seen) = (map.keys(), Vec::new());
    while let Some(key) = if seen.len() % 3 == 0 { keys.next_back() } else { keys.next() } {
        seen.push(key);
        map.insert(key + 1, &a);
        map.remove(&700);
    }
    seen.sort_unstable();
    assert!(seen.into_iter().eq((0..1000).map(|key| 2 * key).filter(|&key| key != 700)));
    drop(keys);
    assert_eq!((map.len(), a.retain_count()), (1998, 1999));
}

#[cfg(feature = "scene")]
#[test]
fn what_a_search_found_is_released_when_ending_it_panics() {
    let (root, found, doomed) = (Probe::new("root"), Probe::new("found"), Probe::new("doomed"));
    doomed.on_drop(|| panic!("in a destructor"));
    root.add_child(&doomed);
    root.add_child(&found);
    drop(doomed);
    panic_of(|| root.find_child::<Node>(|it| it.is_named("found") || !it.remove_from_parent()));
    assert_eq!(found.retain_count(), 2);
}

/// A pass over the list after each death would take hours.
#[test]
fn a_death_costs_a_weak_vec_no_pass_over_its_elements() {
    let object = || Retained::new(Object::new());
    let mut owners = Vec::from_iter((0..support::scaled(100_000)).map(|_| object()));
    let (list, other): (WeakVec<Object>, WeakVec<Object>) =
        (owners.iter().collect(), WeakVec::new());
    for (at, owner) in owners.iter().enumerate() {
        other.push(&object());
        assert_eq!(list.get(at).as_ref(), Some(owner));
    }
    while owners.pop().is_some() {
        assert_eq!(list.len(), owners.len());
    }
}

#[test]
fn a_weak_vec_forgets_only_the_entries_of_the_dead() {
    let mut owners: Vec<_> = Probe::each("a b c");
    let list: WeakVec<Probe> = owners.iter().chain(&owners).collect();
    let copy = list.clone();
    list.retain(|each| {
        owners.retain(|owner| owner.label() != "a");
        each.label() != "a"
    });
    // The new entries take the slots, and the new object the address, of those that are gone.
    owners.push(Probe::new("d"));
    list.push_front(&owners[2]);
    list.push(&owners[2]);
    assert_eq!((labels(&list).as_str(), labels(&copy).as_str()), ("dbcbcd", "bcbc"));
    drop(copy);
    owners.remove(0).release();
    assert_eq!((list.len(), list.front(), list.get(1)), (4, owners.pop(), owners.pop()));
}
