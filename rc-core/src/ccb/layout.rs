//! Turning a file's units into points, as cocos2d-x does.

use super::value::size_value;
use super::{PositionUnit, ScaleUnit, SizeUnit, Value};
use crate::scene::{Vec2, vec2};

/// What one node's units refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Units {
    /// The parent's size.
    pub(super) container: Vec2,
    pub(super) resolution_scale: f32,
}

impl Units {
    /// A position in points from the bottom left.
    pub(super) fn position(self, given: Vec2, unit: PositionUnit) -> Vec2 {
        let from_far_corner = self.container - given;
        match unit {
            PositionUnit::BottomLeft => given,
            PositionUnit::TopLeft => given.with_y(from_far_corner.y),
            PositionUnit::TopRight => from_far_corner,
            PositionUnit::BottomRight => given.with_x(from_far_corner.x),
            PositionUnit::Percent => self.percent(given),
            PositionUnit::MultiplyResolution => given * self.resolution_scale,
        }
    }

    fn size(self, given: Vec2, unit: SizeUnit) -> Vec2 {
        match unit {
            SizeUnit::Absolute => given,
            SizeUnit::Percent => self.percent(given),
            SizeUnit::RelativeContainer => self.container - given,
            SizeUnit::HorizontalPercent => self.percent(given).with_y(given.y),
            SizeUnit::VerticalPercent => self.percent(given).with_x(given.x),
            SizeUnit::MultiplyResolution => given * self.resolution_scale,
        }
    }

    /// The engine cuts a percentage down to whole points.
    fn percent(self, given: Vec2) -> Vec2 {
        (self.container * given / 100.0).trunc()
    }

    /// What a scale in this unit is multiplied by.
    pub(super) fn factor(self, unit: ScaleUnit) -> f32 {
        match unit {
            ScaleUnit::Absolute => 1.0,
            ScaleUnit::MultiplyResolution => self.resolution_scale,
        }
    }

    /// `value`, in points.
    pub(super) fn resolve(self, value: Value) -> Value {
        match value {
            Value::Position(x, y, unit) => {
                let position = self.position(vec2(x, y), unit);
                Value::Position(position.x, position.y, PositionUnit::BottomLeft)
            }
            Value::Size(x, y, unit) => size_value(self.size(vec2(x, y), unit)),
            Value::ScaleLock(x, y, unit) => {
                Value::ScaleLock(x * self.factor(unit), y * self.factor(unit), ScaleUnit::Absolute)
            }
            Value::FloatScale(number, unit) => {
                Value::FloatScale(number * self.factor(unit), ScaleUnit::Absolute)
            }
            other => other,
        }
    }
}
