//! One running root's clock.

use super::agenda::{Agenda, Appointment};
use super::rota::Rota;
use super::task::{Entry, Kind, Task, span};
use crate::handle::shared::Shared;
use crate::thread::Hold;
use crate::thread::unwind::FirstPanic;
use crate::{Node, Retained, autoreleasepool};
use std::cell::{Cell, RefCell};
use std::collections::BinaryHeap;

/// A timer fires at most this often in one tick, and then drops the rest of its time.
const MOST_ROUNDS: u16 = 1024;
/// A longer tick counts as this many seconds, so that the clock keeps its precision.
const LONGEST_TICK: f32 = 1e9;

pub(crate) struct Clock {
    /// A number that no other clock has, and that changes when a tick begins. It is not 0.
    moment: Cell<u64>,
    /// The seconds that it has been ticked for, the whole of a running tick included.
    now: Cell<f64>,
    is_ticking: Cell<bool>,
    updates: Rota,
    timers: RefCell<Agenda>,
    timelines: Rota,
    /// Kept for its memory.
    due: Cell<Vec<Appointment>>,
}

fn new_moment() -> u64 {
    Hold::current().weak_table.unique_number()
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            moment: Cell::new(new_moment()),
            now: Cell::new(0.0),
            is_ticking: Cell::new(false),
            updates: Rota::default(),
            timers: RefCell::default(),
            timelines: Rota::default(),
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

impl Task {
    /// Makes a paused task active on `clock`.
    #[inline]
    pub(super) fn resume(this: Retained<Self>, clock: &Retained<Shared<Clock>>) {
        if this.is_active() || this.has_ended() {
            return;
        }
        this.clock.replace(Some(clock.clone()));
        // A node that only moves keeps its turns, in a running tick too.
        let is_listed = this.paused_in.take() == clock.moment.get();
        let left = if is_listed { this.due.get() } else { this.due.get().max(0.0) };
        this.due.set(clock.now.get() + left);
        if is_listed {
            clock.rota(this.kind).inspect(|rota| rota.set_active(&this, true));
        } else {
            let order = this.own.get().serial();
            let entry = Entry::new(this, order);
            match clock.rota(entry.task.kind) {
                Some(rota) => rota.add(entry),
                None => clock.make_appointment(entry.task.due.get(), entry),
            }
        }
    }
}

impl Clock {
    #[inline(always)]
    fn rota(&self, kind: Kind) -> Option<&Rota> {
        match kind {
            Kind::Repeating | Kind::Once => None,
            _ => Some(if kind == Kind::Update { &self.updates } else { &self.timelines }),
        }
    }

    #[inline]
    pub(super) fn hear_of_pause(&self, task: &Task) {
        task.paused_in.set(self.moment.get());
        task.due.update(|due| due - self.now.get());
        self.rota(task.kind).inspect(|rota| rota.set_active(task, false));
    }

    #[inline(always)]
    fn make_appointment(&self, due: f64, entry: Entry) {
        entry.task.due.set(due);
        self.timers.borrow_mut().add(Appointment { due, entry });
    }

    fn advance(&self, dt: f32, panic: &mut FirstPanic) {
        self.moment.set(new_moment());
        self.now.update(|now| now + f64::from(dt));
        // All three are chosen before any runs, so that what a handler adds waits for the next tick.
        self.updates.admit();
        self.timelines.admit();
        let mut due = self.due.take();
        self.timers.borrow_mut().take_due(self.now.get(), &mut due);

        self.updates.run(dt, panic);
        self.run_timers(&mut due, dt, panic);
        self.timelines.run(dt, panic);
        self.due.set(due);
    }

    fn run_timers(&self, due: &mut Vec<Appointment>, dt: f32, panic: &mut FirstPanic) {
        let now = self.now.get();
        // Reading each node first brings them into the cache, many at a time.
        due.iter().for_each(|it| drop(it.entry.task.node()));
        let mut again: BinaryHeap<Appointment> = BinaryHeap::new();
        while let Some(Appointment { due, entry }) =
            if again.peek() > due.last() { again.pop() } else { due.pop() }
        {
            if !entry.takes_its_turn() {
                continue;
            }
            let (task, interval) = (entry.task.clone(), entry.task.interval.get());
            if task.kind == Kind::Repeating {
                let (next, rounds) = (due + span(interval), task.rounds.take() + 1);
                if next > now {
                    self.make_appointment(next, entry);
                } else if interval == 0.0 || rounds == MOST_ROUNDS {
                    self.make_appointment(now + span(interval), entry);
                } else {
                    task.rounds.set(rounds);
                    task.due.set(next);
                    again.push(Appointment { due: next, entry });
                }
            }
            panic.catch(|| task.run(if interval > 0.0 { interval } else { dt }));
        }
    }
}
