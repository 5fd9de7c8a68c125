//! One scheduled closure, whatever its type.

use super::closure::{Methods, Target};
use super::rota::NO_SEAT;
use super::tick::Clock;
use crate::handle::shared::Shared;
use crate::{Object, RefObject, Retained, Slot, Weak};
use std::cell::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Update,
    Repeating,
    Once,
    #[cfg(feature = "ccb")]
    Timeline,
}

#[derive(RefObject)]
pub(super) struct Task {
    base: Object,
    pub(super) methods: &'static Methods,
    pub(super) target: Target,
    /// Set while it is *active*: its node is running, and this clock has an entry for it.
    pub(super) clock: Slot<Shared<Clock>>,
    pub(super) kind: Kind,
    has_ended: Cell<bool>,
    /// How often it has fired in the tick that is running.
    pub(super) rounds: Cell<u16>,
    /// Changes when its entry in a clock stops counting.
    stamp: Cell<u32>,
    pub(super) seat: Cell<u32>,
    pub(super) interval: Cell<f32>,
    /// The time on its clock at which it is due. While it is not active, the time that is left.
    pub(super) due: Cell<f64>,
    /// While it is paused and its entry still counts: the [`Clock::moment`] at which it was paused.
    pub(super) paused_in: Cell<u64>,
    pub(super) own: Cell<Weak<Task>>,
    /// The tasks of the same node.
    #[rc(owns)]
    pub(super) older: Slot<Task>,
    pub(super) newer: Cell<Weak<Task>>,
}

impl Task {
    /// A paused task, to put in the base of its closure.
    #[inline(always)]
    pub(super) fn base(
        methods: &'static Methods,
        target: Target,
        kind: Kind,
        interval: f32,
    ) -> Self {
        Self {
            base: Object::new(),
            methods,
            target,
            clock: Slot::new(),
            kind,
            has_ended: Cell::new(false),
            rounds: Cell::new(0),
            stamp: Cell::new(0),
            seat: Cell::new(NO_SEAT),
            interval: Cell::new(interval),
            due: Cell::new(span(interval)),
            paused_in: Cell::new(0),
            own: Cell::new(Weak::new()),
            older: Slot::new(),
            newer: Cell::new(Weak::new()),
        }
    }

    #[inline(always)]
    pub(super) fn is_timed(&self) -> bool {
        matches!(self.kind, Kind::Repeating | Kind::Once)
    }

    #[inline(always)]
    pub(super) fn is_active(&self) -> bool {
        !self.clock.is_empty()
    }

    #[inline(always)]
    pub(super) fn has_ended(&self) -> bool {
        self.has_ended.get()
    }

    /// The only way in which a task stops being active (C2).
    #[inline]
    pub(super) fn pause(&self) {
        if let Some(clock) = self.clock.take() {
            clock.hear_of_pause(self);
        }
    }

    /// Ends it for good. It stays in its node's list, and keeps its closure.
    #[inline]
    pub(super) fn expire(&self) {
        self.pause();
        self.unlist();
        self.has_ended.set(true);
    }

    /// Makes whatever entry a clock has for this task count no longer.
    #[inline]
    pub(super) fn unlist(&self) {
        self.stamp.update(|stamp| stamp.wrapping_add(1));
        self.seat.set(NO_SEAT);
        self.paused_in.set(0);
    }
}

/// An interval on a clock. It is a quarter of a millionth short, so that three ticks of 0.1 reach 0.3
/// however each `f32` was rounded.
#[inline]
pub(super) fn span(interval: f32) -> f64 {
    f64::from(interval) * (1.0 - 2.0 * f64::from(f32::EPSILON))
}

/// A task, as it was when a clock listed it.
pub(super) struct Entry {
    pub(super) task: Retained<Task>,
    /// Tasks that were scheduled earlier have lower numbers.
    pub(super) order: u64,
    stamp: u32,
}

impl Entry {
    /// Replaces whatever entry `task` has.
    #[inline]
    pub(super) fn new(task: Retained<Task>, order: u64) -> Self {
        task.unlist();
        Self { stamp: task.stamp.get(), order, task }
    }

    #[inline(always)]
    pub(super) fn counts(&self) -> bool {
        self.stamp == self.task.stamp.get()
    }

    /// Whether its task runs, now that its turn has come. If not, the entry must be dropped.
    #[inline(always)]
    pub(super) fn takes_its_turn(&self) -> bool {
        if self.counts() && !self.task.is_active() {
            self.task.unlist();
        }
        self.counts()
    }
}
