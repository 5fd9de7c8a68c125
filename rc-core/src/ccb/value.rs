use super::{PositionUnit, ScaleUnit, SizeUnit, Value};
use crate::scene::{Vec2, vec2};

/// A type that a property's value can be read as. Implement it to read your own types.
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(Debug, PartialEq)]
/// struct Level(u8);
///
/// impl ccb::FromValue for Level {
///     fn from_value(value: &ccb::Value) -> Option<Self> {
///         u8::from_value(value).filter(|level| *level <= 10).map(Level)
///     }
/// }
///
/// let node = ccb::StockNode::default();
/// node.set_property("level", ccb::Value::Integer(7));
/// assert_eq!(node.property("level"), Some(Level(7)));
/// ```
#[diagnostic::on_unimplemented(
    message = "a CocosBuilder property cannot be read as `{Self}`",
    note = "use a number, `bool` or `String`, or implement `ccb::FromValue` for it"
)]
pub trait FromValue: Sized {
    /// The value as a `Self`, or `None` if it is of another kind or out of range.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($($ty:ty),+ { $($pattern:pat => $read:expr,)+ })*) => {$(
        from_value!(@each [$($ty),+] { $($pattern => $read,)+ });
    )*};
    (@each [$($ty:ty),+] $arms:tt) => { $(from_value!(@one $ty, $arms);)+ };
    (@one $ty:ty, { $($pattern:pat => $read:expr,)+ }) => {
        impl FromValue for $ty {
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    $($pattern => $read,)+
                    _ => None,
                }
            }
        }
    };
}

from_value! {
    i8, i16, i32, i64, isize, u8, u16, u32, u64, usize {
        Value::Integer(number) | Value::IntegerLabeled(number) => i128::from(*number).try_into().ok(),
        Value::Byte(number) => i128::from(*number).try_into().ok(),
    }
    f32, f64 {
        Value::Float(number) | Value::Degrees(number) | Value::FloatScale(number, _) => Some(*number as Self),
        Value::Integer(number) => Some(*number as Self),
    }
    bool {
        Value::Check(flag) => Some(*flag),
    }
    String {
        Value::String(text) | Value::Text(text) | Value::FontTtf(text) => Some(text.to_string()),
        Value::FntFile(path) | Value::Texture(path) | Value::CcbFile(path) => Some(path.to_string()),
    }
    (String, String) {
        Value::SpriteFrame(file, name) | Value::Animation(file, name) => Some((file.to_string(), name.to_string())),
    }
    (f32, f32) {
        Value::Point(x, y) | Value::PointLock(x, y) | Value::FloatXy(x, y) | Value::FloatVar(x, y) => Some((*x, *y)),
    }
    Vec2 {
        Value::Point(x, y) | Value::PointLock(x, y) | Value::FloatXy(x, y) | Value::FloatVar(x, y) => Some(vec2(*x, *y)),
        Value::Position(x, y, PositionUnit::BottomLeft) | Value::Size(x, y, SizeUnit::Absolute) => Some(vec2(*x, *y)),
        Value::ScaleLock(x, y, ScaleUnit::Absolute) => Some(vec2(*x, *y)),
    }
    (f32, f32, PositionUnit) {
        Value::Position(x, y, unit) => Some((*x, *y, *unit)),
    }
    (f32, f32, SizeUnit) {
        Value::Size(width, height, unit) => Some((*width, *height, *unit)),
    }
    (f32, f32, ScaleUnit) {
        Value::ScaleLock(x, y, unit) => Some((*x, *y, *unit)),
    }
    (bool, bool) {
        Value::Flip(x, y) => Some((*x, *y)),
    }
    [u8; 3] {
        Value::Color3(color) => Some(*color),
    }
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

/// A field of this type stays `None` unless the file sets it.
impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        T::from_value(value).map(Some)
    }
}

pub(super) fn frame_value(sheet: impl AsRef<str>, frame: impl AsRef<str>) -> Value {
    Value::SpriteFrame(sheet.as_ref().into(), frame.as_ref().into())
}

/// A size in points.
pub(super) fn size_value(size: impl Into<Vec2>) -> Value {
    let size: Vec2 = size.into();
    Value::Size(size.x, size.y, SizeUnit::Absolute)
}
