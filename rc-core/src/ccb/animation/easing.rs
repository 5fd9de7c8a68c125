//! The curves of cocos2d-x 2.x's easing actions.

use crate::ccb::Easing;
use std::f32::consts::TAU;

/// How far a value has got when `t`, from 0 to 1, of the time between two keyframes is past.
pub(super) fn ease(easing: Easing, t: f32) -> f32 {
    const OVERSHOOT: f32 = 1.70158;
    if t <= 0.0 {
        return 0.0;
    }
    match easing {
        Easing::Instant => 1.0,
        Easing::Linear => t,
        Easing::CubicIn(rate) => t.powf(rate),
        // Not the mirror image of `CubicIn`, as it is in other engines.
        Easing::CubicOut(rate) => t.powf(rate.recip()),
        Easing::CubicInOut(rate) => at_both_ends(t, |t| t.powf(rate)),
        Easing::ElasticIn(period) => spring(t - 1.0, period, -1.0),
        Easing::ElasticOut(period) => 1.0 + spring(t, period, 1.0),
        Easing::ElasticInOut(period) if t < 0.5 => spring(2.0 * t - 1.0, period, -0.5),
        Easing::ElasticInOut(period) => 1.0 + spring(2.0 * t - 1.0, period, 0.5),
        Easing::BounceIn => 1.0 - bounce(1.0 - t),
        Easing::BounceOut => bounce(t),
        Easing::BounceInOut => at_both_ends(t, |t| 1.0 - bounce(1.0 - t)),
        Easing::BackIn => step_back(t, OVERSHOOT),
        Easing::BackOut => 1.0 - step_back(1.0 - t, OVERSHOOT),
        Easing::BackInOut => at_both_ends(t, |t| step_back(t, OVERSHOOT * 1.525)),
    }
}

/// `start` for the first half of the time, and its mirror image for the second.
fn at_both_ends(t: f32, start: impl Fn(f32) -> f32) -> f32 {
    if t < 0.5 { start(2.0 * t) / 2.0 } else { 1.0 - start(2.0 - 2.0 * t) / 2.0 }
}

/// A wave that is widest at 0, and dies away on either side.
fn spring(t: f32, period: f32, height: f32) -> f32 {
    let period = if period == 0.0 { 0.45 } else { period };
    -height * (-10.0 * t.abs()).exp2() * (t * TAU / period).cos()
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
