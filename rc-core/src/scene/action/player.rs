//! Playing an action, with no recursion.
//!
//! A player keeps only the simple actions that are under way, each in a [`Lane`]. Most have one, and a
//! spawn has one for each of its parts. So a tick costs the same however long or deep the action is.

use super::effect::{Effect, Motion};
use super::lane::{Lane, ROUNDING, State};
use super::value::{Action, Rule, at_speed};
use crate::scene::clock::Task;
use crate::scene::tree::Node;
use crate::thread::unwind::FirstPanic;
use std::mem;

/// An endless loop plays at most this many whole rounds in one tick, and skips any more.
const MOST_ROUNDS: u32 = 1024;
/// Once this many parts have ended in one tick, a loop leaves its next round for the next tick.
const MOST_STEPS: u32 = 1 << 17;

/// The lanes are in the order in which their parts were written. One that is `Done` is not in use.
#[repr(C)]
pub(super) struct Player {
    first: Lane,
    time: f64,
    /// Until this time no lane starts, ends or runs any of the user's code. Most ticks are like that.
    plain_until: f64,
    others: Vec<Lane>,
}

impl Player {
    #[inline]
    pub(super) fn new() -> Self {
        Self { first: Lane::new(None, 0, 0.0), time: 0.0, plain_until: 0.0, others: Vec::new() }
    }

    /// It runs none of the user's code.
    pub(super) fn start(&mut self, action: &Action, node: &Node) {
        if self.first.open(Some(action), node) {
            self.first.fork(node, &mut self.others);
            self.others.reverse();
        }
        self.plan(node);
    }

    /// Plays `dt` seconds if they are plain, and says whether they were.
    #[inline(always)]
    pub(super) fn advance_plainly(&mut self, node: &Node, dt: f32) -> bool {
        let time = self.time + dt as f64;
        if time >= self.plain_until {
            return false;
        }
        self.time = time;
        self.first.show_plainly(node, time);
        if !self.others.is_empty() {
            self.show_others_plainly(node);
        }
        true
    }

    #[inline(never)]
    fn show_others_plainly(&mut self, node: &Node) {
        for lane in &mut self.others {
            lane.show_plainly(node, self.time);
        }
    }

    /// Plays `dt` seconds. It ends `task` with the action, and stops early if a handler pauses or ends it.
    #[inline]
    pub(super) fn advance(&mut self, task: &Task, node: &Node, dt: f32) {
        self.time += f64::from(dt);
        // A lone tween is as common as a plain action, and needs as little.
        if self.others.is_empty()
            && matches!(self.first.state, State::Playing)
            && let Some(fraction) = self.first.progress(self.time)
        {
            return self.first.show(node, fraction, self.time, dt);
        }
        self.play_all(task, node, dt);
    }

    #[inline(never)]
    fn play_all(&mut self, task: &Task, node: &Node, dt: f32) {
        let (time, panic) = (self.time, FirstPanic::default());
        let mut step =
            Step { task, node, time, dt, parts: 0, rounds: 0, has_removed_itself: false, panic };
        // Once a lane has forked, those that come after it wait here, the next one last.
        let mut later = Vec::new();
        for at in 0.. {
            if at > self.others.len() {
                let Some(lane) = later.pop() else { break };
                self.others.push(lane);
            }
            while step.play(self.lane(at)) {
                later.extend(self.others.drain(at..).rev());
                self.lane(at).fork(node, &mut later);
            }
        }
        if !self.others.is_empty() {
            step.panic.catch(|| self.others.retain(|lane| !matches!(lane.state, State::Done)));
            if matches!(self.first.state, State::Done) && !self.others.is_empty() {
                self.first = self.others.remove(0);
            }
        }
        if matches!(self.first.state, State::Done) {
            task.end();
        }
        self.plan(node);
        step.panic.resume();
    }

    #[inline]
    fn lane(&mut self, at: usize) -> &mut Lane {
        if at == 0 { &mut self.first } else { &mut self.others[at - 1] }
    }

    fn plan(&mut self, node: &Node) {
        let others = self.others.iter().map(|lane| lane.plain_until(node));
        self.plain_until = others.fold(self.first.plain_until(node), f64::min);
    }

    /// Frees what is left of an action that has ended. `node` is `None` if it has died.
    pub(super) fn stop(&mut self, node: Option<&Node>) {
        let mut panic = FirstPanic::default();
        for lane in self.others.iter_mut().rev().chain([&mut self.first]) {
            if matches!(lane.motion, Motion::Blink { .. }) {
                panic.catch(|| leave_motion(lane, node, Motion::stop));
            }
            lane.state = State::Done;
            panic.catch(|| drop((mem::replace(&mut lane.motion, Motion::Wait), lane.scope.take())));
        }
        panic.resume();
    }
}

/// Takes the motion out of `lane`, and gives it a last call if its node is alive.
#[inline]
fn leave_motion(lane: &mut Lane, node: Option<&Node>, last_call: impl FnOnce(&mut Motion, &Node)) {
    let (mut motion, target) = (mem::replace(&mut lane.motion, Motion::Wait), lane.target());
    if let Some(node) = target.as_ref().map_or(node, Option::as_deref) {
        last_call(&mut motion, node);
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
    fn play(&mut self, lane: &mut Lane) -> bool {
        let (task, node) = (self.task, self.node);
        while task.is_active() || self.has_removed_itself {
            let state = lane.state;
            match state {
                State::Done => break,
                State::Waiting(_) if lane.open(None, node) => return true,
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
                leave_motion(lane, Some(node), if runs { Motion::finish } else { Motion::stop })
            });
            self.has_removed_itself |= removes && task.has_ended();
            if !self.move_on(lane) {
                break;
            }
        }
        false
    }

    /// Has `lane`, whose part has ended, wait for whatever follows. Says whether that may start in this tick.
    fn move_on(&mut self, lane: &mut Lane) -> bool {
        self.parts = self.parts.saturating_add(1);
        (lane.start, lane.state) = (lane.end, State::Done);
        while let Some(scope) = &lane.scope {
            let (done, parts) = (scope.done.get().saturating_add(1), &scope.group.parts);
            scope.done.set(done);
            let (part, may_start) = match scope.group.rule {
                Rule::Sequence if (done as usize) < parts.len() => (done, true),
                Rule::Spawn if (done as usize) < parts.len() => break,
                Rule::Repeat(times) if done < times => (0, self.parts < MOST_STEPS),
                Rule::Forever => {
                    let length = at_speed(parts[0].seconds, scope.speed);
                    self.rounds += u32::from(lane.start + length <= self.time * ROUNDING);
                    let is_too_much = self.rounds >= MOST_ROUNDS || self.parts >= MOST_STEPS;
                    if is_too_much && length > 0.0 && lane.start < self.time {
                        lane.start = self.time - (self.time - lane.start) % length;
                    }
                    (0, length > 0.0 && !is_too_much)
                }
                rule => {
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
