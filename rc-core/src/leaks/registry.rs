//! The objects made while a check runs.
//!
//! It holds weak handles, so an object leaves it when its count reaches zero and is never read
//! while its destructor runs.

use crate::{Object, ObjectExt, Weak};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::panic::Location;

/// The line that made an object.
pub(super) type Site = &'static Location<'static>;

#[derive(Default)]
struct Registry {
    /// Each object, and the number of the newest check that had started when it was made.
    made: Vec<(Weak<Object>, Site, u64)>,
    started: u64,
    running: usize,
}

thread_local! {
    /// Holds memory only while a check runs, so it needs no destructor.
    static REGISTRY: ManuallyDrop<RefCell<Registry>> = const {
        ManuallyDrop::new(RefCell::new(Registry { made: Vec::new(), started: 0, running: 0 }))
    };
}

fn with_registry<R>(job: impl FnOnce(&mut Registry) -> R) -> R {
    REGISTRY.with(|registry| job(&mut registry.borrow_mut()))
}

/// Notes a new object, if a check is running.
pub(crate) fn record(object: &Object, site: Site) {
    with_registry(|Registry { made, started, running }| {
        if *running > 0 {
            if made.len() == made.capacity() {
                made.retain(|(object, ..)| object.is_alive());
                made.reserve(made.len());
            }
            made.push((object.weak(), site, *started));
        }
    });
}

/// Says that `site` made `object`, which this crate has just made on its behalf.
pub(crate) fn credit(object: &Object, site: Site) {
    with_registry(|registry| {
        if let Some(made) = registry.made.iter_mut().rfind(|(made, ..)| made.points_to(object)) {
            made.1 = site;
        }
    });
}

/// One running check. Checks may nest.
pub(super) struct Watch(u64);

impl Watch {
    pub(super) fn start() -> Self {
        with_registry(|registry| {
            registry.running += 1;
            registry.started += 1;
            Self(registry.started)
        })
    }

    /// The living objects made since the start, oldest first.
    pub(super) fn survivors(self) -> Vec<(Weak<Object>, Site)> {
        with_registry(|registry| {
            let older = registry.made.partition_point(|(.., check)| *check < self.0);
            let own = registry.made[older..].iter().map(|&(object, site, _)| (object, site));
            own.filter(|(object, _)| object.is_alive()).collect()
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        with_registry(|registry| {
            registry.running -= 1;
            if registry.running == 0 {
                *registry = Registry::default();
            }
        });
    }
}
