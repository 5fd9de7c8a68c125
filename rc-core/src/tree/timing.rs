//! What the tree asks of the clock.

use super::Node;
use crate::Retained;
use crate::handle::shared::Shared;
use std::cell::Cell;

/// The clock layer implements this for [`Node`], so that the tree need not import it.
pub(crate) trait Timing {
    /// What each running root has one of.
    type Clock: Default + 'static;
    /// One node's timers.
    type Timers: Default;

    /// The node has started to run, on this clock.
    fn resume(timers: &Self::Timers, clock: &Retained<Shared<Self::Clock>>);
    /// The node has stopped running.
    fn pause(timers: &Self::Timers);
    /// Ends the timers, and runs none of the user's code.
    fn expire(timers: &Self::Timers);
    /// Ends the timers, and frees their closures.
    fn cancel(timers: &Self::Timers);
}

pub(super) type Clock = Shared<<Node as Timing>::Clock>;

impl Node {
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

    /// A number that changes each time that this node is cleaned up.
    #[cfg(feature = "ccb")]
    #[inline]
    pub(crate) fn cleanups(&self) -> u32 {
        self.listen();
        self.cleanups.get().into()
    }
}
