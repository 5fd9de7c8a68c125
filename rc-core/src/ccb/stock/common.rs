//! The properties that every node has. They are fields, since drawing and timelines use them on
//! every frame.

use crate::ccb::{FromValue, PositionUnit, ScaleUnit, SizeUnit, Value};
use std::cell::Cell;

macro_rules! common {
    ($($field:ident: $ty:ty = $name:literal, $pattern:pat => $stored:expr, $parts:pat => $value:expr;)*) => {
        /// Each is `None` until it is set.
        #[derive(Clone, Default)]
        pub(super) struct Common {
            $(pub(super) $field: Cell<Option<$ty>>,)*
        }

        impl Common {
            pub(super) const NAMES: &[&str] = &[$($name),*];

            /// Stores a value of the type that files use for `name`, and refuses any other.
            #[inline(always)]
            pub(super) fn set(&self, name: &str, value: &Value) -> bool {
                match (value, name) {
                    (&Value::Degrees(angle), "rotation") => self.set_rotation(angle),
                    $((&$pattern, $name) => self.$field.set(Some($stored)),)*
                    _ => return false,
                }
                true
            }

            pub(super) fn get(&self, name: &str) -> Option<Value> {
                match name {
                    "rotation" => self.get("rotationX"),
                    $($name => self.$field.get().map(|$parts| $value),)*
                    _ => None,
                }
            }

            #[inline(always)]
            pub(super) fn copy_from(&self, other: &Self) {
                $(self.$field.set(other.$field.get());)*
            }

            /// Takes each property that `other` has.
            #[inline]
            pub(super) fn merge(&self, other: &Self) {
                $(if other.$field.get().is_some() {
                    self.$field.set(other.$field.get());
                })*
            }
        }
    };
}

common! {
    opacity: u8 = "opacity", Value::Byte(byte) => byte, byte => Value::Byte(byte);
    visible: bool = "visible", Value::Check(flag) => flag, flag => Value::Check(flag);
    color: [u8; 3] = "color", Value::Color3(color) => color, color => Value::Color3(color);
    ignores_anchor: bool = "ignoreAnchorPointForPosition",
        Value::Check(flag) => flag, flag => Value::Check(flag);
    position: (f32, f32, PositionUnit) = "position",
        Value::Position(x, y, unit) => (x, y, unit), (x, y, unit) => Value::Position(x, y, unit);
    rotation_x: f32 = "rotationX", Value::Degrees(angle) => angle, angle => Value::Degrees(angle);
    rotation_y: f32 = "rotationY", Value::Degrees(angle) => angle, angle => Value::Degrees(angle);
    scale: (f32, f32) = "scale",
        Value::ScaleLock(x, y, _) => (x, y), (x, y) => Value::ScaleLock(x, y, ScaleUnit::Absolute);
    skew: (f32, f32) = "skew", Value::FloatXy(x, y) => (x, y), (x, y) => Value::FloatXy(x, y);
    size: (f32, f32, SizeUnit) = "contentSize",
        Value::Size(x, y, unit) => (x, y, unit), (x, y, unit) => Value::Size(x, y, unit);
    anchor: (f32, f32) = "anchorPoint", Value::Point(x, y) => (x, y), (x, y) => Value::Point(x, y);
}

impl Common {
    #[inline(always)]
    pub(super) fn set_rotation(&self, angle: f32) {
        self.rotation_x.set(Some(angle));
        self.rotation_y.set(Some(angle));
    }
}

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
        "contentSize" => {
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
        "visible" | "ignoreAnchorPointForPosition" | "enabled" | "isEnabled" => {
            (read(value, Value::Check), "a `Check`")
        }
        "flip" => (keep(matches!(value, Value::Flip(..))), "a `Flip`"),
        "fontSize" => (keep(f32::from_value(value).is_some()), "a number"),
        "displayFrame" => {
            (keep(<(String, String)>::from_value(value).is_some()), "a `SpriteFrame`")
        }
        "string" | "fontName" | "fntFile" | "title|1" => {
            (keep(String::from_value(value).is_some()), "text")
        }
        _ => return Ok(value.clone()),
    };
    converted.ok_or(expected)
}
