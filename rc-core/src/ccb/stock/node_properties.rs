//! The properties that every [`Node`] has, by the names and types that files use.

use crate::Node;
use crate::ccb::value::size_value;
use crate::ccb::{PositionUnit, ScaleUnit, Value};
use crate::scene::{Vec2, vec2};
use std::mem::discriminant;

/// Those that together say all there is. The others are other names for these.
pub(super) const NAMES: &[&str] = &[
    "opacity",
    "visible",
    "color",
    "ignoreAnchorPointForPosition",
    "position",
    "rotationX",
    "rotationY",
    "scale",
    "skew",
    "contentSize",
    "anchorPoint",
    "tag",
    "isTouchEnabled",
];

/// Calls the node's setter. Returns `false` if it has none for this name and this type of value.
#[inline(always)]
pub(super) fn set(node: &Node, name: &str, value: &Value) -> bool {
    match (value, name) {
        (&Value::Position(x, y, _), "position") => node.set_position(vec2(x, y)),
        (&Value::Size(x, y, _), "contentSize") => node.set_content_size(vec2(x, y)),
        (&Value::Point(x, y), "anchorPoint") => node.set_anchor_point(vec2(x, y)),
        (&Value::ScaleLock(x, y, _), "scale") => node.set_scale(vec2(x, y)),
        (&Value::FloatXy(x, y), "skew") => node.set_skew(vec2(x, y)),
        (&Value::Degrees(angle), "rotation") => node.set_rotation(angle),
        (&Value::Degrees(angle), "rotationX") => node.set_rotation_x(angle),
        (&Value::Degrees(angle), "rotationY") => node.set_rotation_y(angle),
        (&Value::Byte(opacity), "opacity") => node.set_opacity(opacity),
        (&Value::Color3(color), "color") => node.set_color(color),
        (&Value::Integer(tag), "tag") => node.set_tag(tag),
        (&Value::Check(flag), "visible") => node.set_visible(flag),
        (&Value::Check(flag), "ignoreAnchorPointForPosition") => {
            node.set_ignores_anchor_point(flag);
        }
        (&Value::Check(flag), "isTouchEnabled" | "touchEnabled") => node.set_touch_enabled(flag),
        _ => return false,
    }
    true
}

pub(super) fn get(node: &Node, name: &str) -> Option<Value> {
    let pair = |pair: Vec2, value: fn(f32, f32) -> Value| value(pair.x, pair.y);
    Some(match name {
        "position" => pair(node.position(), |x, y| Value::Position(x, y, PositionUnit::BottomLeft)),
        "contentSize" => size_value(node.content_size()),
        "anchorPoint" => pair(node.anchor_point(), Value::Point),
        "scale" => pair(node.scale(), |x, y| Value::ScaleLock(x, y, ScaleUnit::Absolute)),
        "skew" => pair(node.skew(), Value::FloatXy),
        "rotation" | "rotationX" => Value::Degrees(node.rotation_x()),
        "rotationY" => Value::Degrees(node.rotation_y()),
        "opacity" => Value::Byte(node.opacity()),
        "color" => Value::Color3(node.color()),
        "tag" => Value::Integer(node.tag()),
        "visible" => Value::Check(node.is_visible()),
        "ignoreAnchorPointForPosition" => Value::Check(node.ignores_anchor_point()),
        "isTouchEnabled" | "touchEnabled" => Value::Check(node.is_touch_enabled()),
        _ => return None,
    })
}

pub(super) fn has_same_type(a: &Value, b: &Value) -> bool {
    discriminant(a) == discriminant(b)
}
