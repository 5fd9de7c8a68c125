//! How a node's actions, updates and timers follow it: ticking, pausing and resuming.

use super::node::Node;
use super::phase::Flag;
use crate::handle::shared::Shared;
use crate::scene::clock::{Clock, Task};
use crate::{Retained, Weak};

impl Node {
    /// Runs one frame of a [running root](Self::enter), `dt` seconds long.
    ///
    /// It opens a pool, and runs the actions, then the updates from the lowest priority up, then the
    /// timers in the order that they fall due. What a handler starts begins with the next tick. A timer
    /// that falls due more than once fires each time, up to 1,024 times.
    ///
    /// A negative `dt` counts as 0, and a root that is not running does nothing. If a handler panics,
    /// the rest still run.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let scene = Retained::new(Node::new());
    /// scene.enter();
    /// scene.schedule(0.25, |scene, _| scene.set_z_order(scene.z_order() + 1));
    /// scene.tick(1.0);
    /// assert_eq!(scene.z_order(), 4);
    /// ```
    ///
    /// # Panics
    ///
    /// If this node has a parent, or is in the middle of a tick.
    #[doc(alias("mainLoop", "drawScene"))]
    #[track_caller]
    pub fn tick(&self, dt: f32) {
        self.assert_root("`tick`");
        if let Some(clock) = self.clock() {
            clock.tick(dt);
        }
    }

    /// The clock of the root that this node is running under.
    #[inline(always)]
    pub(in crate::scene) fn clock(&self) -> Option<Retained<Shared<Clock>>> {
        match self.children.get() {
            _ if !self.is_running() => None,
            Some(own) => own.clock.get(),
            None => self.siblings.get()?.clock.get(),
        }
    }

    /// The tasks that have not ended, newest first.
    #[inline]
    pub(in crate::scene) fn tasks(&self) -> impl Iterator<Item = Retained<Task>> {
        self.tasks.iter()
    }

    /// Gives this node a new task, which from now on follows its life cycle.
    #[track_caller]
    pub(in crate::scene) fn start_task(&self, task: Retained<Task>) -> Weak<Task> {
        self.tasks.add(self, &task);
        self.flag_up(Flag::TasksBelow as u8);
        self.activate(&task);
        task.handle.get()
    }

    /// Lets one of this node's tasks run, if the node is running and not paused.
    #[inline]
    pub(in crate::scene) fn activate(&self, task: &Task) {
        if let Some(clock) = self.clock().filter(|_| !self.is_paused()) {
            clock.resume(task);
        }
    }

    pub(in crate::scene) fn cancel_tasks(&self, is_meant: impl Fn(&Task) -> bool) {
        if !self.tasks.is_empty() {
            self.tasks.cancel(Some(self), is_meant);
        }
    }

    /// `clock` is the one that they are running on.
    #[inline]
    pub(super) fn pause_tasks(&self, clock: Option<&Retained<Shared<Clock>>>) {
        if let Some(clock) = clock {
            self.tasks.for_each(|task| clock.pause(task));
        }
    }

    /// Does nothing to a paused node.
    #[inline]
    pub(super) fn resume_tasks(&self, clock: Option<&Retained<Shared<Clock>>>) {
        if let Some(clock) = clock.filter(|_| !self.is_paused()) {
            self.tasks.for_each(|task| clock.resume(task));
        }
    }
}
