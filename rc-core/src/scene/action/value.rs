//! An action as a value: a tree that never changes, whose branches its clones share.

use super::effect::Effect;
use crate::scene::easing::Easing;
use crate::scene::tree::Node;
use crate::{Object, RefObject, Retained, Weak};
use smallvec::SmallVec;
use std::fmt;

/// Something for a node to do over time, such as a move or a fade. The functions of
/// [`action`](crate::scene::action) make one, and [`Node::run_action`] runs it.
///
/// It is a value, so it needs no pool. To use one twice, `clone` it, which is cheap.
///
/// ```
/// # use rc_core::{prelude::*, scene::{Easing, action::*, vec2}};
/// let up = move_by(0.5, vec2(0.0, 10.0)).ease(Easing::SineInOut);
/// let bob = sequence([up.clone(), up.reverse()]).repeat(3);
/// assert_eq!(bob.duration(), 3.0);
/// ```
#[doc(alias("CCAction", "CCActionInterval", "FiniteTimeAction"))]
#[derive(Clone)]
#[must_use = "an action does nothing until a node runs it"]
pub struct Action {
    pub(super) body: Body,
    /// Never negative or NaN.
    pub(super) seconds: f64,
    pub(super) tag: i32,
}

#[derive(Clone)]
pub(super) enum Body {
    Simple(Effect, Easing),
    Group(Retained<Group>),
}

/// An action that is made of others. It is an object so that freeing a deep one needs no stack.
#[derive(RefObject)]
pub(super) struct Group {
    base: Object,
    pub(super) rule: Rule,
    /// Never empty. Only a sequence and a spawn have more than one.
    pub(super) parts: SmallVec<[Action; 4]>,
}

/// How a group runs its parts.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Sequence,
    Spawn,
    /// At least once.
    Repeat(u32),
    Forever,
    Speed(f32),
    Ease(Easing),
    Target(Weak<Node>),
}

/// `seconds` at `speed` times the normal speed. What takes no time still takes none when it is frozen,
/// and what is endless stays so.
#[inline]
pub(super) fn at_speed(seconds: f64, speed: f64) -> f64 {
    if seconds == 0.0 || seconds == f64::INFINITY { seconds } else { seconds / speed }
}

impl Action {
    #[inline]
    pub(super) fn simple(seconds: f32, effect: Effect) -> Self {
        let seconds = if seconds > 0.0 { seconds.into() } else { 0.0 };
        Self { body: Body::Simple(effect, Easing::Linear), seconds, tag: Node::NO_TAG }
    }

    #[inline]
    pub(super) fn group(rule: Rule, parts: impl IntoIterator<Item = Self>) -> Self {
        let group =
            Retained::unrecorded(Group { base: Object::new(), rule, parts: SmallVec::new() });
        // The parts go straight to the heap, since copying them twice would take as long as all the rest.
        #[allow(unsafe_code)]
        // SAFETY: nothing else refers to the group yet.
        let place = unsafe { &mut (*Retained::pointer(&group).as_ptr()).parts };
        parts.into_iter().for_each(|part| place.push(part));
        Self::from_group(group)
    }

    #[inline]
    fn from_group(group: Retained<Group>) -> Self {
        let (parts, each) = (&group.parts, group.parts.iter().map(|part| part.seconds));
        let seconds = match group.rule {
            _ if parts.is_empty() => return Self::simple(0.0, Effect::Delay),
            Rule::Spawn => each.fold(0.0, f64::max),
            Rule::Repeat(times) => parts[0].seconds * f64::from(times),
            Rule::Forever => f64::INFINITY,
            Rule::Speed(speed) => at_speed(parts[0].seconds, speed.into()),
            Rule::Sequence | Rule::Ease(_) | Rule::Target(_) => each.sum(),
        };
        Self { body: Body::Group(group), seconds, tag: Node::NO_TAG }
    }

    /// A group of this action alone, which takes over its tag.
    #[inline]
    pub(super) fn inside(self, rule: Rule) -> Self {
        let tag = self.tag;
        Self::group(rule, [self]).with_tag(tag)
    }

    /// Speeds it up and slows it down along a curve, in the same time.
    ///
    /// Inside an eased sequence, a part that has finished stays finished if the curve turns back. An
    /// endless action is not eased.
    #[inline]
    pub fn ease(mut self, easing: Easing) -> Self {
        match &mut self.body {
            Body::Simple(_, own @ Easing::Linear) => *own = easing,
            _ if easing == Easing::Linear || !self.seconds.is_normal() => {}
            _ => return self.inside(Rule::Ease(easing)),
        }
        self
    }

    /// Runs it `times` times in all.
    #[doc(alias("CCRepeat", "Repeat"))]
    pub fn repeat(self, times: u32) -> Self {
        match times {
            0 => Self::simple(0.0, Effect::Delay).with_tag(self.tag),
            _ => self.inside(Rule::Repeat(times)),
        }
    }

    /// Runs it again and again. If it takes no time, that is once in each tick.
    #[doc(alias("CCRepeatForever", "RepeatForever"))]
    #[inline]
    pub fn repeat_forever(self) -> Self {
        self.inside(Rule::Forever)
    }

    /// Runs it `factor` times as fast. At 0, below it or at NaN, it stands still.
    #[doc(alias("CCSpeed", "Speed"))]
    pub fn speed(self, factor: f32) -> Self {
        self.inside(Rule::Speed(if factor > 0.0 { factor } else { 0.0 }))
    }

    /// Gives it a tag for [`Node::stop_action_by_tag`]. The tags of the parts of a sequence or a spawn
    /// do not count.
    #[doc(alias = "setTag")]
    #[inline]
    pub fn with_tag(mut self, tag: i32) -> Self {
        self.tag = tag;
        self
    }

    /// How many seconds it takes. That is infinite if it never ends.
    #[doc(alias = "getDuration")]
    #[must_use]
    pub fn duration(&self) -> f32 {
        self.seconds as f32
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Action")
            .field("duration", &self.duration())
            .field("tag", &self.tag)
            .finish()
    }
}
