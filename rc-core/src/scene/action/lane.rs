//! One simple action that is under way, and the groups around it.
//!
//! Times are seconds since the whole action began. Each part starts at the exact time that the one before
//! it ends, not when a tick notices, so a loop does not drift.

use super::effect::{Effect, Motion};
use super::value::{Action, Body, Group, Rule, at_speed};
use crate::scene::easing::Easing;
use crate::scene::tree::Node;
use crate::{Object, RefObject, Retained, Weak};
use std::cell::Cell;

/// An end counts as reached this much early, so that three ticks of 0.1 reach 0.3 however each `f32`
/// was rounded.
pub(super) const ROUNDING: f64 = 1.0 + 2.0 * f32::EPSILON as f64;

/// A line of play. It goes through the parts of a sequence in turn, and a spawn forks it.
#[repr(C)]
pub(super) struct Lane {
    /// The innermost group that it is in, unless the player keeps that.
    pub(super) scope: Option<Retained<Scope>>,
    pub(super) end: f64,
    pub(super) state: State,
    // What every tick reads comes last.
    pub(super) start: f64,
    /// One over its length.
    rate: f64,
    easing: Easing,
    pub(super) motion: Motion,
}

#[derive(Clone, Copy)]
pub(super) enum State {
    /// It is to start the part of its innermost group that has this index.
    Waiting(u32),
    Playing,
    /// It sets the time of its scope, which is an eased group's, for the lanes inside that.
    Easing,
    Done,
}

/// A group that is under way.
#[derive(RefObject)]
pub(super) struct Scope {
    base: Object,
    #[rc(owns)]
    pub(super) outer: Option<Retained<Scope>>,
    pub(super) group: Retained<Group>,
    start: f64,
    pub(super) end: f64,
    /// How many of its parts, or its rounds, have ended.
    pub(super) done: Cell<u32>,
    /// For an eased group, the time after easing. It is infinite once the group's time is up.
    pub(super) eased_time: Cell<f64>,
    // These three are what this group and all those around it add up to.
    pub(super) speed: f64,
    target: Option<Weak<Node>>,
    /// The nearest eased group around this one.
    #[rc(owns)]
    eased_by: Option<Retained<Scope>>,
}

impl Scope {
    fn open(
        group: &Retained<Group>,
        start: f64,
        end: f64,
        outer: Option<Retained<Self>>,
    ) -> Retained<Self> {
        let (mut speed, mut target, eased_by) = match &outer {
            Some(outer) => (outer.speed, outer.target, outer.timekeeper().map(Retained::from)),
            None => (1.0, None, None),
        };
        match group.rule {
            // A group that stands still holds even what is infinitely fast.
            Rule::Speed(factor) => speed = (speed * f64::from(factor)).max(0.0),
            Rule::Target(node) => target = Some(node),
            _ => {}
        }
        let (base, group, done, eased_time) =
            (Object::new(), group.clone(), Cell::new(0), Cell::new(start));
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

    /// A speed around it may have left it no time, or no end. It then has nothing to ease.
    #[inline]
    fn is_eased(&self) -> bool {
        matches!(self.group.rule, Rule::Ease(_)) && (self.end - self.start).is_normal()
    }

    /// The eased group whose time the parts of this one go by.
    #[inline]
    fn timekeeper(&self) -> Option<&Self> {
        if self.is_eased() { Some(self) } else { self.eased_by.as_deref() }
    }
}

impl Lane {
    /// A lane that is to start a part of `scope`.
    #[inline]
    pub(super) fn new(scope: Option<Retained<Scope>>, part: u32, start: f64) -> Self {
        let (state, easing, motion) = (State::Waiting(part), Easing::Linear, Motion::Wait);
        Self { scope, end: start, state, start, rate: 0.0, easing, motion }
    }

    /// The node that it changes, if that is not the one that runs it: `Some(None)` once that has died.
    #[inline]
    pub(super) fn target(&self) -> Option<Option<Retained<Node>>> {
        Some(self.scope.as_ref()?.target?.upgrade())
    }

    /// Starts the part that it waits for, which is one of `outermost` if it has no scope. It goes down into
    /// groups as far as a simple action, a sequence or a fork, and says whether that is a fork, which
    /// [`fork`](Self::fork) finishes.
    ///
    /// As in cocos2d-x, the first part of a sequence reads its starting values only when a tick comes to it.
    pub(super) fn open(&mut self, outermost: &[Action], node: &Node) -> bool {
        loop {
            let State::Waiting(part) = self.state else { return false };
            let action =
                &self.scope.as_ref().map_or(outermost, |it| &it.group.parts)[part as usize];
            let length =
                self.scope.as_ref().map_or(action.seconds, |it| at_speed(action.seconds, it.speed));
            (self.end, self.rate) = (self.start + length, length.recip());
            let scope = match &action.body {
                Body::Group(group) => Scope::open(group, self.start, self.end, self.scope.clone()),
                Body::Simple(effect, easing) => {
                    let target = self.target();
                    if let Some(node) = target.as_ref().map_or(Some(node), Option::as_deref) {
                        self.motion = effect.start(node);
                    }
                    (self.state, self.easing) = (State::Playing, *easing);
                    return false;
                }
            };
            let (rule, is_eased) = (scope.group.rule, scope.is_eased());
            (self.scope, self.state) = (Some(scope), State::Waiting(0));
            match rule {
                Rule::Sequence => return false,
                Rule::Spawn => self.state = State::Done,
                Rule::Ease(easing) if is_eased => {
                    (self.state, self.easing) = (State::Easing, easing)
                }
                _ => continue,
            }
            return true;
        }
    }

    /// Pushes a lane for each part of the group that this one has opened, the last part first.
    ///
    /// As in cocos2d-x, the longest parts read their starting values now, and the others when the tick
    /// comes to them.
    pub(super) fn fork(&self, node: &Node, lanes: &mut Vec<Self>) {
        fn parts(scope: &Retained<Scope>) -> impl Iterator<Item = (Lane, bool)> {
            (0..).zip(&scope.group.parts).map(|(index, part)| {
                let is_longest = scope.start + at_speed(part.seconds, scope.speed) >= scope.end;
                (Lane::new(Some(scope.clone()), index, scope.start), is_longest)
            })
        }
        let mut stack: Vec<_> = self.scope.iter().flat_map(parts).collect();
        while let Some((mut lane, starts_now)) = stack.pop() {
            if starts_now && lane.open(&[], node) {
                let scope = lane.scope.clone();
                stack.push((lane, false));
                stack.extend(scope.iter().flat_map(parts));
            } else {
                lanes.push(lane);
            }
        }
    }

    /// The time until which [`show_plainly`](Self::show_plainly) is all that this lane needs.
    pub(super) fn plain_until(&self, node: &Node, time: f64) -> f64 {
        let is_plain = matches!(self.state, State::Playing)
            && self.start <= time
            && self
                .scope
                .as_ref()
                .is_none_or(|it| it.target.is_none() && it.timekeeper().is_none())
            && self.motion.runs_no_user_code(node);
        if is_plain { self.end * (1.0 / ROUNDING) } else { 0.0 }
    }

    #[inline(always)]
    fn fraction(&self, time: f64) -> f32 {
        let fraction = (time - self.start) * self.rate;
        (if fraction > 0.0 { fraction } else { 0.0 }) as f32
    }

    /// [`show`](Self::show), for a lane that no group eases or aims, and that runs none of the user's code.
    #[inline(always)]
    pub(super) fn show_plainly(&mut self, node: &Node, time: f64) {
        let fraction = self.easing.apply(((time - self.start) * self.rate) as f32);
        self.motion.show_plainly(node, fraction);
    }

    /// The fraction of its time that is past, or `None` if it has reached its end.
    #[inline]
    pub(super) fn progress(&self, time: f64) -> Option<f32> {
        let timekeeper = match (self.state, &self.scope) {
            (_, None) => None,
            (State::Easing, Some(own)) => own.eased_by.as_deref(),
            (_, Some(scope)) => scope.timekeeper(),
        };
        let Some(eased) = timekeeper else {
            return (time < self.end * (1.0 / ROUNDING)).then(|| self.fraction(time));
        };
        // A curve may overshoot either end of its group. The first and last parts then overshoot too,
        // and the last do not end before the group does.
        let time = eased.eased_time.get();
        let almost_over = eased.end - (eased.end - eased.start) * 1e-6;
        if time == f64::INFINITY || self.end <= time.clamp(eased.start, almost_over) {
            None
        } else if self.start > eased.start {
            Some(if self.end > self.start { self.fraction(time) } else { 0.0 })
        } else {
            Some(((time - self.start) * self.rate) as f32)
        }
    }

    /// Sets the values for `fraction` of its time. The tick that has reached `time` was `dt` long.
    pub(super) fn show(&mut self, node: &Node, fraction: f32, time: f64, dt: f32) {
        let (fraction, target) = (self.easing.apply(fraction), self.target());
        let node = target.as_ref().map_or(Some(node), Option::as_deref);
        match (self.state, &self.scope, &mut self.motion, node) {
            (State::Easing, Some(scope), ..) => {
                let eased = self.start + (self.end - self.start) * f64::from(fraction);
                scope.eased_time.set(eased.min(f64::MAX));
            }
            (_, scope, Motion::Other(Effect::EveryTick(step)), Some(node)) => {
                let elapsed = dt.min((time - self.start).max(0.0) as f32);
                step(node, elapsed * scope.as_ref().map_or(1.0, |it| it.speed as f32));
            }
            (.., motion, Some(node)) => motion.show::<true>(node, fraction),
            _ => {}
        }
    }
}
