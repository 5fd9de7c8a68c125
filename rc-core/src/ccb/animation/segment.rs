//! The stretch of a track between two keyframes.

use super::easing::ease;
use crate::ccb::{Easing, PositionUnit, ScaleUnit, Value};

/// A kind of value that has others in between. Any other kind changes all at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Position(PositionUnit),
    Scale,
    Angle,
    Byte,
    Color,
    Skew,
}

pub(super) type Numbers = [f32; 3];

impl Shape {
    #[inline]
    pub(super) fn of(value: &Value) -> Option<(Self, Numbers)> {
        Some(match *value {
            Value::Position(x, y, unit) => (Self::Position(unit), [x, y, 0.0]),
            Value::ScaleLock(x, y, _) => (Self::Scale, [x, y, 0.0]),
            Value::Degrees(angle) => (Self::Angle, [angle, 0.0, 0.0]),
            Value::Byte(byte) => (Self::Byte, [byte.into(), 0.0, 0.0]),
            Value::Color3([r, g, b]) => (Self::Color, [r.into(), g.into(), b.into()]),
            Value::FloatXy(x, y) => (Self::Skew, [x, y, 0.0]),
            _ => return None,
        })
    }

    /// A byte is rounded down, as in the engine, and an overshoot stops at 0 or 255.
    #[inline(always)]
    pub(super) fn value(self, [x, y, z]: Numbers) -> Value {
        match self {
            Self::Position(unit) => Value::Position(x, y, unit),
            Self::Scale => Value::ScaleLock(x, y, ScaleUnit::Absolute),
            Self::Angle => Value::Degrees(x),
            Self::Byte => Value::Byte(x as u8),
            Self::Color => Value::Color3([x as u8, y as u8, z as u8]),
            Self::Skew => Value::FloatXy(x, y),
        }
    }

    /// The property that nearly every track of this shape animates.
    #[inline(always)]
    pub(super) fn usual_property(self) -> &'static str {
        match self {
            Self::Position(_) => "position",
            Self::Scale => "scale",
            Self::Angle => "rotation",
            Self::Byte => "opacity",
            Self::Color => "color",
            Self::Skew => "skew",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) start: f32,
    /// The first time that is not in it.
    pub(super) end: f32,
    pub(super) motion: Motion,
    from: Numbers,
    change: Numbers,
    easing: Easing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    /// The value changes, so each tick sets it. The flag says that the property is the usual one.
    Moves(Shape, bool),
    /// The value of the keyframe at this index has been set once, and the node is left alone.
    Holds(u32),
    /// Nothing has been set yet.
    Waits,
}

impl Segment {
    /// Leaves the node alone from `start` to `end`. `value` is what it has meanwhile, if known.
    #[inline]
    pub(super) fn still([start, end]: [f32; 2], motion: Motion, value: Option<Numbers>) -> Self {
        let from = value.unwrap_or_default();
        Self { start, end, motion, from, change: [0.0; 3], easing: Easing::Linear }
    }

    #[inline]
    pub(super) fn moving(
        [start, end]: [f32; 2],
        [from, to]: [Numbers; 2],
        easing: Easing,
        shape: Shape,
        is_usual: bool,
    ) -> Self {
        let change = |at: usize| match to[at] - from[at] {
            // A skew goes the shorter way round. A rotation does not.
            far if shape == Shape::Skew && far.abs() > 180.0 => far - 360_f32.copysign(far),
            change => change,
        };
        let (motion, change) = (Motion::Moves(shape, is_usual), [change(0), change(1), change(2)]);
        Self { start, end, motion, from, change, easing }
    }

    #[inline(always)]
    pub(super) fn contains(&self, time: f32) -> bool {
        self.start <= time && time < self.end
    }

    /// The value at a time that the segment contains.
    #[inline(always)]
    pub(super) fn at(&self, time: f32) -> Numbers {
        self.after(self.part_done(time))
    }

    /// How much of the change has been made at `time`.
    #[inline(always)]
    pub(super) fn part_done(&self, time: f32) -> f32 {
        let progress = (time - self.start) / (self.end - self.start);
        if matches!(self.easing, Easing::Linear) { progress } else { ease(self.easing, progress) }
    }

    #[inline(always)]
    pub(super) fn after(&self, part: f32) -> Numbers {
        let ([x, y, z], [dx, dy, dz]) = (self.from, self.change);
        [x + dx * part, y + dy * part, z + dz * part]
    }

    /// The value that the node was last given, if the track has been played up to `time`.
    pub(super) fn last_set(&self, time: f32) -> Numbers {
        match self.motion {
            Motion::Moves(..) if self.contains(time) => self.at(time),
            _ => self.from,
        }
    }
}
