//! Where a node is in its life cycle. `life` moves it on.

use std::cell::Cell;

pub(super) struct Life {
    pub(super) role: Cell<Role>,
    pub(super) phase: Cell<Phase>,
    /// How many of this phase's calls have been made. While it runs, those are `on_ready`.
    pub(super) calls: Cell<u8>,
    /// How many `on_leaving` calls have been made since it entered, and one more once all have.
    pub(super) leaving_calls: Cell<u8>,
    pub(super) flags: Cell<u8>,
    pub(super) listing: Cell<Listing>,
    /// How many entries its subtree has in the display list. It is 0 unless it is `Kept`, and if they are too many.
    pub(super) entries: Cell<u16>,
}

/// What has happened to a node since its root last brought its display list up to date. The ancestors of one
/// that is not `Kept` are not either.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Listing {
    Kept,
    ChangedBelow,
    Reordered,
    /// It is new, or has joined or left a parent.
    Unlisted,
}

/// What decides whether a node should be running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It runs if its parent does.
    Follower,
    RunningRoot,
    /// It is being removed, and still has its parent.
    BeingRemoved,
}

/// A node goes round these in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Stopped,
    WillEnter,
    ChildrenEnter,
    OnEnter,
    Running,
    WillExit,
    ChildrenExit,
    OnExit,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Flag {
    /// The user's code may run when this node, or one below it, enters or exits. A subtree without the
    /// flag is switched on and off in one walk. It is never cleared.
    HooksBelow = 1,
    /// This node, or one below it, has had an action or a timer. Cleaning up skips a subtree that has
    /// neither flag.
    TasksBelow = 2,
    /// It has entered, and the pass that calls `on_ready` has still to reach it.
    AwaitsReady = 4,
    BeingCleanedUp = 8,
    /// Its parent's `on_child_added` has still to be called.
    Unannounced = 16,
    /// It is running, and its tasks wait.
    Paused = 32,
}

/// The flags that a node passes on to all its ancestors.
pub(super) const BELOW: u8 = Flag::HooksBelow as u8 | Flag::TasksBelow as u8;

impl Life {
    #[inline]
    pub(super) const fn new() -> Self {
        Self {
            role: Cell::new(Role::Follower),
            phase: Cell::new(Phase::Stopped),
            calls: Cell::new(0),
            leaving_calls: Cell::new(0),
            flags: Cell::new(0),
            entries: Cell::new(0),
            listing: Cell::new(Listing::Unlisted),
        }
    }

    #[inline]
    pub(super) fn has(&self, flag: Flag) -> bool {
        self.flags.get() & flag as u8 != 0
    }

    #[inline]
    pub(super) fn set(&self, flag: Flag, on: bool) {
        self.flags.set(self.flags.get() & !(flag as u8) | if on { flag as u8 } else { 0 });
    }

    #[inline]
    pub(super) fn is(&self, phase: Phase) -> bool {
        self.phase.get() as u8 == phase as u8
    }

    #[inline(always)]
    pub(super) fn is_kept(&self) -> bool {
        matches!(self.listing.get(), Listing::Kept)
    }

    /// Records a change, unless a greater one has been.
    #[inline]
    pub(super) fn mark(&self, change: Listing) {
        self.listing.set(self.listing.get().max(change));
        self.entries.set(0);
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        matches!(
            self.phase.get(),
            Phase::ChildrenEnter | Phase::OnEnter | Phase::Running | Phase::WillExit
        )
    }

    #[inline]
    pub(super) fn begin(&self, phase: Phase) {
        self.phase.set(phase);
        self.calls.set(0);
    }
}
