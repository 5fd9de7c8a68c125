//! What the tree asks of the clock.

use super::Node;
use super::life::Flag;
use crate::Retained;
use crate::handle::shared::Shared;
use std::cell::Cell;

/// The clock layer implements this for [`Node`], so that the tree need not import it.
pub(crate) trait Timing {
    /// What each running root has one of.
    type Clock: Default + 'static;
    /// One node's timers.
    type Timers: Default;

    /// Has the timers run, on this clock.
    fn resume_each(timers: &Self::Timers, clock: &Retained<Shared<Self::Clock>>);
    /// Has them wait.
    fn pause_each(timers: &Self::Timers);
    /// Ends the timers, and runs none of the user's code.
    fn expire(timers: &Self::Timers);
    /// Ends the timers, and frees their closures.
    fn cancel(timers: &Self::Timers);
}

pub(super) type Clock = Shared<<Node as Timing>::Clock>;

impl Node {
    /// Has this node's updates and timers wait for [`resume`](Self::resume), and those that it is
    /// given meanwhile. If it is the root of a CocosBuilder file, that file's timeline waits too.
    ///
    /// The node keeps running, no hook is called, and its children go on: to pause a subtree, use
    /// `walk(Node::pause)`. As in cocos2d-x, a node always enters unpaused. So this does nothing to
    /// one that is not running, and [`move_to`](Self::move_to) ends a pause.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let bomb = Retained::new(Node::new());
    /// let fuse = bomb.schedule_once(1.0, |_, _| ());
    /// bomb.enter();
    /// bomb.pause();
    /// bomb.tick(5.0);
    /// assert!(bomb.is_paused() && fuse.is_pending());
    /// bomb.resume();
    /// bomb.tick(1.0);
    /// assert!(!fuse.is_pending());
    /// ```
    #[doc(alias("pauseSchedulerAndActions", "pauseTarget"))]
    pub fn pause(&self) {
        if self.is_running() {
            // Its exit must reach it, to end the pause.
            self.listen();
            self.life.set(Flag::Paused, true);
            self.pause_timers();
        }
    }

    /// Ends a [`pause`](Self::pause). Each timer goes on with the time that it had left.
    #[doc(alias("resumeSchedulerAndActions", "resumeTarget"))]
    pub fn resume(&self) {
        self.life.set(Flag::Paused, false);
        self.resume_timers(self.clock());
    }

    /// Whether this node is running, and its timers wait for [`resume`](Self::resume).
    #[doc(alias = "isTargetPaused")]
    #[inline(always)]
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.life.has(Flag::Paused)
    }

    #[inline]
    pub(super) fn pause_timers(&self) {
        self.timers().inspect(|timers| Node::pause_each(timers));
    }

    /// Does nothing to a paused node.
    #[inline]
    pub(super) fn resume_timers(&self, clock: Option<Retained<Clock>>) {
        let timers = self.timers().filter(|_| !self.is_paused());
        timers.zip(clock).inspect(|(timers, clock)| Node::resume_each(timers, clock));
    }

    /// The clock of the root that this node is running under.
    #[inline]
    pub(crate) fn clock(&self) -> Option<Retained<Clock>> {
        match self.children.get() {
            _ if !self.is_running() => None,
            Some(own) => own.more.clock.get(),
            None => self.parent.get()?.more.clock.get(),
        }
    }

    /// This node's timers, if it has ever had any.
    #[inline]
    pub(crate) fn timers(&self) -> Option<&<Node as Timing>::Timers> {
        Some(&self.rare.get()?.timers)
    }

    /// This node's timers, which from now on follow its life cycle.
    #[inline]
    pub(crate) fn timers_to_add_to(&self) -> &<Node as Timing>::Timers {
        self.listen();
        self.watch_last_count(true);
        &self.rare().timers
    }

    /// Set while the clock is inside one of this node's updates.
    #[inline(always)]
    pub(crate) fn is_updating(&self) -> &Cell<bool> {
        &self.is_updating
    }

    /// Starts to count this node's cleanups, and gives [`cleanups`](Self::cleanups).
    #[cfg(feature = "ccb")]
    #[inline]
    pub(crate) fn count_cleanups(&self) -> u32 {
        self.listen();
        self.cleanups()
    }

    /// A number that changes each time that this node is cleaned up, once that is being counted.
    #[cfg(feature = "ccb")]
    #[inline]
    pub(crate) fn cleanups(&self) -> u32 {
        self.cleanups.get().into()
    }
}
