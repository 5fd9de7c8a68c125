//! One running root's clock.

use super::agenda::{Agenda, Appointment, Entry, Rota};
use super::task::{Kind, State, Task, span};
use crate::thread::Hold;
use crate::thread::unwind::FirstPanic;
use crate::{Node, Retained, autoreleasepool};
use std::cell::{Cell, RefCell};
use std::collections::BinaryHeap;

/// A timer fires at most this often in one tick, and then drops the rest of its time.
const MOST_ROUNDS: u32 = 1024;
/// A longer tick counts as this many seconds, so that the clock keeps its precision.
const LONGEST_TICK: f32 = 1e9;

pub(crate) struct Clock {
    /// No other clock has the same one, and it is not 0.
    id: u64,
    /// The seconds that it has been ticked for, the whole of a running tick included.
    now: Cell<f64>,
    /// How many ticks have begun.
    ticks: Cell<u64>,
    is_ticking: Cell<bool>,
    updates: RefCell<Rota>,
    timers: RefCell<Agenda>,
    timelines: RefCell<Rota>,
    /// Kept for its memory.
    due: Cell<Vec<Appointment>>,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            id: Hold::current().weak_table.unique_number(),
            now: Cell::new(0.0),
            ticks: Cell::new(0),
            is_ticking: Cell::new(false),
            updates: RefCell::default(),
            timers: RefCell::default(),
            timelines: RefCell::default(),
            due: Cell::default(),
        }
    }
}

impl Node {
    /// Runs one frame of a [running root](Self::enter), `dt` seconds long.
    ///
    /// It opens a pool, and runs the updates in the order that they were scheduled, then the timers
    /// in the order that they fall due, then the timelines. What a handler schedules starts with the
    /// next tick. A timer that falls due more than once fires each time, up to 1,024 times.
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
        let Some(clock) = self.clock() else { return };
        assert!(
            !clock.is_ticking.replace(true),
            "a handler cannot `tick` its own root: call `tick` once a frame, from the main loop",
        );
        let mut panic = FirstPanic::default();
        let dt = if dt > 0.0 { dt.min(LONGEST_TICK) } else { 0.0 };
        let mut draining = FirstPanic::default();
        draining.catch(|| autoreleasepool(|_| clock.advance(dt, &mut panic)));
        clock.is_ticking.set(false);
        draining.0.into_iter().for_each(|payload| panic.keep(payload));
        panic.resume();
    }
}

impl Clock {
    #[inline]
    pub(super) fn resume(&self, task: Retained<Task>) {
        if task.state.get() != State::Paused {
            return;
        }
        task.state.set(State::Active);
        // A node that only moves keeps its turns, in a running tick too.
        if task.clock.get() == self.id && task.paused_in.get() == self.ticks.get() {
            return;
        }
        if task.is_timed() {
            let left = (task.due.get() - task.paused_at.get()).max(0.0);
            self.set_due(task, self.now.get() + left);
        } else {
            task.unlist();
            task.clock.set(self.id);
            let rota = if task.kind == Kind::Update { &self.updates } else { &self.timelines };
            rota.borrow_mut().add(Entry::new(task));
        }
    }

    #[inline]
    pub(super) fn pause(&self, task: &Task) {
        if task.state.get() == State::Active {
            task.state.set(State::Paused);
            task.paused_at.set(self.now.get());
            task.paused_in.set(self.ticks.get());
        }
    }

    /// Gives an active timer a new appointment, in place of any that it has.
    #[inline]
    pub(super) fn set_due(&self, task: Retained<Task>, due: f64) {
        task.unlist();
        task.clock.set(self.id);
        task.due.set(if due > 0.0 { due } else { 0.0 });
        self.timers.borrow_mut().add(Appointment::new(task));
    }

    fn advance(&self, dt: f32, panic: &mut FirstPanic) {
        self.ticks.update(|ticks| ticks + 1);
        self.now.update(|now| now + f64::from(dt));
        // All three are chosen before any runs, so that what a handler adds waits for the next tick.
        let mut updates = self.updates.borrow_mut().take();
        let mut timelines = self.timelines.borrow_mut().take();
        let mut due = self.due.take();
        self.timers.borrow_mut().take_due(self.now.get(), &mut due);

        run_each(&mut updates, dt, panic);
        self.run_timers(&mut due, dt, panic);
        run_each(&mut timelines, dt, panic);

        self.updates.borrow_mut().put_back(updates);
        self.timelines.borrow_mut().put_back(timelines);
        self.due.set(due);
    }

    fn run_timers(&self, due: &mut Vec<Appointment>, dt: f32, panic: &mut FirstPanic) {
        let now = self.now.get();
        let mut again: BinaryHeap<Appointment> = BinaryHeap::new();
        while let Some(first) = if again.peek() > due.last() { again.pop() } else { due.pop() } {
            if !is_to_run(&first.entry) {
                continue;
            }
            let (task, interval) = (&first.entry.task, first.entry.task.interval.get());
            if task.kind == Kind::Repeating {
                let next = first.due + span(interval);
                let rounds = task.rounds.take() + 1;
                if next > now {
                    self.set_due(task.clone(), next);
                } else if interval == 0.0 || rounds == MOST_ROUNDS {
                    self.set_due(task.clone(), now + span(interval));
                } else {
                    task.rounds.set(rounds);
                    task.due.set(next);
                    again.push(Appointment::new(task.clone()));
                }
            }
            panic.catch(|| (task.methods.run)(task, if interval > 0.0 { interval } else { dt }));
        }
    }
}

/// Whether the task of an entry whose turn has come runs. If not, the entry must be dropped.
#[inline(always)]
fn is_to_run(entry: &Entry) -> bool {
    if entry.counts() && entry.task.state.get() == State::Active {
        return true;
    }
    std::hint::cold_path();
    if entry.counts() {
        entry.task.unlist();
    }
    false
}

fn run_each(entries: &mut Vec<Entry>, dt: f32, panic: &mut FirstPanic) {
    entries.retain(|entry| {
        let runs = is_to_run(entry);
        if runs {
            panic.catch(|| (entry.task.methods.run)(&entry.task, dt));
        }
        runs
    });
}
