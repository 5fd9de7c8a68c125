//! Setting animated properties. Each is set when cocos2d-x's actions would set it, and is left alone
//! otherwise, so that code may change it in between.

use super::segment::{Motion, Numbers, Segment, Shape};
use crate::ccb::layout::Frame;
use crate::ccb::{Easing, Host, KeyValue, Keyframe, PositionUnit, ScaleUnit, Value};
use crate::{Node, Object, ObjectExt, Retained, Weak};
use rc_ccbi::scene::Animations;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// A [`Player`], whatever its host.
pub(super) trait Play {
    /// Sets the first frame of a timeline. With a `tween`, the values get there from where they
    /// are, over that many seconds before time 0.
    fn start(&self, timeline: usize, tween: f32);
    /// Sets the values of `time`.
    fn show(&self, time: f32);
    /// Whether `node` is the file's root, or is still below it.
    fn has(&self, node: &Object) -> bool;
}

/// The animated properties of one loaded file. It has no `RefCell`, because a host may call back.
pub(super) struct Player<H: Host> {
    host: Rc<H>,
    data: Arc<Animations>,
    root: Weak<H::Node>,
    /// One for each of `data.channels`, with what every tick reads.
    channels: Vec<Channel<H::Node>>,
    /// One for each of `data.channels`, with what is read when a keyframe is passed.
    sources: Vec<Source>,
    timeline: Cell<usize>,
    /// The time that was last shown.
    time: Cell<f32>,
}

struct Channel<N> {
    node: Weak<N>,
    /// The node's count of cleanups when the timeline started. One more ends the track.
    cleanups: Cell<u32>,
    segment: Cell<Segment>,
}

struct Source {
    frame: Frame,
    /// An index into the timeline's tracks, unless it has none for this channel.
    track: Cell<Option<usize>>,
}

const ALWAYS: f32 = f32::NEG_INFINITY;
const FOREVER: f32 = f32::INFINITY;

impl<H: Host> Player<H> {
    /// `root` and the argument of `frame_of` are indices into `nodes`.
    pub(super) fn new(
        host: &Rc<H>,
        data: &Arc<Animations>,
        nodes: &[Retained<H::Node>],
        root: usize,
        frame_of: impl Fn(usize) -> Frame,
    ) -> Self {
        let each = data.channels.iter().map(|channel| {
            let frame = frame_of(channel.node);
            let base = channel.base.clone().map(|base| frame.resolve(base));
            let segment = Cell::new(Segment::still(ALWAYS, FOREVER, Motion::Waits, base.as_ref()));
            let node = nodes[channel.node].weak();
            (
                Channel { node, cleanups: Cell::new(0), segment },
                Source { frame, track: None.into() },
            )
        });
        let (channels, sources) = each.unzip();
        Self {
            host: host.clone(),
            data: data.clone(),
            root: nodes[root].weak(),
            channels,
            sources,
            timeline: Cell::new(0),
            time: Cell::new(0.0),
        }
    }

    fn keyframes(&self, channel: usize) -> &[Keyframe] {
        let tracks = &self.data.scores[self.timeline.get()].tracks;
        let track = self.sources[channel].track.get().and_then(|track| tracks.get(track));
        track.map_or(&[], |(_, track)| &track.keyframes)
    }

    /// The value of a keyframe, in points. For a channel that has none, the base value.
    #[inline]
    fn value(&self, channel: usize, key: Option<&Keyframe>) -> Option<Value> {
        let base = &self.data.channels[channel].base;
        let value = match (key.map(|key| &key.value), base) {
            (None, base) => base.clone()?,
            (Some(&KeyValue::Position(x, y)), &Some(Value::Position(.., unit))) => {
                Value::Position(x, y, unit)
            }
            (Some(&KeyValue::ScaleLock(x, y)), &Some(Value::ScaleLock(.., unit))) => {
                Value::ScaleLock(x, y, unit)
            }
            (Some(&KeyValue::Position(x, y)), _) => Value::Position(x, y, PositionUnit::BottomLeft),
            (Some(&KeyValue::ScaleLock(x, y)), _) => Value::ScaleLock(x, y, ScaleUnit::Absolute),
            (Some(&KeyValue::Degrees(angle)), _) => Value::Degrees(angle),
            (Some(&KeyValue::Check(flag)), _) => Value::Check(flag),
            (Some(&KeyValue::Byte(byte)), _) => Value::Byte(byte),
            (Some(&KeyValue::Color3(color)), _) => Value::Color3(color),
            (Some(&KeyValue::FloatXy(x, y)), _) => Value::FloatXy(x, y),
            (Some(KeyValue::SpriteFrame(sheet, frame)), _) => {
                Value::SpriteFrame(sheet.clone(), frame.clone())
            }
        };
        Some(self.sources[channel].frame.resolve(value))
    }

    fn numbers(&self, channel: usize, key: Option<&Keyframe>) -> Option<(Shape, Numbers)> {
        Shape::of(&self.value(channel, key)?)
    }

    /// Moves a channel to the segment that `time` is in, and sets its value.
    #[inline(never)]
    fn enter(&self, channel: usize, node: &H::Node, time: f32) {
        let keys = self.keyframes(channel);
        let passed = keys.partition_point(|key| key.time <= time);
        let (last, next) = (keys[..passed].last(), keys.get(passed));
        if let (Some(last), Some(next)) = (last, next)
            && let Some((shape, from)) = self.numbers(channel, Some(last))
            && let Some((_, to)) = self.numbers(channel, Some(next))
        {
            let (times, property) = ([last.time, next.time], &self.data.channels[channel].property);
            let segment = Segment::moving(times, [from, to], last.easing, shape, property);
            self.channels[channel].segment.set(segment);
            self.set(channel, node, &shape.value(segment.at(time)));
        } else {
            let (start, end) =
                (last.map_or(ALWAYS, |it| it.time), next.map_or(FOREVER, |it| it.time));
            self.hold(channel, node, passed.saturating_sub(1), [start, end]);
        }
    }

    /// Sets the value of one keyframe, unless the channel is holding it already.
    fn hold(&self, channel: usize, node: &H::Node, key: usize, [start, end]: [f32; 2]) {
        let (value, motion) =
            (self.value(channel, self.keyframes(channel).get(key)), Motion::Holds(key as u32));
        let segment = Segment::still(start, end, motion, value.as_ref());
        if self.channels[channel].segment.replace(segment).motion != motion
            && let Some(value) = value
        {
            self.set(channel, node, &value);
        }
    }

    fn set(&self, channel: usize, node: &H::Node, value: &Value) {
        self.host.set_property(node, &self.data.channels[channel].property, value);
    }

    /// The segment that takes a channel from its present value to its first frame.
    fn tween(&self, channel: usize, node: &H::Node, seconds: f32) -> Segment {
        let Some((shape, to)) = self.numbers(channel, self.keyframes(channel).first()) else {
            return Segment::still(ALWAYS, 0.0, Motion::Waits, None);
        };
        let property = &self.data.channels[channel].property;
        let from = match self.host.property(node, property).as_ref().and_then(Shape::of) {
            Some((present, from)) if present == shape => from,
            _ => self.channels[channel].segment.get().last_set(self.time.get()),
        };
        Segment::moving([-seconds, 0.0], [from, to], Easing::Linear, shape, property)
    }

    /// Whether a track goes on. Like a timer, it waits while its node is out of the tree, and ends
    /// when the node is cleaned up.
    #[inline(always)]
    fn follows(&self, channel: &Channel<H::Node>, node: &H::Node, root: &Root<'_, H>) -> bool {
        match node.downcast::<Node>() {
            Some(node) if node.cleanups() != channel.cleanups.get() => false,
            Some(node) if root.is_running => node.is_running(),
            _ => node.is_same(root.node.as_object()) || self.host.is_below(root.node, node),
        }
    }

    /// Names the property by a constant, so that a host which is inlined compares no strings.
    #[inline(always)]
    fn set_usual(&self, node: &H::Node, shape: Shape, numbers: Numbers) {
        macro_rules! set {
            ($shape:expr) => {
                self.host.set_property(node, $shape.usual_property(), &$shape.value(numbers))
            };
        }
        match shape {
            Shape::Position(unit) => set!(Shape::Position(unit)),
            Shape::Scale => set!(Shape::Scale),
            Shape::Angle => set!(Shape::Angle),
            Shape::Byte => set!(Shape::Byte),
            Shape::Color => set!(Shape::Color),
            Shape::Skew => set!(Shape::Skew),
        }
    }
}

struct Root<'a, H: Host> {
    node: &'a H::Node,
    is_running: bool,
}

impl<H: Host> Play for Player<H> {
    fn start(&self, timeline: usize, tween: f32) {
        self.timeline.set(timeline);
        let mut tracks = self.data.scores[timeline].tracks.iter().enumerate().peekable();
        for (index, (channel, source)) in self.channels.iter().zip(&self.sources).enumerate() {
            let track = tracks.next_if(|(_, (own, _))| *own == index);
            source.track.set(track.map(|(track, _)| track));
            let Some(node) = channel.node.upgrade() else { continue };
            channel.cleanups.set(node.downcast::<Node>().map_or(0, Node::cleanups));
            if tween > 0.0 {
                channel.segment.set(self.tween(index, &node, tween));
            } else {
                channel.segment.set(Segment::still(ALWAYS, FOREVER, Motion::Waits, None));
                let end = self.keyframes(index).first().map_or(FOREVER, |key| key.time);
                self.hold(index, &node, 0, [ALWAYS, end]);
            }
        }
        self.time.set(-tween);
    }

    fn show(&self, time: f32) {
        let Some(root) = self.root.upgrade() else { return };
        let is_running = root.downcast::<Node>().is_some_and(Node::is_running);
        let root = Root { node: &*root, is_running };
        self.time.set(time);
        for (index, channel) in self.channels.iter().enumerate() {
            let segment = channel.segment.get();
            let motion = match segment.motion {
                _ if !segment.contains(time) => None,
                Motion::Moves(shape, is_usual) => Some((shape, is_usual)),
                Motion::Holds(_) | Motion::Waits => continue,
            };
            let Some(node) = channel.node.upgrade() else { continue };
            if self.follows(channel, &node, &root) {
                match motion {
                    Some((shape, true)) => self.set_usual(&node, shape, segment.at(time)),
                    Some((shape, false)) => self.set(index, &node, &shape.value(segment.at(time))),
                    None => self.enter(index, &node, time),
                }
            }
        }
    }

    fn has(&self, node: &Object) -> bool {
        let (Some(root), Some(node)) = (self.root.upgrade(), node.downcast::<H::Node>()) else {
            return false;
        };
        node.is_same(root.as_object()) || self.host.is_below(&root, node)
    }
}
