//! Where one animated property gets its values.

use super::segment::{Numbers, Shape};
use crate::ccb::layout::Frame;
use crate::ccb::{KeyValue, PositionUnit, ScaleUnit, Value};
use rc_ccbi::scene::Channel;
use std::cell::Cell;

pub(super) struct Source {
    frame: Frame,
    /// Keyframes have no units. They take those of the property's base value.
    units: (PositionUnit, ScaleUnit),
    /// In points.
    base: Option<Value>,
    /// An index into the running timeline's tracks, unless it has none for this property.
    pub(super) track: Cell<Option<usize>>,
    /// The shape whose usual property this is, if there is one.
    usual: Option<Shape>,
}

impl Source {
    pub(super) fn new(channel: &Channel, frame: Frame) -> Self {
        let units = match channel.base {
            Some(Value::Position(.., unit)) => (unit, ScaleUnit::Absolute),
            Some(Value::ScaleLock(.., unit)) => (PositionUnit::BottomLeft, unit),
            _ => (PositionUnit::BottomLeft, ScaleUnit::Absolute),
        };
        let position = Shape::Position(PositionUnit::BottomLeft);
        let shapes = [position, Shape::Scale, Shape::Angle, Shape::Byte, Shape::Color, Shape::Skew];
        Self {
            frame,
            units,
            base: channel.base.clone().map(|base| frame.resolve(base)),
            track: Cell::new(None),
            usual: shapes.into_iter().find(|shape| shape.usual_property() == &*channel.property),
        }
    }

    #[inline]
    pub(super) fn is_usual(&self, shape: Shape) -> bool {
        self.usual == Some(shape)
    }

    /// A keyframe in points, or with none the base value, if that has values in between.
    #[inline(always)]
    pub(super) fn numbers(&self, key: Option<&KeyValue>) -> Option<(Shape, Numbers)> {
        let Some(key) = key else { return Shape::of(self.base.as_ref()?) };
        Some(match *key {
            KeyValue::Position(x, y) => {
                let at = self.frame.position((x, y).into(), self.units.0);
                (Shape::Position(PositionUnit::BottomLeft), [at.x, at.y, 0.0])
            }
            KeyValue::ScaleLock(x, y) => {
                let factor = self.frame.factor(self.units.1);
                (Shape::Scale, [x * factor, y * factor, 0.0])
            }
            KeyValue::Degrees(angle) => (Shape::Angle, [angle, 0.0, 0.0]),
            KeyValue::Byte(byte) => (Shape::Byte, [byte.into(), 0.0, 0.0]),
            KeyValue::Color3([r, g, b]) => (Shape::Color, [r.into(), g.into(), b.into()]),
            KeyValue::FloatXy(x, y) => (Shape::Skew, [x, y, 0.0]),
            KeyValue::Check(_) | KeyValue::SpriteFrame(..) => return None,
        })
    }

    /// A keyframe of a kind that changes all at once, or with none the base value.
    pub(super) fn stepped(&self, key: Option<&KeyValue>) -> Option<Value> {
        match key {
            None => self.base.clone(),
            Some(KeyValue::Check(flag)) => Some(Value::Check(*flag)),
            Some(KeyValue::SpriteFrame(sheet, frame)) => {
                Some(Value::SpriteFrame(sheet.clone(), frame.clone()))
            }
            Some(_) => None,
        }
    }
}
