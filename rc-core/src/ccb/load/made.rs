//! Which objects a reader has made. Their `loaded` hooks do not run again when they own a file.
//!
//! It is kept for the thread, because a port often makes a new reader for each load.

use crate::{Object, ObjectExt, RefObject, Retained, Weak};
use std::cell::RefCell;
use std::collections::HashSet;

type IsOfClass = fn(&Object) -> bool;

#[derive(RefObject, Default)]
#[rc(shared)]
struct Made {
    base: Object,
    /// Only those that have a hook.
    objects: RefCell<HashSet<Weak<Object>>>,
    /// The classes whose factories are running. Their objects exist, but have not been returned.
    being_made: RefCell<Vec<IsOfClass>>,
}

/// Runs the factory of a registered class.
pub(super) fn while_making<R>(is_of_class: IsOfClass, factory: impl FnOnce() -> R) -> R {
    struct RunningFactory(Retained<Made>);
    impl Drop for RunningFactory {
        fn drop(&mut self) {
            self.0.being_made.borrow_mut().pop();
        }
    }
    let making = RunningFactory(Made::shared());
    making.0.being_made.borrow_mut().push(is_of_class);
    factory()
}

pub(super) fn record(object: &Object) {
    let made = Made::shared();
    let mut objects = made.objects.borrow_mut();
    if objects.len() == objects.capacity() {
        objects.retain(|object| object.is_alive());
        let alive = objects.len();
        objects.reserve(alive);
    }
    objects.insert(object.weak());
}

/// Whether a reader has made `object`, or its initialiser is running for one.
pub(super) fn includes(object: &Object) -> bool {
    let made = Made::shared();
    made.objects.borrow().contains(&object.weak())
        || made.being_made.borrow().iter().any(|is_of_class| is_of_class(object))
}
