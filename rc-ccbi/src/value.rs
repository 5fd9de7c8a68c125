//! The values of properties and keyframes.

use crate::{Target, Text};
use std::fmt;

/// A property's value. There is one variant for each of CocosBuilder's property types.
///
/// ```
/// # use rc_ccbi::*;
/// let label = Node::new("CCLabelTTF").with_property("string", Value::Text("Play".into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// x, y, and what they are relative to.
    Position(f32, f32, PositionUnit),
    /// Width, height, and what they are relative to.
    Size(f32, f32, SizeUnit),
    /// x and y.
    Point(f32, f32),
    /// x and y, with a lock in the editor.
    PointLock(f32, f32),
    /// The scale in x and in y.
    ScaleLock(f32, f32, ScaleUnit),
    /// An angle.
    Degrees(f32),
    /// A whole number.
    Integer(i32),
    /// A number.
    Float(f32),
    /// A number and its variance.
    FloatVar(f32, f32),
    /// A boolean.
    Check(bool),
    /// A sprite sheet and a frame in it. With no sheet, the frame is an image file.
    SpriteFrame(Text, Text),
    /// An image file.
    Texture(Text),
    /// 0 to 255, such as an opacity.
    Byte(u8),
    /// Red, green and blue.
    Color3([u8; 3]),
    /// Red, green, blue and alpha from 0 to 1, and their variances.
    Color4FVar([f32; 4], [f32; 4]),
    /// Flipped in x and in y.
    Flip(bool, bool),
    /// The source and destination blend factors, as OpenGL numbers them.
    Blendmode(u32, u32),
    /// A bitmap font file.
    FntFile(Text),
    /// Text of several lines.
    Text(Text),
    /// A font's name or file.
    FontTtf(Text),
    /// A choice from a list.
    IntegerLabeled(i32),
    /// A menu item's selector, and whose it is.
    Block(Text, Option<Target>),
    /// An animation file and an animation in it.
    Animation(Text, Text),
    /// Another CocosBuilder file, relative to the resource root and with its editor extension.
    CcbFile(Text),
    /// Text of one line.
    String(Text),
    /// A control's selector, whose it is, and the events that call it.
    BlockControl(Text, Option<Target>, ControlEvents),
    /// A number that may scale with the resolution.
    FloatScale(f32, ScaleUnit),
    /// Two numbers, such as a skew.
    FloatXy(f32, f32),
}

impl Value {
    /// Whether it is a position or a size that depends on the size of its node's parent.
    #[must_use]
    pub fn is_relative(&self) -> bool {
        match self {
            Self::Position(.., unit) => {
                !matches!(unit, PositionUnit::BottomLeft | PositionUnit::MultiplyResolution)
            }
            Self::Size(.., unit) => {
                !matches!(unit, SizeUnit::Absolute | SizeUnit::MultiplyResolution)
            }
            _ => false,
        }
    }

    /// The selector's name, its target and, for a control, its events, if this is a selector that
    /// has a target.
    #[must_use]
    pub fn selector(&self) -> Option<(&Text, Target, Option<ControlEvents>)> {
        match self {
            Self::Block(name, target) => Some((name, (*target)?, None)),
            Self::BlockControl(name, target, events) => Some((name, (*target)?, Some(*events))),
            _ => None,
        }
    }
}

/// A keyframe's value. Units come from the node's property of the same name.
///
/// ```
/// # use rc_ccbi::*;
/// let clear = Keyframe { time: 0.5, easing: Easing::Linear, value: KeyValue::Byte(0) };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum KeyValue {
    /// x and y.
    Position(f32, f32),
    /// The scale in x and in y.
    ScaleLock(f32, f32),
    /// An angle.
    Degrees(f32),
    /// A boolean, such as visibility.
    Check(bool),
    /// A sprite sheet and a frame in it.
    SpriteFrame(Text, Text),
    /// 0 to 255, such as an opacity.
    Byte(u8),
    /// Red, green and blue.
    Color3([u8; 3]),
    /// Two numbers, such as a skew.
    FloatXy(f32, f32),
}

/// The curve between two keyframes.
///
/// ```
/// # use rc_ccbi::*;
/// let speeds_up = Keyframe { time: 0.0, easing: Easing::CubicIn(2.0), value: KeyValue::Degrees(0.0) };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Easing {
    /// A jump. cocos2d-x makes it as soon as this keyframe is past, and the editor at the next.
    Instant,
    /// Constant speed.
    Linear,
    /// A slow start, at this rate.
    CubicIn(f32),
    /// A slow end, at this rate.
    CubicOut(f32),
    /// A slow start and end, at this rate.
    CubicInOut(f32),
    /// A spring at the start, with this period.
    ElasticIn(f32),
    /// A spring at the end, with this period.
    ElasticOut(f32),
    /// A spring at both ends, with this period.
    ElasticInOut(f32),
    /// A bounce at the start.
    BounceIn,
    /// A bounce at the end.
    BounceOut,
    /// A bounce at both ends.
    BounceInOut,
    /// A step back at the start.
    BackIn,
    /// An overshoot at the end.
    BackOut,
    /// A step back and an overshoot.
    BackInOut,
}

/// What a position is measured from.
///
/// ```
/// # use rc_ccbi::*;
/// let centre = Value::Position(50.0, 50.0, PositionUnit::Percent);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PositionUnit {
    /// Points from the parent's bottom left corner.
    BottomLeft,
    /// Points from its top left corner.
    TopLeft,
    /// Points from its top right corner.
    TopRight,
    /// Points from its bottom right corner.
    BottomRight,
    /// Percent of the parent's size.
    Percent,
    /// Points, times the resolution's scale.
    MultiplyResolution,
}

/// What a size is measured in.
///
/// ```
/// # use rc_ccbi::*;
/// let toolbar = Value::Size(100.0, 44.0, SizeUnit::HorizontalPercent);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SizeUnit {
    /// Points.
    Absolute,
    /// Percent of the parent's size.
    Percent,
    /// Points less than the parent's size.
    RelativeContainer,
    /// The width in percent, and the height in points.
    HorizontalPercent,
    /// The width in points, and the height in percent.
    VerticalPercent,
    /// Points, times the resolution's scale.
    MultiplyResolution,
}

/// What a scale is measured in.
///
/// ```
/// # use rc_ccbi::*;
/// let font_size = Value::FloatScale(12.0, ScaleUnit::MultiplyResolution);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScaleUnit {
    /// As it is.
    Absolute,
    /// Times the resolution's scale.
    MultiplyResolution,
}

/// A set of things that can happen to a control.
///
/// ```
/// use rc_ccbi::ControlEvents;
///
/// let ends = ControlEvents::TOUCH_UP_INSIDE | ControlEvents::TOUCH_CANCEL;
/// assert!(ends.contains(ControlEvents::TOUCH_CANCEL));
/// assert_eq!(format!("{ends:?}"), "ControlEvents(TOUCH_UP_INSIDE | TOUCH_CANCEL)");
/// ```
#[doc(alias = "CCControlEvent")]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ControlEvents(pub u32);

bitflags::bitflags! {
    impl ControlEvents: u32 {
        /// A touch began on the control.
        const TOUCH_DOWN = 1;
        /// It moved inside.
        const TOUCH_DRAG_INSIDE = 1 << 1;
        /// It moved outside.
        const TOUCH_DRAG_OUTSIDE = 1 << 2;
        /// It came back in.
        const TOUCH_DRAG_ENTER = 1 << 3;
        /// It left.
        const TOUCH_DRAG_EXIT = 1 << 4;
        /// It ended inside: a press.
        const TOUCH_UP_INSIDE = 1 << 5;
        /// It ended outside.
        const TOUCH_UP_OUTSIDE = 1 << 6;
        /// The system cancelled it.
        const TOUCH_CANCEL = 1 << 7;
        /// The control's value changed.
        const VALUE_CHANGED = 1 << 8;
    }
}

impl ControlEvents {
    /// No event, which is what a menu item or a timeline sends.
    pub const NONE: Self = Self::empty();
}

impl fmt::Debug for ControlEvents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ControlEvents(")?;
        bitflags::parser::to_writer(self, &mut *f)?;
        f.write_str(")")
    }
}
