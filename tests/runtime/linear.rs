//! Ordinary patterns at a size where quadratic time would take hours.

use rc_core::prelude::*;

const MANY: usize = support::scaled(300_000);

fn node() -> Retained<Node> {
    Retained::new(Node::new())
}

/// A parent whose first child has the tag 7 and the name "first", with `more` after it.
fn family(more: usize) -> (Retained<Node>, Retained<Node>) {
    let (parent, first) = (node(), node());
    first.set_name("first");
    parent.add_child_with_z_and_tag(&first, -1, 7);
    (0..more as i32).for_each(|at| parent.add_child_with_z_and_tag(&node(), 0, at + 8));
    (parent, first)
}

#[test]
fn sorting_by_y_in_a_walk() {
    let (parent, _) = family(MANY);
    parent.children().for_each(|child| child.set_z_order(child.tag().wrapping_mul(40_503) % 1000));
    assert!(parent.children().iter().is_sorted_by_key(|child| child.z_order()));
}

#[test]
fn adding_below_a_hud_and_reading_the_last_child_each_time_in_a_walk() {
    let ((parent, _), hud) = (family(MANY / 2), node());
    parent.add_child_with_z(&hud, 100);
    parent.children().for_each(|_| {
        parent.add_child_with_z(&node(), 99);
        assert_eq!(parent.children().last(), Some(hud.clone()));
    });
    assert!(parent.children().iter().is_sorted_by_key(|child| child.z_order()));
}

#[test]
fn adding_below_a_hud_with_a_lookup_each_time() {
    let (parent, first) = family(0);
    parent.add_child_with_z(&node(), 1);
    for _ in 0..MANY {
        parent.add_child(&node());
        assert_eq!(parent.child_by_tag(7), Some(first.clone()));
    }
}

#[test]
fn adding_below_a_hud_and_reading_the_last_child_each_time() {
    let (parent, hud) = (node(), node());
    parent.add_child_with_z(&hud, 1);
    for _ in 0..MANY {
        parent.add_child(&node());
        assert_eq!(parent.children().last(), Some(hud.clone()));
    }
}

#[test]
fn inserting_at_the_front_over_a_background() {
    let (parent, first) = family(0);
    (0..MANY).for_each(|_| parent.insert_child(0, &node()));
    assert_eq!(parent.children().first(), Some(first));
}

#[test]
fn finding_an_early_descendant() {
    let (parent, first) = family(MANY);
    (0..MANY).for_each(|_| assert_eq!(parent.descendant_by_name("first"), Some(first.clone())));
}

#[test]
fn removing_children_in_any_order() {
    let (parent, _) = family(MANY - 1);
    let children: Vec<_> = parent.children().iter().collect();
    (0..MANY).for_each(|at| assert!(children[at * 7919 % MANY].remove_from_parent()));
    assert!(parent.children().is_empty());
}

#[test]
fn removing_and_indexing_in_turn() {
    let (parent, _) = family(MANY);
    let list: RefDeque<Node> = parent.children().iter().collect();
    while let Some(child) = parent.children().get(3) {
        child.remove_from_parent();
    }
    list.for_each(|each| {
        list.remove_object(each);
        assert_eq!(list.get(list.len() / 2).is_some(), !list.is_empty());
    });
    assert_eq!((parent.children().len(), list.len()), (3, 0));
}

#[test]
fn using_a_queue_from_inside_a_walk_over_it() {
    let queue: RefDeque<Node> = (0..MANY).map(|_| node()).collect();
    queue.for_each(|each| {
        queue.push_front(each);
        queue.push_back(each);
        assert!(queue.remove_object(each) && queue.pop_back().is_some());
    });
    while let Some(first) = queue.iter().next() {
        assert_eq!(queue.pop_front(), Some(first));
    }
}

#[test]
fn inserting_and_removing_in_a_walk_over_a_map() {
    let (map, other): (RefMap<_, _>, _) = ((1..=MANY).map(|at| (2 * at, node())).collect(), node());
    map.for_each(|key, each| {
        map.insert(key - 1, &other);
        assert!(map.remove_object(each));
    });
    while let Some(key) = map.keys().next() {
        assert!(key % 2 == 1 && map.remove(&key).is_some());
    }
}

#[test]
fn asking_a_list_of_observers_for_its_length() {
    let mut owners: Vec<_> = (0..MANY).map(|_| node()).collect();
    let observers: WeakVec<Node> = owners.iter().collect();
    owners.truncate(MANY / 2);
    for (at, owner) in owners.iter().enumerate() {
        node().weak();
        assert_eq!((observers.len(), observers.get(at).as_ref()), (MANY / 2, Some(owner)));
    }
    while owners.pop().is_some() {
        assert_eq!(observers.is_empty(), owners.is_empty());
    }
}

#[test]
fn taking_a_chain_apart_from_the_top() {
    let chain: Vec<_> = (0..MANY).map(|_| node()).collect();
    chain.windows(2).for_each(|pair| pair[0].add_child(&pair[1]));
    assert!(chain[1..].iter().all(|node| node.remove_from_parent()));
}

#[test]
fn cancelling_the_timers_of_one_node_oldest_first() {
    let scene = node();
    scene.enter();
    let timers: Vec<_> = (0..MANY).map(|_| scene.schedule_once(1.0, |_, _| panic!())).collect();
    timers.iter().for_each(|timer| timer.cancel());
    scene.tick(2.0);
    assert!(timers.iter().all(|timer| !timer.is_pending()));
}
