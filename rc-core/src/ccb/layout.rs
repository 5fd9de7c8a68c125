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

/// The engine cuts a percentage down to whole points.
fn percent(whole: f32, part: f32) -> f32 {
    (whole * part / 100.0).trunc()
}

impl Frame {
    /// A position in points from the bottom left, or as it is if that needs an unknown size.
    #[inline]
    pub(super) fn position(self, x: f32, y: f32, unit: PositionUnit) -> (f32, f32, PositionUnit) {
        let (x, y) = match (unit, self.container) {
            (PositionUnit::BottomLeft, _) => (x, y),
            (PositionUnit::MultiplyResolution, _) => {
                self.scale(x, y, ScaleUnit::MultiplyResolution)
            }
            (_, None) => return (x, y, unit),
            (PositionUnit::TopLeft, Some((_, height))) => (x, height - y),
            (PositionUnit::TopRight, Some((width, height))) => (width - x, height - y),
            (PositionUnit::BottomRight, Some((width, _))) => (width - x, y),
            (PositionUnit::Percent, Some((width, height))) => {
                (percent(width, x), percent(height, y))
            }
        };
        (x, y, PositionUnit::BottomLeft)
    }

    #[inline]
    pub(super) fn scale(self, x: f32, y: f32, unit: ScaleUnit) -> (f32, f32) {
        match unit {
            ScaleUnit::Absolute => (x, y),
            ScaleUnit::MultiplyResolution => (x * self.resolution_scale, y * self.resolution_scale),
        }
    }

    /// `value`, in points.
    pub(super) fn resolve(self, value: Value) -> Value {
        match value {
            Value::Position(x, y, unit) => {
                let (x, y, unit) = self.position(x, y, unit);
                Value::Position(x, y, unit)
            }
            Value::Size(..) if self.container.is_none() && is_relative(&value) => value,
            Value::Size(x, y, unit) => {
                let (width, height) = self.container.unwrap_or_default();
                let (x, y) = match unit {
                    SizeUnit::Absolute => (x, y),
                    SizeUnit::Percent => (percent(width, x), percent(height, y)),
                    SizeUnit::RelativeContainer => (width - x, height - y),
                    SizeUnit::HorizontalPercent => (percent(width, x), y),
                    SizeUnit::VerticalPercent => (x, percent(height, y)),
                    SizeUnit::MultiplyResolution => self.scale(x, y, ScaleUnit::MultiplyResolution),
                };
                Value::Size(x, y, SizeUnit::Absolute)
            }
            Value::ScaleLock(x, y, unit) => {
                let (x, y) = self.scale(x, y, unit);
                Value::ScaleLock(x, y, ScaleUnit::Absolute)
            }
            Value::FloatScale(number, ScaleUnit::MultiplyResolution) => {
                Value::FloatScale(number * self.resolution_scale, ScaleUnit::Absolute)
            }
            other => other,
        }
    }
}
