//! The curves of cocos2d-x's easing actions.

use super::geometry::quarter_sine;
use std::f32::consts::TAU;

/// How an action speeds up and slows down. `…In` starts slowly, `…Out` ends slowly, and `…InOut` does
/// both.
///
/// ```
/// # use rc_core::scene::Easing;
/// assert_eq!(Easing::In(2.0).apply(0.5), 0.25);
/// assert!(Easing::BackOut.apply(0.7) > 1.0);
/// ```
#[doc(alias("CCActionEase", "ActionEase", "EaseIn", "EaseOut", "EaseInOut"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the first of each family describes all three")]
pub enum Easing {
    /// A steady speed.
    #[default]
    Linear,
    /// The time to the power of this rate.
    In(f32),
    /// The time to the power of one over this rate. As in cocos2d-x, that is not `In` mirrored.
    Out(f32),
    InOut(f32),
    /// A spring with this period. cocos2d-x's default is 0.3.
    ElasticIn(f32),
    ElasticOut(f32),
    ElasticInOut(f32),
    /// A quarter of a sine wave.
    SineIn,
    SineOut,
    SineInOut,
    /// Steps back before it goes.
    BackIn,
    BackOut,
    BackInOut,
    /// Bounces like a ball.
    BounceIn,
    BounceOut,
    BounceInOut,
    /// Doubles ten times.
    ExponentialIn,
    ExponentialOut,
    ExponentialInOut,
    /// The time squared.
    QuadraticIn,
    QuadraticOut,
    QuadraticInOut,
    /// The time cubed.
    CubicIn,
    CubicOut,
    CubicInOut,
    /// The time to the fourth power.
    QuarticIn,
    QuarticOut,
    QuarticInOut,
    /// The time to the fifth power.
    QuinticIn,
    QuinticOut,
    QuinticInOut,
    /// A quarter of a circle.
    CircleIn,
    CircleOut,
    CircleInOut,
}

impl Easing {
    /// How far a value has got when the fraction `t` of its time is past.
    ///
    /// Every curve gives exactly 0 at 0 and 1 at 1. Outside that range, `Linear` goes on and the others
    /// stay at their ends.
    #[inline(always)]
    #[must_use]
    pub fn apply(self, t: f32) -> f32 {
        if matches!(self, Self::Linear) { t } else { self.curve(t) }
    }

    fn curve(self, t: f32) -> f32 {
        const OVERSHOOT: f32 = 1.70158;
        let sine_in = |t: f32| 1.0 - quarter_sine(1.0 - t);
        let exponential = |t: f32| (10.0 * (t - 1.0)).exp2();
        let circle = |t: f32| 1.0 - (1.0 - t * t).sqrt();
        match self {
            _ if t <= 0.0 => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::In(rate) => t.powf(rate),
            Self::Out(rate) => t.powf(rate.recip()),
            Self::InOut(rate) => at_both_ends(t, |t| t.powf(rate)),
            Self::ElasticIn(period) => spring(t, period),
            Self::ElasticOut(period) => mirrored(t, |t| spring(t, period)),
            Self::ElasticInOut(period) => at_both_ends(t, |t| spring(t, period)),
            Self::SineIn => sine_in(t),
            Self::SineOut => quarter_sine(t),
            Self::SineInOut => at_both_ends(t, sine_in),
            Self::BackIn => step_back(t, OVERSHOOT),
            Self::BackOut => mirrored(t, |t| step_back(t, OVERSHOOT)),
            Self::BackInOut => at_both_ends(t, |t| step_back(t, OVERSHOOT * 1.525)),
            Self::BounceIn => mirrored(t, bounce),
            Self::BounceOut => bounce(t),
            Self::BounceInOut => at_both_ends(t, |t| mirrored(t, bounce)),
            // The engine lowers this one, so that it starts near 0.
            Self::ExponentialIn => exponential(t) - 0.001,
            Self::ExponentialOut => mirrored(t, exponential),
            Self::ExponentialInOut => at_both_ends(t, exponential),
            Self::QuadraticIn => t * t,
            Self::QuadraticOut => mirrored(t, |t| t * t),
            Self::QuadraticInOut => at_both_ends(t, |t| t * t),
            Self::CubicIn => t.powi(3),
            Self::CubicOut => mirrored(t, |t| t.powi(3)),
            Self::CubicInOut => at_both_ends(t, |t| t.powi(3)),
            Self::QuarticIn => t.powi(4),
            Self::QuarticOut => mirrored(t, |t| t.powi(4)),
            Self::QuarticInOut => at_both_ends(t, |t| t.powi(4)),
            Self::QuinticIn => t.powi(5),
            Self::QuinticOut => mirrored(t, |t| t.powi(5)),
            Self::QuinticInOut => at_both_ends(t, |t| t.powi(5)),
            Self::CircleIn => circle(t),
            Self::CircleOut => mirrored(t, circle),
            Self::CircleInOut => at_both_ends(t, circle),
        }
    }

    /// The easing of a reversed action. In and out change places, but `In` and `Out` invert their rate.
    pub(super) fn reversed(self) -> Self {
        const PAIRS: [[Easing; 2]; 9] = {
            use Easing::*;
            [
                [SineIn, SineOut],
                [BackIn, BackOut],
                [BounceIn, BounceOut],
                [ExponentialIn, ExponentialOut],
                [QuadraticIn, QuadraticOut],
                [CubicIn, CubicOut],
                [QuarticIn, QuarticOut],
                [QuinticIn, QuinticOut],
                [CircleIn, CircleOut],
            ]
        };
        match self {
            Self::In(rate) => Self::In(rate.recip()),
            Self::Out(rate) => Self::Out(rate.recip()),
            Self::ElasticIn(period) => Self::ElasticOut(period),
            Self::ElasticOut(period) => Self::ElasticIn(period),
            _ => match PAIRS.into_iter().find(|pair| pair.contains(&self)) {
                Some([first, second]) => {
                    if self == first {
                        second
                    } else {
                        first
                    }
                }
                None => self,
            },
        }
    }
}

/// `curve`, played backwards and upside down.
#[inline]
fn mirrored(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    1.0 - curve(1.0 - t)
}

/// `start` for the first half of the time, and its mirror image for the second.
#[inline]
fn at_both_ends(t: f32, start: impl Fn(f32) -> f32) -> f32 {
    if t < 0.5 { start(2.0 * t) / 2.0 } else { 1.0 - start(2.0 - 2.0 * t) / 2.0 }
}

/// A wave that grows until it reaches 1 at the end.
fn spring(t: f32, period: f32) -> f32 {
    // With no period, it would divide by zero.
    let period = if period == 0.0 { 0.45 } else { period };
    (10.0 * (t - 1.0)).exp2() * ((t - 1.0) * TAU / period).cos()
}

/// A fall, and three bounces that are each a quarter as high as the one before.
fn bounce(t: f32) -> f32 {
    let t = t * 2.75;
    let (middle, height) = match t {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 1.0 / 4.0),
        ..2.5 => (2.25, 1.0 / 16.0),
        _ => (2.625, 1.0 / 64.0),
    };
    1.0 - height + (t - middle) * (t - middle)
}

fn step_back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}
