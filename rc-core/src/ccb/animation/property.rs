//! One animated property of one node. It has a value to set when cocos2d-x's actions would set one,
//! and none otherwise, so that code may change the property in between.

use super::segment::{Activity, Quantity, Segment};
use crate::ccb::layout::Units;
use crate::ccb::{Easing, KeyValue, Keyframe, PositionUnit, ScaleUnit, Value};
use std::cell::Cell;

const ALWAYS: f32 = f32::NEG_INFINITY;
const FOREVER: f32 = f32::INFINITY;

pub(super) struct AnimatedProperty {
    /// The stretch of the track that was last shown.
    segment: Cell<Segment>,
    /// An index into the running timeline's tracks, unless it has none for this property.
    pub(super) track: Cell<Option<u32>>,
    units: Units,
    /// The value in the file. Keyframes have no units, and take this one's.
    base: Option<Value>,
}

impl AnimatedProperty {
    pub(super) fn new(base: Option<Value>, units: Units) -> Self {
        let value = base.clone().map(|base| units.resolve(base));
        let segment = Segment::still([ALWAYS, FOREVER], Activity::Waits, value.as_ref());
        Self { segment: Cell::new(segment), track: Cell::new(None), units, base }
    }

    /// A keyframe's value in points, or with none the base value.
    fn value_of(&self, key: Option<&Keyframe>) -> Option<Value> {
        let Some(key) = key else { return Some(self.units.resolve(self.base.clone()?)) };
        Some(self.units.resolve(match (key.value.clone(), &self.base) {
            (KeyValue::Position(x, y), &Some(Value::Position(.., unit))) => {
                Value::Position(x, y, unit)
            }
            (KeyValue::Position(x, y), _) => Value::Position(x, y, PositionUnit::BottomLeft),
            (KeyValue::ScaleLock(x, y), &Some(Value::ScaleLock(.., unit))) => {
                Value::ScaleLock(x, y, unit)
            }
            (KeyValue::ScaleLock(x, y), _) => Value::ScaleLock(x, y, ScaleUnit::Absolute),
            (KeyValue::Degrees(angle), _) => Value::Degrees(angle),
            (KeyValue::Byte(byte), _) => Value::Byte(byte),
            (KeyValue::Color3(color), _) => Value::Color3(color),
            (KeyValue::FloatXy(x, y), _) => Value::FloatXy(x, y),
            (KeyValue::Check(flag), _) => Value::Check(flag),
            (KeyValue::SpriteFrame(sheet, frame), _) => Value::SpriteFrame(sheet, frame),
        }))
    }

    /// Goes to the start of a track, and gives its first frame.
    pub(super) fn start(&self, keys: &[Keyframe]) -> Option<Value> {
        self.segment.set(Segment::still([ALWAYS, FOREVER], Activity::Waits, None));
        self.hold(keys, 0, [ALWAYS, keys.first().map_or(FOREVER, |key| key.time)])
    }

    /// Sets out for the first frame of a track, to get there in `seconds`, at time 0. It starts from
    /// the `present` value, or else from where the last track was at `last_time`.
    pub(super) fn start_tween(
        &self,
        keys: &[Keyframe],
        seconds: f32,
        present: Option<&Value>,
        last_time: f32,
    ) {
        let Some((quantity, to)) = self.value_of(keys.first()).as_ref().and_then(Quantity::of)
        else {
            return self.segment.set(Segment::still([ALWAYS, 0.0], Activity::Waits, None));
        };
        let from = match present.and_then(Quantity::of) {
            Some((present, from)) if present == quantity => from,
            _ => self.segment.get().last_set(last_time),
        };
        self.segment.set(Segment::moving([-seconds, 0.0], [from, to], Easing::Linear, quantity));
    }

    /// Calls `set` if there is a value to set at `time`. It reads the track only when a keyframe has
    /// been passed.
    #[inline(always)]
    pub(super) fn show<'a>(
        &self,
        time: f32,
        keys: impl FnOnce() -> &'a [Keyframe],
        set: impl FnOnce(&Value),
    ) {
        let segment = self.segment.get();
        if !segment.contains(time) {
            if let Some(value) = self.change_segment(keys(), time) {
                set(&value);
            }
        } else if let Activity::Moves(quantity) = segment.motion {
            set(&quantity.value(segment.at(time)));
        }
    }

    #[cold]
    fn change_segment(&self, keys: &[Keyframe], time: f32) -> Option<Value> {
        let passed = keys.partition_point(|key| key.time <= time);
        let (last, next) = (keys[..passed].last(), keys.get(passed));
        let numbers = |key: &Keyframe| Quantity::of(&self.value_of(Some(key))?);
        let times = [last.map_or(ALWAYS, |it| it.time), next.map_or(FOREVER, |it| it.time)];
        if let Some(last) = last
            && let Some((quantity, from)) = numbers(last)
            && let Some((_, to)) = next.and_then(numbers)
        {
            let segment = Segment::moving(times, [from, to], last.easing, quantity);
            self.segment.set(segment);
            Some(quantity.value(segment.at(time)))
        } else {
            self.hold(keys, passed.saturating_sub(1), times)
        }
    }

    /// Stays at one keyframe. Gives its value, unless the channel was there already.
    fn hold(&self, keys: &[Keyframe], index: usize, times: [f32; 2]) -> Option<Value> {
        let (value, motion) = (self.value_of(keys.get(index)), Activity::Holds(index as u32));
        let before = self.segment.replace(Segment::still(times, motion, value.as_ref()));
        value.filter(|_| before.motion != motion)
    }
}
