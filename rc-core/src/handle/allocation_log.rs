//! The objects made while a leak check runs.
//!
//! It holds weak handles, so an object leaves it when its count reaches zero and is never read
//! while its destructor runs.

use super::{ObjectExt, Weak};
use crate::object::Object;
use crate::thread::Hold;
use std::cell::RefCell;
use std::panic::Location;

/// The line that made an object.
pub(crate) type Site = &'static Location<'static>;

#[derive(Default)]
struct Log {
    /// Each object, and the number of the newest check that had started when it was made.
    made: Vec<(Weak<Object>, Site, u64)>,
    started: u64,
    running: usize,
}

#[derive(Default)]
pub(crate) struct AllocationLog(RefCell<Log>);

fn with_log<R>(job: impl FnOnce(&mut Log) -> R) -> R {
    job(&mut Hold::current().allocation_log.0.borrow_mut())
}

/// Notes a new object, if a check is running.
pub(crate) fn record(object: &Object, site: Site) {
    with_log(|Log { made, started, running }| {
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
    with_log(|log| {
        if let Some(made) = log.made.iter_mut().rfind(|(made, ..)| made.points_to(object)) {
            made.1 = site;
        }
    });
}

/// Keeps the log going for one check. Checks may nest.
pub(crate) struct Recording {
    number: u64,
    thread: Hold,
}

impl Recording {
    pub(crate) fn start() -> Self {
        let thread = Hold::current();
        let mut log = thread.allocation_log.0.borrow_mut();
        log.running += 1;
        log.started += 1;
        let number = log.started;
        drop(log);
        Self { number, thread }
    }

    /// The living objects made since the start, oldest first.
    pub(crate) fn survivors(&self) -> Vec<(Weak<Object>, Site)> {
        let log = self.thread.allocation_log.0.borrow();
        let older = log.made.partition_point(|(.., check)| *check < self.number);
        let own = log.made[older..].iter().map(|&(object, site, _)| (object, site));
        own.filter(|(object, _)| object.is_alive()).collect()
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        let mut log = self.thread.allocation_log.0.borrow_mut();
        log.running -= 1;
        if log.running == 0 {
            *log = Log::default();
        }
    }
}
