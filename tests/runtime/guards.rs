use rc_core::prelude::*;
use std::rc::Rc;
use support::{Base, Probe, assert_mentions, log, no_leaks, note, panic_of};

#[test]
fn retain_and_release_change_the_count_by_one() {
    no_leaks(|| {
        let a = Probe::new("a");
        let (second, third) = (a.retain(), a.clone());
        assert_eq!(a.retain_count(), 3);
        second.release();
        drop(third);
        assert_eq!((a.retain_count(), log().as_str()), (1, ""));
    });
    assert_eq!(log(), "~a");
}

#[test]
fn a_pair_holds_one_count_and_gives_it_back_even_on_a_panic() {
    no_leaks(|| {
        let a = Probe::new("a");
        assert_eq!(
            a.paired(|held| {
                let count = held.retain_count();
                held.release().with(count)
            }),
            2
        );
        panic_of(|| a.paired::<()>(|_held| panic!("inside")));
        assert_eq!(a.retain_count(), 1);
        autoreleasepool(|pool| {
            assert_eq!(a.paired(|held| held.autorelease(pool)).retain_count(), 2)
        });
        assert_eq!(a.retain_count(), 1);
    });
}

#[test]
fn a_slot_that_is_the_last_owner_can_be_set_to_its_own_value() {
    let slot = Slot::from(Probe::new("a"));
    slot.set(&slot.get().unwrap());
    assert_eq!((slot.get().unwrap().retain_count(), log().as_str()), (2, ""));
}

#[test]
fn the_old_values_destructor_sees_the_new_value() {
    no_leaks(|| {
        let slot = Rc::new(Slot::from(Probe::new("old")));
        let seen = slot.clone();
        slot.get().unwrap().on_drop(move || note(seen.get().unwrap().label()));
        slot.set(&Probe::new("new"));
        assert_eq!(log(), "~old new");
    });
}

#[test]
fn set_deferred_keeps_the_old_value_until_the_pool_drains() {
    let slot = Slot::from(Probe::new("old"));
    autoreleasepool(|pool| {
        slot.set_deferred(pool, &Probe::new("new"));
        assert_eq!(log(), "");
    });
    assert_eq!(log(), "~old");
}

#[test]
fn releasing_a_slot_twice_releases_once() {
    let a = Probe::new("a");
    let slot = Slot::from(&*a);
    Probe::safe_release_null(&slot);
    cc_safe_release_null!(slot);
    assert_eq!((a.retain_count(), slot.is_empty()), (1, true));
}

#[test]
fn safe_delete_destroys_only_as_the_sole_owner() {
    let a = Probe::new("a");
    let slot = Slot::from(&*a);
    let error = Probe::safe_delete(&slot).unwrap_err();
    assert_mentions(error, &["Probe", "1 other owner"]);
    assert_eq!((a.retain_count(), slot.is_empty()), (2, false));
    drop(a);
    assert_eq!(cc_safe_delete!(slot), Ok(()));
    assert_eq!((log().as_str(), cc_safe_delete!(slot)), ("~a", Ok(())));
}

#[test]
fn safe_retain_and_release_accept_null() {
    let a = Probe::new("a");
    let (some, none) = (Probe::safe_retain(Some(&a)), Probe::safe_retain(None));
    let by_macro = cc_safe_retain!(&*a);
    assert_eq!((a.retain_count(), none.is_none()), (3, true));
    Probe::safe_release(some);
    Probe::safe_release(none);
    cc_safe_release!(by_macro);
    assert_eq!(a.retain_count(), 1);
}

#[test]
fn buffers_are_freed_and_left_empty() {
    let shared = RefCell::new(Probe::each::<Vec<_>>("a b"));
    let mut own = Some(vec![0_u8; 9]);
    cc_safe_delete_array!(shared);
    cc_safe_free!(own);
    assert_eq!((log().as_str(), shared.borrow().capacity(), own), ("~a ~b", 0, None));
}

#[test]
fn a_weak_handle_counts_for_nothing_and_never_revives() {
    let a = Probe::new("a");
    let (weak, slot) = (a.weak(), WeakSlot::<Base>::new());
    slot.set(&a);
    assert_eq!((a.retain_count(), weak.upgrade().unwrap().retain_count()), (1, 2));
    drop(a);
    let successor = Probe::new("b");
    assert!(successor.weak().is_alive());
    assert!(weak.upgrade().is_none() && slot.get().is_none() && slot.is_empty());
    assert!(Weak::<Probe>::new().upgrade().is_none());
}

#[test]
fn a_value_on_the_stack_cannot_be_retained() {
    #[derive(RefObject, Default)]
    struct TouchEvent {
        base: Object,
    }
    let event = TouchEvent::default();
    for message in [panic_of(|| event.retain()), panic_of(|| event.weak())] {
        assert_mentions(message, &["TouchEvent", "create(pool)", "Retained::new"]);
    }
    assert_eq!((event.retain_count(), event.class_name()), (0, "TouchEvent"));
    assert!(event.downcast::<TouchEvent>().is_none() && !event.is::<Object>());
}

#[test]
fn a_clone_starts_its_own_count() {
    #[derive(RefObject, Default, Clone)]
    struct Shape {
        base: Base,
    }
    no_leaks(|| {
        let original = Retained::new(Shape::default());
        let _others = [original.clone(), original.clone()];
        let copy = Retained::new(Shape::clone(&original));
        assert_eq!((original.retain_count(), copy.retain_count()), (3, 1));
    });
}

#[test]
fn handles_print_compare_and_convert() {
    let (node, other) = (Retained::new(Object::default()), Retained::new(Object::default()));
    let address = format!("{:p}", &*node);
    assert_eq!(format!("{node:p}"), address);
    node.paired(|held| {
        assert_eq!(format!("{held:?} {held:p}"), format!("Held(Object@{address}) {address}"));
        let proof = held.release().with(7);
        assert_eq!(format!("{proof:?}"), "Released(7)");
        proof
    });
    let slot = Slot::from(Some(node.clone()));
    assert!(slot == Slot::from(&*node) && slot != Slot::from(other) && slot != Slot::new());
    assert_eq!(Option::<Retained<Object>>::from(slot), Some(node));
}

#[test]
fn a_slot_that_must_have_a_value_names_its_class_when_it_has_none() {
    let a = Probe::new("a");
    let (slot, weak) = (Slot::from(&*a), WeakSlot::from(&*a));
    assert_eq!((slot.must(), weak.must().retain_count()), (a.clone(), 4));
    slot.clear();
    drop(a);
    assert_mentions(panic_of(|| slot.must()), &["`Slot<", "Probe>` is empty"]);
    assert_mentions(panic_of(|| weak.must()), &["`WeakSlot<", "Probe>`", "was freed"]);
    weak.clear();
    assert_mentions(panic_of(|| weak.must()), &["Probe>` is empty"]);
}
