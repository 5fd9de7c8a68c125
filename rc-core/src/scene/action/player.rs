//! Playing an action, with no recursion.
//!
//! A player keeps only the simple actions that are under way, each in a [`Lane`]. Most have one, and a
//! spawn has one for each of its parts. So a tick costs the same however long or deep the action is. A
//! lane points up at a [`Scope`] for each group that it is in, and those say what follows when it ends.
//!
//! Times are seconds since the action began. Each part starts at the exact time that the one before it
//! ends, not when a tick notices, so a loop does not drift.

use super::effect::{Effect, Motion};
use super::value::{Action, Body, Group, Rule, at_speed};
use crate::scene::clock::Task;
use crate::scene::easing::Easing;
use crate::scene::tree::Node;
use crate::thread::unwind::FirstPanic;
use crate::{Object, RefObject, Retained, Weak};
use smallvec::SmallVec;
use std::cell::Cell;

/// An end counts as reached this much early, so that three ticks of 0.1 reach 0.3 however each `f32`
/// was rounded.
const ROUNDING: f64 = 1.0 + 2.0 * f32::EPSILON as f64;
/// An endless loop plays at most this many whole rounds in one tick, and skips any more.
const MOST_ROUNDS: u32 = 1024;
/// Once this many parts have ended in one tick, a loop leaves its next round for the next tick.
const MOST_STEPS: u32 = 1 << 17;

#[repr(C)]
pub(super) struct Player {
    time: f64,
    /// In the order in which they were written.
    lanes: SmallVec<[Lane; 1]>,
}

#[repr(C)]
struct Lane {
    start: f64,
    end: f64,
    /// Whether no group around it eases it or has a target, so that a tick need not read its scope.
    is_plain: bool,
    state: State,
    scope: Option<Retained<Scope>>,
}

enum State {
    /// It has not read its starting values.
    Waiting(Action),
    Playing(Motion, Easing),
    /// It sets the time of its scope, which is an eased group's, for the lanes inside that.
    Easing(Easing),
}

/// A group that is under way.
#[derive(RefObject)]
struct Scope {
    base: Object,
    #[rc(owns)]
    outer: Option<Retained<Scope>>,
    group: Retained<Group>,
    start: f64,
    end: f64,
    /// How many of its parts, or its rounds, have ended.
    done: Cell<usize>,
    /// For an eased group, the time after easing. It is infinite once the group's time is up.
    eased_time: Cell<f64>,
    // These three are what this group and all those around it add up to.
    speed: f64,
    target: Option<Weak<Node>>,
    /// The nearest eased group around this one.
    #[rc(owns)]
    eased_by: Option<Retained<Scope>>,
}

/// Lanes that are still to be played in this tick, the next one last.
type Todo = SmallVec<[Lane; 3]>;

impl Scope {
    /// A speed around it may have left it no time, or no end. It then has nothing to ease.
    fn is_eased(&self) -> bool {
        matches!(self.group.rule, Rule::Ease(_)) && (self.end - self.start).is_normal()
    }

    /// The eased group whose time the parts of this one go by.
    fn timekeeper(&self) -> Option<&Self> {
        if self.is_eased() { Some(self) } else { self.eased_by.as_deref() }
    }
}

impl Lane {
    /// A lane for `action`, as a part of the group of `scope`.
    fn new(action: Action, start: f64, scope: Option<Retained<Scope>>) -> Self {
        let end = start + at_speed(action.seconds, scope.as_ref().map_or(1.0, |it| it.speed));
        let is_plain =
            scope.as_ref().is_none_or(|it| it.target.is_none() && it.timekeeper().is_none());
        Self { start, end, is_plain, state: State::Waiting(action), scope }
    }

    /// Calls `job` with the node that this lane changes, unless that has died.
    #[inline]
    fn with_target(scope: Option<&Scope>, node: &Node, job: impl FnOnce(&Node)) {
        match scope.and_then(|scope| scope.target).map(Weak::upgrade) {
            None => job(node),
            Some(Some(target)) => job(&target),
            Some(None) => {}
        }
    }

    /// The fraction of its time that is past, or `None` if it has reached its end.
    #[inline]
    fn progress(&self, time: f64) -> Option<f32> {
        let scope = self.scope.as_deref().filter(|_| !self.is_plain);
        let timekeeper = match self.state {
            State::Easing(_) => scope.and_then(|it| it.eased_by.as_deref()),
            _ => scope.and_then(Scope::timekeeper),
        };
        let length = (self.end - self.start) as f32;
        let Some(eased) = timekeeper else {
            return (time * ROUNDING < self.end)
                .then(|| ((time - self.start) as f32 / length).max(0.0));
        };
        // A curve may overshoot either end of its group. The first and last parts then overshoot too,
        // and the last do not end before the group does.
        let time = eased.eased_time.get();
        let almost_over = eased.end - (eased.end - eased.start) * 1e-6;
        if time == f64::INFINITY || self.end <= time.clamp(eased.start, almost_over) {
            return None;
        }
        let fraction = if length > 0.0 { (time - self.start) as f32 / length } else { 0.0 };
        Some(if self.start > eased.start { fraction.max(0.0) } else { fraction })
    }

    /// Shows the values of `time`. It says `false`, and does nothing, if the lane has still to start or
    /// has reached its end.
    #[inline]
    fn show(&mut self, node: &Node, time: f64, dt: f32) -> bool {
        let Some(fraction) = self.progress(time) else { return false };
        let scope = self.scope.as_deref();
        match &mut self.state {
            State::Waiting(_) => return false,
            State::Playing(Motion::Other(Effect::EveryTick(step)), _) => {
                let dt = dt.min((time - self.start).max(0.0) as f32)
                    * scope.map_or(1.0, |it| it.speed as f32);
                Self::with_target(scope, node, |node| step(node, dt));
            }
            State::Playing(motion, easing) => {
                let fraction = easing.apply(fraction);
                Self::with_target(scope.filter(|_| !self.is_plain), node, |node| {
                    motion.show(node, fraction)
                });
            }
            State::Easing(easing) => {
                let eased =
                    self.start + (self.end - self.start) * f64::from(easing.apply(fraction));
                scope.expect("an eased group has one").eased_time.set(eased.min(f64::MAX));
            }
        }
        true
    }

    /// Starts a waiting lane, and pushes the lanes that it turns into.
    ///
    /// As in cocos2d-x, the longest parts of a spawn read their starting values now. Its other parts, and
    /// the first of a sequence, wait until the tick comes to them.
    fn start(self, node: &Node, todo: &mut Todo) {
        // The last part is taken first, which is the order that `todo` needs.
        let mut stack: SmallVec<[(Self, bool); 2]> = SmallVec::new();
        let mut next = Some((self, true));
        while let Some((mut lane, starts_now)) = next.take().or_else(|| stack.pop()) {
            let group = match lane.state {
                State::Waiting(Action { body: Body::Group(group), .. }) if starts_now => group,
                State::Waiting(Action { body: Body::Simple(effect, easing), .. }) if starts_now => {
                    let mut motion = Motion::Other(Effect::Delay);
                    Self::with_target(lane.scope.as_deref(), node, |node| {
                        motion = effect.start(node)
                    });
                    lane.state = State::Playing(motion, easing);
                    todo.push(lane);
                    continue;
                }
                _ => {
                    todo.push(lane);
                    continue;
                }
            };
            let Self { start, end, scope: outer, .. } = lane;
            let scope = Scope::open(group, start, end, outer);
            let part = |part: &Action| Self::new(part.clone(), start, Some(scope.clone()));
            let Group { rule, parts, .. } = &*scope.group;
            match *rule {
                Rule::Spawn => stack.extend(parts.iter().map(part).map(|it| {
                    let is_longest = it.end >= end;
                    (it, is_longest)
                })),
                Rule::Ease(easing) if scope.is_eased() => {
                    let (state, scope) = (State::Easing(easing), Some(scope.clone()));
                    stack.push((Self { start, end, is_plain: false, state, scope }, false));
                    next = Some((part(&parts[0]), true));
                }
                rule => next = Some((part(&parts[0]), !matches!(rule, Rule::Sequence))),
            }
        }
    }
}

impl Scope {
    fn open(
        group: Retained<Group>,
        start: f64,
        end: f64,
        outer: Option<Retained<Self>>,
    ) -> Retained<Self> {
        let (mut speed, mut target) =
            outer.as_ref().map_or((1.0, None), |it| (it.speed, it.target));
        match group.rule {
            // A group that stands still holds even what is infinitely fast.
            Rule::Speed(factor) => speed = (speed * f64::from(factor)).max(0.0),
            Rule::Target(node) => target = Some(node),
            _ => {}
        }
        let eased_by = outer.as_deref().and_then(Self::timekeeper).map(Retained::from);
        let (base, done, eased_time) = (Object::new(), Cell::new(0), Cell::new(start));
        Retained::unrecorded(Self {
            base,
            outer,
            group,
            start,
            end,
            done,
            eased_time,
            speed,
            target,
            eased_by,
        })
    }
}

/// How much one tick has played, so that a loop which is very short cannot keep it from ending.
#[derive(Default)]
struct Effort {
    steps: u32,
    rounds: u32,
}

impl Effort {
    /// What follows a part of `scope` that has ended at `end`, and whether that may start in this tick.
    fn next_lane(
        &mut self,
        mut scope: Option<Retained<Scope>>,
        mut end: f64,
        time: f64,
    ) -> Option<(Lane, bool)> {
        self.steps = self.steps.saturating_add(1);
        loop {
            let this = scope?;
            let Group { rule, parts, .. } = &*this.group;
            let done = this.done.get().saturating_add(1);
            this.done.set(done);
            let (part, goes_on) = match *rule {
                Rule::Sequence if done < parts.len() => (&parts[done], true),
                Rule::Spawn if done < parts.len() => return None,
                Rule::Repeat(times) if done < times as usize => {
                    (&parts[0], self.steps < MOST_STEPS)
                }
                Rule::Forever => {
                    let length = at_speed(parts[0].seconds, this.speed);
                    self.rounds += u32::from(end + length <= time * ROUNDING);
                    let is_too_much = self.rounds >= MOST_ROUNDS || self.steps >= MOST_STEPS;
                    if is_too_much && length > 0.0 && end < time {
                        end = time - (time - end) % length;
                    }
                    (&parts[0], length > 0.0 && !is_too_much)
                }
                _ => {
                    // The part of a spawn that is played last in a tick may not be its longest.
                    end = if matches!(rule, Rule::Spawn) { this.end } else { end };
                    scope = this.outer.clone();
                    continue;
                }
            };
            return Some((Lane::new(part.clone(), end, Some(this.clone())), goes_on));
        }
    }
}

impl Player {
    /// It runs none of the user's code.
    pub(super) fn start(action: Action, node: &Node) -> Self {
        let mut todo = Todo::new();
        Lane::new(action, 0.0, None).start(node, &mut todo);
        Self { time: 0.0, lanes: todo.into_iter().rev().collect() }
    }

    /// Plays `dt` seconds. It ends `task` with the action, and stops early if a handler pauses or ends it.
    #[inline]
    pub(super) fn advance(&mut self, task: &Task, node: &Node, dt: f32) {
        self.time += f64::from(dt);
        for (at, lane) in self.lanes.iter_mut().enumerate() {
            if !lane.show(node, self.time, dt) {
                return self.move_on(at, task, node, dt);
            }
            if !task.is_active() {
                return;
            }
        }
    }

    /// Plays the lanes from `first` on, in a tick in which that one starts or ends.
    #[inline(never)]
    fn move_on(&mut self, first: usize, task: &Task, node: &Node, dt: f32) {
        let mut todo: Todo = self.lanes.drain(first..).rev().collect();
        let (time, mut effort, mut panic) = (self.time, Effort::default(), FirstPanic::default());
        // After `remove_self` has ended the task, only the instant parts that are due still run.
        let mut has_removed_itself = false;
        while let Some(mut lane) = todo.pop() {
            if !task.is_active() && !has_removed_itself {
                self.lanes.push(lane);
            } else if matches!(lane.state, State::Waiting(_)) {
                lane.start(node, &mut todo);
            } else if lane.progress(time).is_some() {
                if task.is_active() {
                    panic.catch(|| _ = lane.show(node, time, dt));
                }
                self.lanes.push(lane);
            } else if let State::Playing(motion, _) = &mut lane.state {
                let scope = lane.scope.as_deref();
                if task.is_active() || lane.start == lane.end {
                    panic.catch(|| Lane::with_target(scope, node, |node| motion.finish(node)));
                } else {
                    panic.catch(|| Lane::with_target(scope, node, |node| motion.stop(node)));
                }
                has_removed_itself |=
                    task.has_ended() && matches!(motion, Motion::Other(Effect::RemoveSelf));
                match effort.next_lane(lane.scope.clone(), lane.end, time) {
                    Some((next, true)) => todo.push(next),
                    Some((next, false)) => self.lanes.push(next),
                    None => {}
                }
                // This may free closures, whose destructors are the user's.
                panic.catch(|| drop(lane));
            } else if let Some(eased) = &lane.scope {
                eased.eased_time.set(f64::INFINITY);
            }
        }
        if self.lanes.is_empty() {
            task.end();
        }
        panic.resume();
    }

    /// Frees what is left of an action that has ended. `node` is `None` if it has died.
    pub(super) fn stop(&mut self, node: Option<&Node>) {
        let mut panic = FirstPanic::default();
        while let Some(lane) = self.lanes.pop() {
            let target = lane.scope.as_ref().and_then(|scope| scope.target).map(Weak::upgrade);
            let node = target.as_ref().map_or(node, Option::as_deref);
            if let (State::Playing(motion, _), Some(node)) = (&lane.state, node) {
                panic.catch(|| motion.stop(node));
            }
            panic.catch(|| drop((lane, target)));
        }
        panic.resume();
    }
}
