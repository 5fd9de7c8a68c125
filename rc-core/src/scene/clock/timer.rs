//! A timer's own state.

use super::task::{Kind, Task};
use crate::{Object, RefObject, methods};
use std::cell::Cell;

/// The number of repeats of a timer that never runs out.
pub(in crate::scene) const FOREVER: u32 = u32::MAX;
/// A timer fires at most this often in one tick, and then drops the rest of its time.
const MOST_SHOTS: u16 = 1024;

/// A task that runs at set times.
#[derive(RefObject)]
pub(in crate::scene) struct TimerTask {
    base: Task,
    /// The time on its clock at which it is due. While it is not active, the time that is left.
    pub(super) due: Cell<f64>,
    pub(super) interval: Cell<f32>,
    /// The wait for its first shot, if that is still to come and has a length of its own. Otherwise 0.
    pub(super) delay: Cell<f32>,
    /// How many shots follow the next one.
    pub(super) repeats: Cell<u32>,
    /// It has fired `shots` times in the tick with this number.
    last_tick: Cell<u64>,
    shots: Cell<u16>,
}

#[methods]
impl TimerTask {
    #[inline]
    pub(in crate::scene) fn new(kind: Kind, interval: f32, repeats: u32, delay: f32) -> Self {
        Self {
            base: Task::new(kind),
            due: Cell::new(span(if delay > 0.0 { delay } else { interval })),
            interval: Cell::new(interval),
            delay: Cell::new(delay),
            repeats: Cell::new(repeats),
            last_tick: Cell::new(0),
            shots: Cell::new(0),
        }
    }

    /// Calls the handler.
    #[rc(virtual)]
    pub(super) fn fire(&self, node: &Object, dt: f32);

    #[inline]
    pub(super) fn count_shot(&self, tick: u64) {
        self.shots.set(if self.last_tick.replace(tick) == tick { self.shots.get() + 1 } else { 1 });
    }

    /// Keeps it from firing before the next tick.
    #[inline]
    pub(super) fn sit_out(&self, tick: u64) {
        self.last_tick.set(tick);
        self.shots.set(MOST_SHOTS);
    }

    #[inline]
    pub(super) fn may_fire_in(&self, tick: u64) -> bool {
        self.last_tick.get() != tick || (self.shots.get() < MOST_SHOTS && self.interval.get() > 0.0)
    }

    /// Starts the wait of a timer that is not active afresh.
    pub(in crate::scene) fn restart(&self, wait: f32) {
        self.invalidate_entry();
        self.interval.set(wait);
        self.due.set(span(wait));
    }
}

/// An interval on a clock. It is a quarter of a millionth short, so that three ticks of 0.1 reach 0.3
/// however each `f32` was rounded.
#[inline]
pub(super) fn span(interval: f32) -> f64 {
    f64::from(interval) * (1.0 - 2.0 * f64::from(f32::EPSILON))
}
