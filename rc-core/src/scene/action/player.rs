//! Playing an action, with no recursion.
//!
//! A player keeps only the simple actions that are under way, each in a [`Lane`]. Most have one, and a
//! spawn has one for each of its parts. So a tick costs the same however long or deep the action is.

use super::effect::{Effect, Motion};
use super::lane::{Lane, ROUNDING, State};
use super::value::{Action, Body, Group, Rule, at_speed};
use crate::Retained;
use crate::heap::prefetch::prefetch_whole;
use crate::scene::clock::Task;
use crate::scene::tree::Node;
use crate::thread::unwind::FirstPanic;
use std::cell::Cell;
use std::{mem, slice};

/// An endless loop plays at most this many whole rounds in one tick, and skips any more.
const MOST_ROUNDS: u32 = 1024;
/// Once this many parts have ended in one tick, a loop leaves its next round for the next tick.
const MOST_STEPS: u32 = 1 << 17;

/// The lanes are in the order in which their parts were written. One that is `Done` is not in use.
#[repr(C)]
pub(super) struct Player {
    others: Vec<Lane>,
    /// Until this time no lane starts, ends or runs any of the user's code. Most ticks are like that.
    plain_until: f64,
    first: Lane,
    outermost: Outermost,
}

/// The whole action, if that is a sequence or a loop. Most are, and so need no [`Scope`](super::lane::Scope).
#[derive(Default)]
struct Outermost {
    group: Option<Retained<Group>>,
    /// How many of its parts, or its rounds, have ended.
    done: Cell<u32>,
}

impl Outermost {
    #[inline]
    fn parts(&self) -> &[Action] {
        self.group.as_ref().map_or(&[], |group| &group.parts)
    }
}

/// Starting and advancing give the time until which [`show_plainly`](Player::show_plainly) is enough.
impl Player {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            others: Vec::new(),
            plain_until: 0.0,
            first: Lane::new(None, 0, 0.0),
            outermost: Outermost::default(),
        }
    }

    /// It runs none of the user's code.
    #[inline]
    pub(super) fn start(&mut self, action: Action, node: &Node) -> f64 {
        let forks = match action.body {
            Body::Group(group)
                if matches!(group.rule, Rule::Sequence | Rule::Repeat(_) | Rule::Forever) =>
            {
                let group = self.outermost.group.insert(group);
                !matches!(group.rule, Rule::Sequence) && self.first.open(&group.parts, node)
            }
            _ => self.first.open(slice::from_ref(&action), node),
        };
        if forks {
            self.first.fork(node, &mut self.others);
            self.others.reverse();
        }
        self.plan(node, 0.0)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        if let Some(group) = &self.outermost.group {
            prefetch_whole(&**group);
        }
    }

    #[inline(always)]
    pub(super) fn show_plainly(&mut self, node: &Node, time: f64) {
        self.first.show_plainly(node, time);
    }

    /// Plays up to `time`. It ends `task` with the action, and stops early if a handler pauses or ends it.
    #[inline]
    pub(super) fn advance(&mut self, task: &Task, node: &Node, time: f64, dt: f32) -> f64 {
        if time < self.plain_until {
            self.show_all_plainly(node, time);
            return 0.0;
        }
        let panic = FirstPanic::default();
        let mut step =
            Step { task, node, time, dt, parts: 0, rounds: 0, has_removed_itself: false, panic };
        let forks = step.play(&mut self.first, &self.outermost);
        if forks || !self.others.is_empty() {
            self.play_others(&mut step, forks);
        }
        if matches!(self.first.state, State::Done) {
            task.end();
        }
        let plain_until = self.plan(node, time);
        step.panic.resume();
        plain_until
    }

    #[inline(never)]
    fn show_all_plainly(&mut self, node: &Node, time: f64) {
        for at in 0..=self.others.len() {
            self.lane(at).show_plainly(node, time);
        }
    }

    /// Goes on from the first lane, which has played or `forks`.
    #[inline(never)]
    fn play_others(&mut self, step: &mut Step<'_>, mut forks: bool) {
        // Once a lane has forked, those that come after it wait here, the next one last.
        let (mut later, mut at) = (Vec::new(), 0);
        loop {
            if forks {
                later.extend(self.others.drain(at..).rev());
                self.lane(at).fork(step.node, &mut later);
            } else {
                at += 1;
                if at > self.others.len() {
                    let Some(lane) = later.pop() else { break };
                    self.others.push(lane);
                }
            }
            let lane = if at == 0 { &mut self.first } else { &mut self.others[at - 1] };
            forks = step.play(lane, &self.outermost);
        }
        step.panic.catch(|| self.others.retain(|lane| !matches!(lane.state, State::Done)));
        if matches!(self.first.state, State::Done) && !self.others.is_empty() {
            self.first = self.others.remove(0);
        }
    }

    #[inline]
    fn lane(&mut self, at: usize) -> &mut Lane {
        if at == 0 { &mut self.first } else { &mut self.others[at - 1] }
    }

    #[inline]
    fn plan(&mut self, node: &Node, time: f64) -> f64 {
        let first = self.first.plain_until(node, time);
        self.plain_until =
            self.others.iter().map(|lane| lane.plain_until(node, time)).fold(first, f64::min);
        if self.others.is_empty() { first } else { 0.0 }
    }

    /// Frees what is left of an action that has ended. `node` is `None` if it has died.
    pub(super) fn stop(&mut self, node: Option<&Node>) {
        let mut panic = FirstPanic::default();
        for lane in self.others.iter_mut().rev().chain([&mut self.first]) {
            if matches!(lane.motion, Motion::Blink { .. }) {
                panic.catch(|| last_call(lane, node, Motion::stop));
            }
            lane.state = State::Done;
            panic.catch(|| lane.motion.clear());
            panic.catch(|| drop(lane.scope.take()));
        }
        panic.catch(|| drop(self.outermost.group.take()));
        panic.resume();
    }
}

/// Gives the motion of `lane` a last call, if its node is alive.
#[inline(always)]
fn last_call(lane: &mut Lane, node: Option<&Node>, call: impl FnOnce(&mut Motion, &Node)) {
    let target = lane.target();
    if let Some(node) = target.as_ref().map_or(node, Option::as_deref) {
        call(&mut lane.motion, node);
    }
}

/// One tick of one action.
struct Step<'a> {
    task: &'a Task,
    node: &'a Node,
    time: f64,
    dt: f32,
    /// How many parts, and whole rounds of endless loops, it has played.
    parts: u32,
    rounds: u32,
    /// After `remove_self` has ended the task, only the instant parts that are due still run.
    has_removed_itself: bool,
    panic: FirstPanic,
}

impl Step<'_> {
    /// Plays `lane` up to the present. It stops early, and says so, if the lane forks.
    #[inline(always)]
    fn play(&mut self, lane: &mut Lane, outermost: &Outermost) -> bool {
        let (task, node) = (self.task, self.node);
        while task.is_active() || self.has_removed_itself {
            let state = lane.state;
            match state {
                State::Done => break,
                State::Waiting(_) if lane.open(outermost.parts(), node) => return true,
                State::Waiting(_) => continue,
                State::Playing | State::Easing => {}
            }
            if let Some(fraction) = lane.progress(self.time) {
                if task.is_active() {
                    self.panic.catch(|| lane.show(node, fraction, self.time, self.dt));
                }
                break;
            }
            if let (State::Easing, Some(eased)) = (lane.state, &lane.scope) {
                eased.eased_time.set(f64::INFINITY);
                lane.state = State::Done;
                break;
            }
            let removes = matches!(lane.motion, Motion::Other(Effect::RemoveSelf));
            let runs = task.is_active() || lane.start == lane.end;
            self.panic.catch(|| {
                last_call(lane, Some(node), |motion, node| {
                    if runs { motion.finish(node) } else { motion.stop(node) }
                })
            });
            self.panic.catch(|| lane.motion.clear());
            self.has_removed_itself |= removes && task.has_ended();
            if !self.move_on(lane, outermost) {
                break;
            }
        }
        false
    }

    /// Has `lane`, whose part has ended, wait for whatever follows. Says whether that may start in this tick.
    #[inline]
    fn move_on(&mut self, lane: &mut Lane, outermost: &Outermost) -> bool {
        self.parts = self.parts.saturating_add(1);
        (lane.start, lane.state) = (lane.end, State::Done);
        loop {
            let (group, count, speed) = match (&lane.scope, &outermost.group) {
                (Some(scope), _) => (&scope.group, &scope.done, scope.speed),
                (None, Some(group)) => (group, &outermost.done, 1.0),
                (None, None) => break,
            };
            let (done, parts) = (count.get().saturating_add(1), &group.parts);
            count.set(done);
            let (part, may_start) = match group.rule {
                Rule::Sequence if (done as usize) < parts.len() => (done, true),
                Rule::Spawn if (done as usize) < parts.len() => break,
                Rule::Repeat(times) if done < times => (0, self.parts < MOST_STEPS),
                Rule::Forever => {
                    let length = at_speed(parts[0].seconds, speed);
                    self.rounds += u32::from(lane.start + length <= self.time * ROUNDING);
                    let is_too_much = self.rounds >= MOST_ROUNDS || self.parts >= MOST_STEPS;
                    if is_too_much && length > 0.0 && lane.start < self.time {
                        lane.start = self.time - (self.time - lane.start) % length;
                    }
                    (0, length > 0.0 && !is_too_much)
                }
                rule => {
                    let Some(scope) = &lane.scope else { break };
                    // The part of a spawn that is played last in a tick may not be its longest.
                    if matches!(rule, Rule::Spawn) {
                        lane.start = scope.end;
                    }
                    // Leaving the outermost scope may free closures, whose destructors are the user's.
                    let outer = scope.outer.clone();
                    let left = mem::replace(&mut lane.scope, outer);
                    self.panic.catch(|| drop(left));
                    continue;
                }
            };
            lane.state = State::Waiting(part);
            return may_start;
        }
        false
    }
}
