//! The tasks that run in every tick, in the order that they were scheduled.
//!
//! A tick reads one short [`Turn`] for each, and not the task itself. Turns move when gaps are
//! closed, so a task finds its own through a *seat*, which does not.

use super::closure::{Methods, SKIP, Target};
use super::task::{Entry, Task};
use crate::thread::unwind::FirstPanic;
use std::cell::{Cell, RefCell};
use std::ptr;

pub(super) const NO_SEAT: u32 = u32::MAX;

#[derive(Clone)]
struct Turn {
    /// The task's own while it is active, and otherwise [`SKIP`] (C2).
    methods: Cell<&'static Methods>,
    target: Target,
    seat: u32,
}

#[derive(Default)]
pub(super) struct Rota {
    /// Those that have been listed since the last tick began.
    newcomers: RefCell<Vec<Entry>>,
    /// The seats of the tasks that have been paused since then.
    paused: RefCell<Vec<u32>>,
    /// It is changed only before a tick's handlers run.
    seated: RefCell<Seated>,
}

#[derive(Default)]
struct Seated {
    turns: Vec<Turn>,
    /// How many of them are skipped for good.
    gaps: usize,
    /// For each seat, its entry and the index of its turn.
    entries: Vec<Option<Entry>>,
    places: Vec<u32>,
    vacant: Vec<u32>,
    /// No entry that has a seat has a greater order.
    last_order: u64,
}

impl Rota {
    #[inline(always)]
    pub(super) fn add(&self, entry: Entry) {
        let newcomers = &mut *self.newcomers.borrow_mut();
        // A scene that is not ticked must not fill with entries that no longer count.
        if newcomers.len() == newcomers.capacity() {
            newcomers.retain(Entry::counts);
            newcomers.reserve(newcomers.len());
        }
        newcomers.push(entry);
    }

    /// Has the turn of `task`, if it has one yet, be run or skipped.
    #[inline]
    pub(super) fn set_active(&self, task: &Task, is_active: bool) {
        let (seated, seat) = (self.seated.borrow(), task.seat.get());
        let Some(&place) = seated.places.get(seat as usize) else { return };
        seated.turns[place as usize].methods.set(if is_active { task.methods } else { &SKIP });
        let paused = &mut *self.paused.borrow_mut();
        if !is_active {
            paused.push(seat);
        } else if paused.len() > seated.turns.len() {
            // Nodes that keep moving in a scene that is not ticked.
            paused.retain(|&seat| seated.turns[seated.places[seat as usize] as usize].is_skipped());
        }
    }

    /// Takes away the turns of the tasks that have stopped, and gives the newcomers theirs.
    pub(super) fn admit(&self) {
        let seated = &mut *self.seated.borrow_mut();
        for seat in self.paused.borrow_mut().drain(..) {
            if seated.entries[seat as usize].take_if(|entry| !entry.takes_its_turn()).is_some() {
                seated.gaps += 1;
                seated.vacant.push(seat);
            }
        }
        if seated.gaps > seated.turns.len() / 64 {
            seated.close_gaps();
        }
        let mut is_in_order = true;
        for entry in self.newcomers.borrow_mut().drain(..).filter(Entry::takes_its_turn) {
            is_in_order &= entry.order > seated.last_order;
            seated.seat(entry);
        }
        if !is_in_order {
            seated.close_gaps();
            let Seated { turns, entries, .. } = seated;
            turns.sort_by_key(|turn| entries[turn.seat as usize].as_ref().map(|entry| entry.order));
            seated.close_gaps();
        }
    }

    pub(super) fn run(&self, dt: f32, panic: &mut FirstPanic) {
        let seated = self.seated.borrow();
        let mut round = Round { dt, rest: &seated.turns, entries: &seated.entries };
        while let Some(turn) = round.rest.first() {
            panic.catch(|| (turn.methods.get().run_turns)(&mut round));
        }
    }
}

impl Turn {
    #[inline(always)]
    fn is_skipped(&self) -> bool {
        ptr::eq(self.methods.get(), &SKIP)
    }
}

impl Seated {
    #[inline]
    fn seat(&mut self, entry: Entry) {
        let seat = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.places.push(0);
            self.places.len() as u32 - 1
        });
        let task = &entry.task;
        task.seat.set(seat);
        self.places[seat as usize] = self.turns.len() as u32;
        self.turns.push(Turn { methods: Cell::new(task.methods), target: task.target, seat });
        self.last_order = entry.order.max(self.last_order);
        self.entries[seat as usize] = Some(entry);
    }

    /// Also tells each seat where its turn is. No branch depends on where the gaps are.
    fn close_gaps(&mut self) {
        let (turns, places, mut kept) = (&mut self.turns[..], &mut self.places[..], 0);
        for at in 0..turns.len() {
            let turn = turns[at].clone();
            // A gap's seat may have been given out again, but then to a later turn.
            places[turn.seat as usize] = kept as u32;
            let is_kept = !turn.is_skipped();
            turns[kept] = turn;
            kept += usize::from(is_kept);
        }
        self.turns.truncate(kept);
        self.gaps = 0;
    }
}

/// One pass over the turns.
pub(super) struct Round<'a> {
    pub(super) dt: f32,
    rest: &'a [Turn],
    entries: &'a [Option<Entry>],
}

impl Round<'_> {
    /// Calls `run` for the next turn, and those after it that have the same methods.
    #[inline(always)]
    pub(super) fn run_while_alike(&mut self, mut run: impl FnMut(Target, Seat<'_>)) {
        let (mut rest, entries) = (self.rest, self.entries);
        let Some(methods) = rest.first().map(|first| first.methods.get()) else { return };
        while let [turn, others @ ..] = rest
            && ptr::eq(turn.methods.get(), methods)
        {
            rest = others;
            self.rest = rest;
            run(turn.target, Seat(entries, turn.seat));
        }
    }
}

/// Leads to the task whose turn it is.
pub(super) struct Seat<'a>(&'a [Option<Entry>], u32);

impl Seat<'_> {
    #[inline]
    pub(super) fn task(&self) -> &Task {
        &self.0[self.1 as usize].as_ref().expect("a turn has a seat").task
    }
}
