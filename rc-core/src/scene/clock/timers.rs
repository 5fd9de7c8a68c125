//! One node's tasks, and how they follow it.

use super::task::Task;
use super::tick::Clock;
use crate::handle::shared::Shared;
use crate::scene::tree::Timing;
use crate::thread::unwind::FirstPanic;
use crate::{Node, Retained, Slot, Weak};
use std::iter::successors;

/// The tasks that have not ended, newest first.
#[derive(Default)]
pub(crate) struct Timers(Slot<Task>);

impl Timers {
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Retained<Task>> {
        successors(self.0.get(), |task| task.older.get())
    }

    #[inline]
    pub(super) fn push(&self, task: &Task) {
        let older = self.0.take().inspect(|older| older.newer.set(task.own.get()));
        task.older.replace(older);
        self.0.set(task);
    }

    /// Ends the tasks that `is_meant` accepts, and frees their closures.
    pub(super) fn cancel(&self, is_meant: impl Fn(&Task) -> bool) {
        // A closure's destructor may schedule or cancel, so they are all ended first.
        let mut ended: Option<Retained<Task>> = None;
        let mut next = self.0.get();
        while let Some(task) = next {
            next = task.older.get();
            if is_meant(&task) {
                self.end(&task);
                task.older.replace(ended.take());
                ended = Some(task);
            }
        }
        let mut panic = FirstPanic::default();
        while let Some(task) = ended {
            ended = task.older.take();
            panic.catch(|| task.discard());
        }
        panic.resume();
    }

    /// Ends a task of this list, and leaves its closure to the caller.
    #[inline]
    fn end(&self, task: &Task) {
        task.expire();
        let newer = task.newer.replace(Weak::new());
        let older = task.older.take().inspect(|older| older.newer.set(newer));
        match newer.upgrade() {
            Some(newer) => newer.older.replace(older),
            None => self.0.replace(older),
        };
    }
}

impl Drop for Timers {
    #[inline]
    fn drop(&mut self) {
        if !self.0.is_empty() {
            self.cancel(|_| true);
        }
    }
}

impl Task {
    /// Ends this task, and leaves its closure to the caller.
    #[inline]
    pub(super) fn end(&self) {
        if let Some(timers) = self.node().as_deref().and_then(Node::timers) {
            timers.end(self);
        }
    }
}

impl Timing for Node {
    type Clock = Clock;
    type Timers = Timers;

    #[inline]
    fn resume_each(timers: &Timers, clock: &Retained<Shared<Clock>>) {
        timers.iter().for_each(|task| Task::resume(task, clock));
    }

    #[inline]
    fn pause_each(timers: &Timers) {
        timers.iter().for_each(|task| task.pause());
    }

    #[inline]
    fn expire(timers: &Timers) {
        timers.iter().for_each(|task| task.expire());
    }

    #[inline]
    fn cancel(timers: &Timers) {
        timers.cancel(|_| true);
    }
}
