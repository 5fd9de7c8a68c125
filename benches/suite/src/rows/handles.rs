//! Counts, casts and calls, each over a list of objects.

use super::{Dice, Item, Payload, Row, items, rc_items};
use crate::timing::{Outcome, compare};
use rc_core::ffi::RcObject;
use rc_core::prelude::*;
use std::any::Any;
use std::hint::black_box;
use std::rc::{self, Rc};

const COUNT: usize = 1_000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("Retain and release", "`Rc`", || own_counts(Retained::clone)),
        Row::new("Retain and release through `&T`", "`Rc`", || own_counts(|it| it.retain())),
        Row::new("Retain and release through the C vtable", "`Rc`", through_c),
        Row::new("Weak upgrade", "`rc::Weak`", upgrades),
        Row::new("Downcast in a mixed list", "`Any`", downcasts),
        Row::new("Call through `RetainedDyn`", "`Rc<dyn Trait>`", kept_calls),
        Row::new("Call through `WeakDyn`", "`rc::Weak<dyn Trait>`", weak_calls),
        Row::new("`Callback::call`", "a boxed closure over `rc::Weak`", callbacks),
        Row::new("`Slot`: set, then get", "`RefCell<Option<Rc>>`", slots),
        Row::new("`shared()`, the last of eight", "a thread-local `Rc`", singletons),
    ]
}

#[inline(always)]
pub(super) fn each<T>(list: &[T], visit: impl Fn(&T) -> u64) -> impl FnMut() -> u64 {
    move || {
        let mut sum = 0;
        for element in black_box(list) {
            sum += visit(element);
        }
        sum
    }
}

/// Sums the count that each object has while it is retained. Every third has a second owner.
fn counts<T: Clone, R>(ours: &[T], retain: impl Fn(&T) -> R, count: impl Fn(&T) -> u64) -> Outcome {
    #[inline(always)]
    fn while_held<R>(handle: R, count: impl FnOnce() -> u64) -> u64 {
        let _held = black_box(handle);
        count()
    }
    let peers = rc_items(COUNT);
    let _second_owners: Vec<(T, Rc<Payload>)> =
        ours.iter().cloned().zip(peers.iter().cloned()).step_by(3).collect();
    compare(
        COUNT,
        each(ours, |it| while_held(retain(it), || count(it))),
        each(&peers, |it| while_held(it.clone(), || Rc::strong_count(it) as u64)),
    )
}

fn own_counts(retain: impl Fn(&Retained<Item>) -> Retained<Item>) -> Outcome {
    counts(&items(COUNT), retain, |it| it.retain_count().into())
}

fn through_c() -> Outcome {
    // SAFETY: the pointer is to a live object, and owns the count that is taken over.
    let foreign =
        |item: Retained<Item>| unsafe { Retained::<RcObject>::from_foreign(item.into_raw()) };
    // SAFETY: this program made the object, so the pointer is to an `Object`, which the handle keeps.
    let count =
        |it: &Retained<RcObject>| unsafe { &*it.as_foreign().cast::<Object>() }.retain_count();
    let ours = Vec::from_iter(items(COUNT).into_iter().filter_map(foreign));
    counts(&ours, Retained::clone, |it| count(it).into())
}

fn upgrades() -> Outcome {
    let alive = (items(COUNT), rc_items(COUNT));
    let ours: Vec<Weak<Item>> = alive.0.iter().map(|item| item.weak()).collect();
    let peers: Vec<rc::Weak<Payload>> = alive.1.iter().map(Rc::downgrade).collect();
    compare(
        COUNT,
        each(&ours, |weak| weak.upgrade().map_or(0, |it| black_box(it).value())),
        each(&peers, |weak| weak.upgrade().map_or(0, |it| black_box(it).value.get())),
    )
}

#[interface]
trait Update {
    fn update(&self) -> u64;
}

#[derive(RefObject, Default)]
#[rc(implements(Update), shared)]
struct Actor<const KIND: u64> {
    base: Object,
    payload: Payload,
}

impl<const KIND: u64> Update for Actor<KIND> {
    fn update(&self) -> u64 {
        self.payload.value.get() + KIND
    }
}

/// Objects of four classes in a random order, each made by `$make` and given the type `$element`.
macro_rules! mixed {
    ($element:ty, $make:expr) => {{
        let make = |roll: &u32| -> $element {
            match roll {
                0 => $make(Actor::<0>::default()),
                1 => $make(Actor::<1>::default()),
                2 => $make(Actor::<2>::default()),
                _ => $make(Actor::<3>::default()),
            }
        };
        Vec::from_iter(Dice::new(4).roll(COUNT).iter().map(make))
    }};
}

fn actors() -> Vec<Retained<Object>> {
    mixed!(Retained<Object>, |actor| Retained::into_object(Retained::new(actor)))
}

fn rc_actors() -> Vec<Rc<dyn Update>> {
    mixed!(Rc<dyn Update>, Rc::new)
}

fn downcasts() -> Outcome {
    let (ours, peers) = (actors(), mixed!(Rc<dyn Any>, Rc::new));
    compare(
        COUNT,
        each(&ours, |it| it.downcast().map_or(0, Actor::<2>::update)),
        each(&peers, |it| it.downcast_ref().map_or(0, Actor::<2>::update)),
    )
}

fn kept_calls() -> Outcome {
    let ours: Vec<RetainedDyn<dyn Update>> =
        actors().iter().filter_map(|it| it.retain_dyn()).collect();
    compare(COUNT, each(&ours, |it| it.update()), each(&rc_actors(), |it| it.update()))
}

fn weak_calls() -> Outcome {
    let alive = (actors(), rc_actors());
    let ours: Vec<WeakDyn<dyn Update>> = alive.0.iter().filter_map(|it| it.weak_dyn()).collect();
    let peers: Vec<rc::Weak<dyn Update>> = alive.1.iter().map(Rc::downgrade).collect();
    compare(
        COUNT,
        each(&ours, |weak| weak.upgrade().map_or(0, |it| it.update())),
        each(&peers, |weak| weak.upgrade().map_or(0, |it| it.update())),
    )
}

fn callbacks() -> Outcome {
    type Handler = Box<dyn Fn(&u64) -> Option<u64>>;
    let alive = (items(COUNT), rc_items(COUNT));
    let ours = alive.0.iter().map(|item| item.callback(|item, more: &u64| item.value() + more));
    let peers =
        alive.1.iter().map(Rc::downgrade).map(|weak| -> Handler {
            Box::new(move |more| Some(weak.upgrade()?.value.get() + more))
        });
    compare(
        COUNT,
        each(&Vec::from_iter(ours), |callback| callback.call(&1).unwrap_or(0)),
        each(&Vec::from_iter(peers), |callback| callback(&1).unwrap_or(0)),
    )
}

fn slots() -> Outcome {
    let (slot, rc_slot) = (Slot::<Item>::new(), RefCell::<Option<Rc<Payload>>>::new(None));
    let ours = |item: &Retained<Item>| {
        slot.set(item);
        black_box(&slot).get().map_or(0, |it| it.value())
    };
    let peer = |item: &Rc<Payload>| {
        rc_slot.replace(Some(item.clone()));
        let got = black_box(&rc_slot).borrow().clone();
        got.map_or(0, |it| it.value.get())
    };
    compare(COUNT, each(&items(COUNT), ours), each(&rc_items(COUNT), peer))
}

fn singletons() -> Outcome {
    thread_local!(static SHARED: Rc<Actor<7>> = Rc::default());
    let _older = (Actor::<0>::shared(), Actor::<1>::shared(), Actor::<2>::shared());
    let _old =
        (Actor::<3>::shared(), Actor::<4>::shared(), Actor::<5>::shared(), Actor::<6>::shared());
    compare(
        COUNT,
        each(&[(); COUNT], |()| black_box(Actor::<7>::shared()).update()),
        each(&[(); COUNT], |()| black_box(SHARED.with(Rc::clone)).update()),
    )
}
