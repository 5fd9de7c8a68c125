//! What `set_property` accepts for the properties that have a getter.

use crate::ccb::{FromValue, PositionUnit, ScaleUnit, SizeUnit, Value};

/// `value` as the type that files use for `name`, or else what a value for `name` must be. Names
/// that no stock class has a getter for take anything.
pub(super) fn convert(name: &str, value: &Value) -> Result<Value, &'static str> {
    fn read<T: FromValue>(value: &Value, to: fn(T) -> Value) -> Option<Value> {
        T::from_value(value).map(to)
    }
    let keep = |fits: bool| fits.then(|| value.clone());
    let (converted, expected) = match name {
        "position" => (
            keep(matches!(value, Value::Position(.., PositionUnit::BottomLeft)))
                .or_else(|| read(value, |(x, y)| Value::Position(x, y, PositionUnit::BottomLeft))),
            "a `Position` in points from the bottom left",
        ),
        "contentSize" | "preferedSize" | "dimensions" => {
            (keep(matches!(value, Value::Size(.., SizeUnit::Absolute))), "a `Size` in points")
        }
        "scale" => (
            keep(matches!(value, Value::ScaleLock(.., ScaleUnit::Absolute)))
                .or_else(|| read(value, |both| Value::ScaleLock(both, both, ScaleUnit::Absolute))),
            "an absolute `ScaleLock`, or a number",
        ),
        "anchorPoint" => (read(value, |(x, y)| Value::Point(x, y)), "a `Point`"),
        "skew" => (read(value, |(x, y)| Value::FloatXy(x, y)), "a `FloatXy`"),
        "rotation" | "rotationX" | "rotationY" => (read(value, Value::Degrees), "a number"),
        "opacity" => (read(value, Value::Byte), "a whole number from 0 to 255"),
        "tag" => (read(value, Value::Integer), "an `Integer`"),
        "color" | "startColor" | "endColor" => (read(value, Value::Color3), "a `Color3`"),
        "visible"
        | "ignoreAnchorPointForPosition"
        | "enabled"
        | "isEnabled"
        | "selected"
        | "isTouchEnabled"
        | "touchEnabled"
        | "zoomOnTouchDown" => (read(value, Value::Check), "a `Check`"),
        "flip" => (keep(matches!(value, Value::Flip(..))), "a `Flip`"),
        "fontSize" => (keep(f32::from_value(value).is_some()), "a number"),
        "displayFrame" | "normalSpriteFrame" | "selectedSpriteFrame" | "disabledSpriteFrame" => {
            (keep(<(String, String)>::from_value(value).is_some()), "a `SpriteFrame`")
        }
        "string" | "fontName" | "fntFile" | "title|1" => {
            (keep(String::from_value(value).is_some()), "text")
        }
        _ => return Ok(value.clone()),
    };
    converted.ok_or(expected)
}
