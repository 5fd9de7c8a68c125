//! The objects made while a leak check runs.
//!
//! It holds weak handles, so an object leaves it when its count reaches zero and is never read
//! while its destructor runs.

use super::{ObjectExt, Weak};
use crate::object::Object;
use crate::thread::{Hold, Part, Place, place};
use std::cell::RefCell;
use std::panic::Location;

/// The line that made an object.
pub(crate) type Site = &'static Location<'static>;

#[derive(Default)]
struct Registry {
    /// Each object, and the number of the newest check that had started when it was made.
    made: Vec<(Weak<Object>, Site, u64)>,
    started: u64,
    running: usize,
}

#[derive(Default)]
pub(crate) struct Births(RefCell<Registry>);

impl Place for place::Births {
    type Part = Births;
}

impl Part for Births {}

fn with_registry<R>(job: impl FnOnce(&mut Registry) -> R) -> R {
    job(&mut Hold::current().births.0.borrow_mut())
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
pub(crate) struct Watch {
    number: u64,
    thread: Hold,
}

impl Watch {
    pub(crate) fn start() -> Self {
        let thread = Hold::current();
        let mut registry = thread.births.0.borrow_mut();
        registry.running += 1;
        registry.started += 1;
        let number = registry.started;
        drop(registry);
        Self { number, thread }
    }

    /// The living objects made since the start, oldest first.
    pub(crate) fn survivors(&self) -> Vec<(Weak<Object>, Site)> {
        let registry = self.thread.births.0.borrow();
        let older = registry.made.partition_point(|(.., check)| *check < self.number);
        let own = registry.made[older..].iter().map(|&(object, site, _)| (object, site));
        own.filter(|(object, _)| object.is_alive()).collect()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut registry = self.thread.births.0.borrow_mut();
        registry.running -= 1;
        if registry.running == 0 {
            *registry = Registry::default();
        }
    }
}
