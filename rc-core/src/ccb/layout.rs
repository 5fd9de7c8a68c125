//! Turning a file's units into points, as cocos2d-x does.

use super::{PositionUnit, ScaleUnit, SizeUnit, Value};

/// A width and a height, in points.
pub(super) type Size = (f32, f32);

/// What one node's units refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    /// The parent's size. While it is unknown, values that need it keep their units.
    pub(super) container: Option<Size>,
    pub(super) resolution_scale: f32,
}

/// Whether `value` depends on the size of its node's parent.
pub(super) fn is_relative(value: &Value) -> bool {
    match value {
        Value::Position(.., unit) => {
            !matches!(unit, PositionUnit::BottomLeft | PositionUnit::MultiplyResolution)
        }
        Value::Size(.., unit) => !matches!(unit, SizeUnit::Absolute | SizeUnit::MultiplyResolution),
        _ => false,
    }
}

impl Frame {
    /// `value`, in points from the bottom left.
    #[inline]
    pub(super) fn resolve(self, value: Value) -> Value {
        let scale = self.resolution_scale;
        let (width, height) = match self.container {
            None if is_relative(&value) => return value,
            container => container.unwrap_or_default(),
        };
        // The engine cuts a percentage down to whole points.
        let percent = |whole: f32, part: f32| (whole * part / 100.0).trunc();
        match value {
            Value::Position(x, y, unit) => {
                let (x, y) = match unit {
                    PositionUnit::BottomLeft => (x, y),
                    PositionUnit::TopLeft => (x, height - y),
                    PositionUnit::TopRight => (width - x, height - y),
                    PositionUnit::BottomRight => (width - x, y),
                    PositionUnit::Percent => (percent(width, x), percent(height, y)),
                    PositionUnit::MultiplyResolution => (x * scale, y * scale),
                };
                Value::Position(x, y, PositionUnit::BottomLeft)
            }
            Value::Size(x, y, unit) => {
                let (x, y) = match unit {
                    SizeUnit::Absolute => (x, y),
                    SizeUnit::Percent => (percent(width, x), percent(height, y)),
                    SizeUnit::RelativeContainer => (width - x, height - y),
                    SizeUnit::HorizontalPercent => (percent(width, x), y),
                    SizeUnit::VerticalPercent => (x, percent(height, y)),
                    SizeUnit::MultiplyResolution => (x * scale, y * scale),
                };
                Value::Size(x, y, SizeUnit::Absolute)
            }
            Value::ScaleLock(x, y, ScaleUnit::MultiplyResolution) => {
                Value::ScaleLock(x * scale, y * scale, ScaleUnit::Absolute)
            }
            Value::FloatScale(number, ScaleUnit::MultiplyResolution) => {
                Value::FloatScale(number * scale, ScaleUnit::Absolute)
            }
            other => other,
        }
    }
}
