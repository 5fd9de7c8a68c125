//! The stretch of a track between two keyframes.

use crate::ccb::{Easing, PositionUnit, ScaleUnit, Value};
use crate::scene;

/// A type of value that has others in between. Any other type changes all at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Position,
    Scale,
    Angle,
    Byte,
    Color,
    Skew,
}

pub(super) type Numbers = [f32; 3];

impl Quantity {
    pub(super) fn of(value: &Value) -> Option<(Self, Numbers)> {
        Some(match *value {
            Value::Position(x, y, _) => (Self::Position, [x, y, 0.0]),
            Value::ScaleLock(x, y, _) => (Self::Scale, [x, y, 0.0]),
            Value::Degrees(angle) => (Self::Angle, [angle, 0.0, 0.0]),
            Value::Byte(byte) => (Self::Byte, [byte.into(), 0.0, 0.0]),
            Value::Color3(color) => (Self::Color, color.map(f32::from)),
            Value::FloatXy(x, y) => (Self::Skew, [x, y, 0.0]),
            _ => return None,
        })
    }

    /// A byte is rounded down, as in the engine, and an overshoot stops at 0 or 255.
    #[inline]
    pub(super) fn value(self, [x, y, z]: Numbers) -> Value {
        match self {
            Self::Position => Value::Position(x, y, PositionUnit::BottomLeft),
            Self::Scale => Value::ScaleLock(x, y, ScaleUnit::Absolute),
            Self::Angle => Value::Degrees(x),
            Self::Byte => Value::Byte(x as u8),
            Self::Color => Value::Color3([x as u8, y as u8, z as u8]),
            Self::Skew => Value::FloatXy(x, y),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Segment {
    start: f32,
    /// The first time that is not in it.
    end: f32,
    pub(super) motion: Activity,
    from: Numbers,
    change: Numbers,
    /// `None` jumps to the end as soon as it has begun.
    easing: Option<scene::Easing>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    /// The value changes, so each tick sets it.
    Moves(Quantity),
    /// The value of the keyframe at this index has been set once, and the node is left alone.
    Holds(u32),
    /// Nothing has been set yet.
    Waits,
}

impl Segment {
    /// Leaves the node alone from `start` to `end`. `value` is what it has meanwhile, if known.
    pub(super) fn still([start, end]: [f32; 2], motion: Activity, value: Option<&Value>) -> Self {
        let from = value.and_then(Quantity::of).map_or([0.0; 3], |(_, numbers)| numbers);
        Self { start, end, motion, from, change: [0.0; 3], easing: None }
    }

    pub(super) fn moving(
        [start, end]: [f32; 2],
        [from, to]: [Numbers; 2],
        easing: Easing,
        quantity: Quantity,
    ) -> Self {
        let change = [0, 1, 2].map(|at| match to[at] - from[at] {
            // A skew goes the shorter way round. A rotation does not.
            far if quantity == Quantity::Skew && far.abs() > 180.0 => far - 360_f32.copysign(far),
            change => change,
        });
        Self { start, end, motion: Activity::Moves(quantity), from, change, easing: curve(easing) }
    }

    #[inline]
    pub(super) fn contains(&self, time: f32) -> bool {
        self.start <= time && time < self.end
    }

    /// The value at a time that the segment contains.
    #[inline]
    pub(super) fn at(&self, time: f32) -> Numbers {
        let progress = (time - self.start) / (self.end - self.start);
        let part = match self.easing {
            _ if progress <= 0.0 => 0.0,
            Some(easing) => easing.apply(progress),
            None => 1.0,
        };
        let ([x, y, z], [dx, dy, dz]) = (self.from, self.change);
        [x + dx * part, y + dy * part, z + dz * part]
    }

    /// The value that the node was last given, if the track has been played up to `time`.
    pub(super) fn last_set(&self, time: f32) -> Numbers {
        match self.motion {
            Activity::Moves(_) if self.contains(time) => self.at(time),
            _ => self.from,
        }
    }
}

/// The easing action that cocos2d-x plays a keyframe with.
fn curve(easing: Easing) -> Option<scene::Easing> {
    use scene::Easing::*;
    Some(match easing {
        Easing::Instant => return None,
        Easing::Linear => Linear,
        Easing::CubicIn(rate) => In(rate),
        Easing::CubicOut(rate) => Out(rate),
        Easing::CubicInOut(rate) => InOut(rate),
        Easing::ElasticIn(period) => ElasticIn(period),
        Easing::ElasticOut(period) => ElasticOut(period),
        Easing::ElasticInOut(period) => ElasticInOut(period),
        Easing::BounceIn => BounceIn,
        Easing::BounceOut => BounceOut,
        Easing::BounceInOut => BounceInOut,
        Easing::BackIn => BackIn,
        Easing::BackOut => BackOut,
        Easing::BackInOut => BackInOut,
    })
}
