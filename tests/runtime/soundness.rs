//! Attempts to reach undefined behaviour from safe code. Those that do not compile are in `ui/`.

use rc_core::prelude::*;
use std::mem;
use std::rc::Rc;
use support::{Base, Probe, assert_mentions, log, no_leaks, note, panic_of};

#[derive(RefObject, Default)]
#[rc(implements(Sneaky))]
struct Thief {
    base: Base,
    #[expect(clippy::type_complexity)]
    plan: Option<Box<dyn Fn(&mut Thief)>>,
}

#[interface]
trait Sneaky {}

impl Sneaky for Thief {}

impl Drop for Thief {
    fn drop(&mut self) {
        if let Some(plan) = self.plan.take() {
            plan(self);
        }
    }
}

fn thief(plan: impl Fn(&mut Thief) + 'static) -> Retained<Thief> {
    Retained::new(Thief { base: Base::default(), plan: Some(Box::new(plan)) })
}

#[test]
fn a_destructor_cannot_resurrect_its_object() {
    drop(thief(|this| {
        assert_mentions(panic_of(|| this.retain()), &["being destroyed"]);
        panic_of(|| this.weak());
        assert!(this.downcast::<Thief>().is_none() && this.retain_dyn::<dyn Sneaky>().is_none());
        note("checked");
    }));
    assert_eq!(log(), "checked");
}

#[cfg(feature = "scene")]
#[test]
fn a_base_that_a_destructor_moves_out_is_an_ordinary_value() {
    no_leaks(|| {
        let loot = Rc::new(Slot::new());
        let stash = loot.clone();
        let victim = thief(move |this| stash.set(&*Retained::new(mem::take(&mut this.base))));
        let (weak, child) = (victim.weak(), Probe::new("child"));
        victim.add_child(&child);
        drop(victim);

        let stolen = loot.take().unwrap();
        assert_eq!((stolen.class_name(), stolen.retain_count()), ("Node", 1));
        assert!(
            !stolen.is::<Thief>() && !weak.is_alive() && child.parent() == Some(stolen.clone())
        );
    });
}

#[test]
fn a_boxed_class_in_a_field_is_not_an_object() {
    #[derive(RefObject, Default)]
    struct Twin {
        base: Base,
        other: Box<Base>,
    }
    let twin = Retained::new(Twin::default());
    assert!(twin.other.downcast::<Twin>().is_none() && twin.other.downcast::<Base>().is_none());
    assert_mentions(panic_of(|| twin.other.retain()), &["not a managed object"]);
}

#[test]
fn a_default_impl_that_panics_or_makes_objects_corrupts_nothing() {
    #[derive(RefObject)]
    struct Fussy {
        base: Object,
    }
    impl Default for Fussy {
        fn default() -> Self {
            with_pool(|pool| (0..2000).for_each(|_| _ = Object::create(pool)));
            panic!("in default");
        }
    }
    no_leaks(|| {
        autoreleasepool(|pool| {
            assert_eq!(panic_of(|| Fussy::create(pool)), "in default");
            assert_eq!(pool.len(), 2000);
        })
    });
}

#[test]
fn a_forgotten_iterator_leaves_its_list_usable() {
    no_leaks(|| {
        let list: RefVec<Probe> = Probe::each("a b");
        mem::forget(list.iter());
        list.push(&Probe::new("c"));
        list.remove(0);
        assert_eq!(list.iter().map(|each| each.label()).collect::<String>(), "bc");
    });
    assert_eq!(log(), "~a ~b ~c");
}

#[test]
fn iterators_may_end_in_any_order() {
    no_leaks(|| {
        let list: RefVec<Probe> = Probe::each("a b c");
        let (mut first, mut second) = (list.iter(), list.iter());
        first.next();
        list.remove(1);
        drop(first);
        assert_eq!(second.by_ref().map(|each| each.label()).collect::<String>(), "ac");
        drop(second);
        assert_eq!(log(), "~b");
    });
}

#[test]
fn a_comparison_that_lies_or_empties_the_list_loses_nothing() {
    no_leaks(|| {
        let list: RefVec<Probe> = Probe::each("a b c d");
        let flip = Cell::new(false);
        list.sort_by(|_, _| flip.replace(!flip.get()).cmp(&true));
        assert_eq!(list.len(), 4);
        list.sort_by(|a, b| {
            list.clear();
            list.push(a);
            a.label().cmp(b.label())
        });
        assert_eq!((list.len(), list.iter().count()), (1, 1));
    });
}

#[test]
fn a_slot_survives_a_destructor_that_sets_it_again() {
    no_leaks(|| {
        let slot = Rc::new(Slot::from(Probe::new("a")));
        let again = slot.clone();
        slot.get().unwrap().on_drop(move || again.set(&Probe::new("c")));
        slot.set(&Probe::new("b"));
        assert_eq!((log().as_str(), slot.get().unwrap().label()), ("~a ~b", "c"));
    });
}

#[test]
fn a_subtyped_handle_does_not_pass_a_cast_for_the_other_type() {
    #[derive(RefObject)]
    struct Holder<F: 'static> {
        base: Object,
        _function: F,
    }
    type Any = for<'a> fn(&'a u8);
    type Static = fn(&'static u8);
    let general: Retained<Holder<Any>> =
        Retained::new(Holder { base: Object::new(), _function: |_| () });
    let narrow: Retained<Holder<Static>> = general;
    assert!(narrow.is::<Holder<Any>>() && !narrow.is::<Holder<Static>>());
}

#[test]
fn a_subtyped_reference_cannot_hand_an_override_the_wrong_type() {
    type Any = for<'a> fn(&'a u8);
    type Static = fn(&'static u8);
    #[derive(RefObject)]
    struct Taker<F>(#[rc(base)] Object, F);
    #[derive(RefObject)]
    struct Caller(#[rc(base)] Taker<Any>);
    #[methods]
    impl<F> Taker<F> {
        #[rc(virtual)]
        fn take(&self, _: F) {}
    }
    #[methods]
    impl Caller {
        #[rc(override)]
        fn take(&self, function: Any) {
            let short_lived = 1;
            function(&short_lived);
        }
    }
    let caller = Retained::new(Caller(Taker(Object::new(), |_| ())));
    let general: &Taker<Any> = &caller;
    general.take(|_| note("general"));
    let narrow: &Taker<Static> = general;
    assert_mentions(panic_of(|| narrow.take(|_| note("narrow"))), &["subtyping"]);
    assert_eq!(log(), "general");
}

#[test]
fn a_map_keeps_what_it_has_lent_when_two_keys_become_equal() {
    let keys = [1, 2, 99].map(|score| Rc::new(Cell::new(score)));
    let map: RefMap<_, Probe> = keys.iter().cloned().zip(Probe::each::<Vec<_>>("a b")).collect();
    map.for_each(|_, lent| {
        if lent.label() == "b" {
            map.remove(&keys[2]);
            keys[0].set(2);
            map.for_each(|_, _| drop(map.remove(&keys[2])));
            map.clear();
            note("lent");
        }
    });
    assert_eq!(log(), "lent ~a ~b");
}
