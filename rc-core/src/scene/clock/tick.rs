//! One running root's clock.

use super::run_list::{FrameTask, RunList};
use super::task::{Entry, Kind, Task};
use super::timer::{FOREVER, TimerTask, span};
use super::wheel::{Alarm, TimerWheel};
use crate::thread::Hold;
use crate::thread::unwind::FirstPanic;
use crate::{ObjectExt, Retain, autoreleasepool};
use std::cell::{Cell, RefCell};
use std::collections::BinaryHeap;

/// A longer tick counts as this many seconds, so that the clock keeps its precision.
const LONGEST_TICK: f32 = 1e9;

pub(in crate::scene) struct Clock {
    /// The number of the latest tick. No other tick of any clock has the same, and it is not 0.
    tick: Cell<u64>,
    /// The seconds that it has been ticked for, the whole of a running tick included.
    now: Cell<f64>,
    /// The time at which the running tick began, if one is running.
    tick_start: Cell<Option<f64>>,
    actions: RunList,
    updates: RunList,
    wheel: RefCell<TimerWheel>,
    /// The timers that have become due since the running tick began, such as one that is catching up.
    overdue: RefCell<BinaryHeap<Alarm>>,
    /// Empty between ticks, and kept for its memory.
    due: Cell<Vec<Alarm>>,
}

fn new_tick_number() -> u64 {
    Hold::current().weak_table.unique_number()
}

impl Clock {
    pub(in crate::scene) fn new() -> Self {
        Self {
            tick: Cell::new(new_tick_number()),
            now: Cell::new(0.0),
            tick_start: Cell::new(None),
            actions: RunList::default(),
            updates: RunList::default(),
            wheel: RefCell::default(),
            overdue: RefCell::default(),
            due: Cell::default(),
        }
    }

    /// Makes `task` active on this clock, from the next tick on.
    #[inline(always)]
    pub(in crate::scene) fn resume(&self, task: &Task) {
        if task.has_ended() || task.is_active() {
            return;
        }
        task.set_active(true);
        // A node that only moves, or pauses for a moment, keeps its entries and misses no tick.
        let has_entry = task.paused_in.take() == self.tick.get();
        if let Some(timer) = task.downcast::<TimerTask>() {
            if has_entry {
                timer.due.set(self.now.get() + timer.due.get());
            } else {
                timer.sit_out(self.tick.get());
                self.set_alarm(
                    self.now.get() + timer.due.get().max(0.0),
                    Entry::new(timer.retain()),
                );
            }
        } else if let Some(task) = task.downcast::<FrameTask>().filter(|_| !has_entry) {
            let list = if task.kind == Kind::Action { &self.actions } else { &self.updates };
            list.add(Entry::new(task.retain()));
        }
    }

    /// Has `task` wait, if it is active. It is then this clock's.
    #[inline]
    pub(in crate::scene) fn pause(&self, task: &Task) {
        if task.is_active() {
            task.set_active(false);
            task.paused_in.set(self.tick.get());
            if let Some(timer) = task.downcast::<TimerTask>() {
                timer.due.set(timer.due.get() - self.now.get());
            }
        }
    }

    /// The time that has passed since `timer` last fired still counts. `clock` is its node's.
    pub(in crate::scene) fn set_interval(clock: Option<&Self>, timer: &TimerTask, interval: f32) {
        let old = timer.interval.replace(interval);
        if old == interval || timer.delay.get() > 0.0 {
            return;
        }
        let due = timer.due.get() - span(old) + span(interval);
        if let Some(clock) = clock.filter(|_| timer.is_active()) {
            // A much shorter interval does not make up for the shots that it would have had.
            let earliest = clock.tick_start.get().unwrap_or(clock.now.get());
            clock.set_alarm(due.max(earliest), Entry::new(timer.retain()));
        } else {
            timer.invalidate_entry();
            timer.due.set(due);
        }
    }

    #[inline(always)]
    fn set_alarm(&self, due: f64, entry: Entry<TimerTask>) {
        let timer = &entry.task;
        timer.due.set(due);
        let alarm = Alarm { due, serial: timer.handle.get().serial(), entry };
        if due <= self.now.get() {
            self.set_late_alarm(alarm)
        } else {
            self.wheel.borrow_mut().add(alarm)
        }
    }

    #[inline(never)]
    fn set_late_alarm(&self, alarm: Alarm) {
        if self.tick_start.get().is_some() && alarm.entry.task.may_fire_in(self.tick.get()) {
            self.overdue.borrow_mut().push(alarm)
        } else {
            self.wheel.borrow_mut().add(alarm)
        }
    }

    /// See `Node::tick`.
    #[track_caller]
    pub(in crate::scene) fn tick(&self, dt: f32) {
        assert!(
            self.tick_start.get().is_none(),
            "a handler cannot `tick` its own root: call `tick` once a frame, from the main loop",
        );
        self.tick_start.set(Some(self.now.get()));
        let dt = if dt > 0.0 { dt.min(LONGEST_TICK) } else { 0.0 };
        let (mut panic, mut draining) = (FirstPanic::default(), FirstPanic::default());
        draining.catch(|| autoreleasepool(|_| self.advance(dt, &mut panic)));
        self.tick_start.set(None);
        if let Some(payload) = draining.0 {
            panic.keep(payload);
        }
        panic.resume();
    }

    fn advance(&self, dt: f32, panic: &mut FirstPanic) {
        self.tick.set(new_tick_number());
        self.now.set(self.now.get() + f64::from(dt));
        // All three are chosen before any runs, so that what a handler adds waits for the next tick.
        self.actions.admit();
        self.updates.admit();
        let mut due = self.due.take();
        self.wheel.borrow_mut().take_due(self.now.get(), &mut due);

        self.actions.run(dt, panic);
        self.updates.run(dt, panic);
        while let Some(alarm) = self.next_alarm(&mut due) {
            if alarm.entry.claim() {
                panic.catch(|| self.fire(alarm, dt));
            }
        }
        self.due.set(due);
    }

    #[inline]
    fn next_alarm(&self, due: &mut Vec<Alarm>) -> Option<Alarm> {
        let mut overdue = self.overdue.borrow_mut();
        if overdue.peek() > due.last() { overdue.pop() } else { due.pop() }
    }

    /// The timer is set again, or ended, before its handler runs.
    #[inline]
    fn fire(&self, Alarm { due, entry, .. }: Alarm, dt: f32) {
        let timer = entry.task.clone();
        let Some(node) = timer.node() else { return };
        let (delay, interval) = (timer.delay.take(), timer.interval.get());
        match timer.repeats.get() {
            0 => timer.end(),
            repeats => {
                timer.repeats.set(if repeats == FOREVER { FOREVER } else { repeats - 1 });
                timer.count_shot(self.tick.get());
                let (next, now) = (due + span(interval), self.now.get());
                let drops_the_rest = next <= now && !timer.may_fire_in(self.tick.get());
                self.set_alarm(if drops_the_rest { now + span(interval) } else { next }, entry);
            }
        }
        let waited = if delay > 0.0 { delay } else { interval };
        timer.fire(&node, if waited > 0.0 { waited } else { dt });
    }
}
