//! Setting animated properties. Each is set when cocos2d-x's actions would set it, and is left alone
//! otherwise, so that code may change it in between.

use super::mover::Mover;
use super::segment::{Motion, Numbers, Segment, Shape};
use super::source::Source;
use crate::ccb::layout::Frame;
use crate::ccb::{Easing, Keyframe};
use crate::{Node, Object, ObjectExt, Retained, Weak};
use rc_ccbi::scene::Animations;
use std::cell::Cell;
use std::mem::ManuallyDrop;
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
    /// The node that `channel` animates, if it is alive.
    fn node(&self, channel: usize) -> Option<Retained<Object>>;
}

/// The animated properties of one loaded file. It has no `RefCell`, because a host may call back.
pub(super) struct Player<M: Mover> {
    mover: M,
    data: Arc<Animations>,
    root: Weak<M::Node>,
    /// One for each of `data.channels`, with what every tick reads.
    channels: Vec<Channel<M::Node>>,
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
    /// How many keyframes were behind it when it entered `segment`.
    passed: Cell<u32>,
    segment: Cell<Segment>,
}

const ALWAYS: f32 = f32::NEG_INFINITY;
const FOREVER: f32 = f32::INFINITY;

impl<M: Mover> Player<M> {
    /// `root`, and the argument of each closure, is an index into the scene's nodes. Returns `None`
    /// if any of the nodes is not of the mover's class.
    pub(super) fn boxed<'a>(
        mover: M,
        data: &Arc<Animations>,
        root: usize,
        node_at: impl Fn(usize) -> &'a Object,
        frame_of: impl Fn(usize) -> Frame,
    ) -> Option<Box<dyn Play>> {
        let weak = |node: usize| node_at(node).downcast().map(M::Node::weak);
        let each = data.channels.iter().map(|channel| {
            let source = Source::new(channel, frame_of(channel.node));
            let base = source.numbers(None).map(|(_, numbers)| numbers);
            let segment = Cell::new(Segment::still([ALWAYS, FOREVER], Motion::Waits, base));
            let node = weak(channel.node)?;
            Some((Channel { node, cleanups: Cell::new(0), passed: Cell::new(0), segment }, source))
        });
        let (channels, sources) = each.collect::<Option<_>>()?;
        Some(Box::new(Self {
            mover,
            data: data.clone(),
            root: weak(root)?,
            channels,
            sources,
            timeline: Cell::new(0),
            time: Cell::new(0.0),
        }))
    }

    fn keyframes(&self, channel: usize) -> &[Keyframe] {
        let tracks = &self.data.scores[self.timeline.get()].tracks;
        let track = self.sources[channel].track.get().and_then(|track| tracks.get(track));
        track.map_or(&[], |(_, track)| &track.keyframes)
    }

    /// Moves a channel to the segment that `time` is in, and sets its value.
    #[inline(never)]
    fn enter(&self, channel: usize, time: f32, root: &Root<'_, M>) {
        let Some(node) = self.node_to_move(&self.channels[channel], root) else { return };
        let (keys, source) = (self.keyframes(channel), &self.sources[channel]);
        // Unless time has jumped, the next keyframe has been passed, and no other.
        let guess = self.channels[channel].passed.get() as usize + 1;
        let passed = match keys.get(guess - 1..guess + 1) {
            Some([last, next]) if last.time <= time && time < next.time => guess,
            _ => keys.partition_point(|key| key.time <= time),
        };
        self.channels[channel].passed.set(passed as u32);
        let (last, next) = (keys[..passed].last(), keys.get(passed));
        if let (Some(last), Some(next)) = (last, next)
            && let Some((shape, from)) = source.numbers(Some(&last.value))
            && let Some((_, to)) = source.numbers(Some(&next.value))
        {
            let (times, is_usual) = ([last.time, next.time], source.is_usual(shape));
            let segment = Segment::moving(times, [from, to], last.easing, shape, is_usual);
            self.channels[channel].segment.set(segment);
            self.set(channel, &node, shape, is_usual, segment.at(time));
        } else {
            let times = [last.map_or(ALWAYS, |it| it.time), next.map_or(FOREVER, |it| it.time)];
            self.hold(channel, &node, passed.saturating_sub(1), times);
        }
    }

    /// Sets the value of one keyframe, unless the channel is holding it already.
    fn hold(&self, channel: usize, node: &M::Node, index: usize, times: [f32; 2]) {
        let source = &self.sources[channel];
        let key = self.keyframes(channel).get(index).map(|key| &key.value);
        let (numbers, motion) = (source.numbers(key), Motion::Holds(index as u32));
        let segment = Segment::still(times, motion, numbers.map(|(_, numbers)| numbers));
        if self.channels[channel].segment.replace(segment).motion == motion {
            return;
        }
        if let Some((shape, numbers)) = numbers {
            self.set(channel, node, shape, source.is_usual(shape), numbers);
        } else if let Some(value) = source.stepped(key) {
            self.mover.set(node, &self.data.channels[channel].property, &value);
        }
    }

    /// The segment that takes a channel from its present value to its first frame.
    fn tween(&self, channel: usize, node: &M::Node, seconds: f32) -> Segment {
        let (source, first) = (&self.sources[channel], self.keyframes(channel).first());
        let Some((shape, to)) = source.numbers(first.map(|key| &key.value)) else {
            return Segment::still([ALWAYS, 0.0], Motion::Waits, None);
        };
        let present = self.mover.get(node, &self.data.channels[channel].property);
        let from = match present.as_ref().and_then(Shape::of) {
            Some((present, from)) if present == shape => from,
            _ => self.channels[channel].segment.get().last_set(self.time.get()),
        };
        Segment::moving([-seconds, 0.0], [from, to], Easing::Linear, shape, source.is_usual(shape))
    }

    /// The node, if its track goes on. Like a timer, a track waits while its node is paused or
    /// out of the tree, and ends when the node is cleaned up.
    #[inline(always)]
    fn node_to_move(
        &self,
        channel: &Channel<M::Node>,
        root: &Root<'_, M>,
    ) -> Option<Retained<M::Node>> {
        channel.node.upgrade().filter(|node| match M::in_tree(node) {
            Some(node) if node.cleanups() != channel.cleanups.get() => false,
            Some(node) if root.is_running => node.is_running() & !node.is_paused(),
            _ => self.is_within(root.node, node.as_object()),
        })
    }

    #[cold]
    fn is_within(&self, root: &M::Node, node: &Object) -> bool {
        node.is_same(root.as_object()) || self.mover.is_below(root, node)
    }

    /// The usual property is named by a constant, so that a host which is inlined compares no strings.
    #[inline(always)]
    fn set(&self, channel: usize, node: &M::Node, shape: Shape, is_usual: bool, numbers: Numbers) {
        macro_rules! set {
            ($shape:expr) => {{
                // It owns nothing, and the compiler would still call its destructor.
                let value = ManuallyDrop::new($shape.value(numbers));
                self.mover.set(node, $shape.usual_property(), &value);
            }};
        }
        match shape {
            _ if !is_usual => self.set_unusual(channel, node, shape, numbers),
            Shape::Position(unit) => set!(Shape::Position(unit)),
            Shape::Scale => set!(Shape::Scale),
            Shape::Angle => set!(Shape::Angle),
            Shape::Byte => set!(Shape::Byte),
            Shape::Color => set!(Shape::Color),
            Shape::Skew => set!(Shape::Skew),
        }
    }

    #[cold]
    fn set_unusual(&self, channel: usize, node: &M::Node, shape: Shape, [x, y, z]: Numbers) {
        self.mover.set(node, &self.data.channels[channel].property, &shape.value([x, y, z]));
    }
}

struct Root<'a, M: Mover> {
    node: &'a M::Node,
    is_running: bool,
}

impl<M: Mover> Play for Player<M> {
    fn start(&self, timeline: usize, tween: f32) {
        self.timeline.set(timeline);
        let mut tracks = self.data.scores[timeline].tracks.iter().enumerate().peekable();
        for (index, (channel, source)) in self.channels.iter().zip(&self.sources).enumerate() {
            let track = tracks.next_if(|(_, (own, _))| *own == index);
            source.track.set(track.map(|(track, _)| track));
            let Some(node) = channel.node.upgrade() else { continue };
            channel.cleanups.set(M::in_tree(&node).map_or(0, Node::count_cleanups));
            channel.passed.set(0);
            if tween > 0.0 {
                channel.segment.set(self.tween(index, &node, tween));
            } else {
                channel.segment.set(Segment::still([ALWAYS, FOREVER], Motion::Waits, None));
                let end = self.keyframes(index).first().map_or(FOREVER, |key| key.time);
                self.hold(index, &node, 0, [ALWAYS, end]);
            }
        }
        self.time.set(-tween);
    }

    fn show(&self, time: f32) {
        let Some(root) = self.root.upgrade() else { return };
        let is_running = M::in_tree(&root).is_some_and(Node::is_running);
        let root = Root { node: &*root, is_running };
        self.time.set(time);
        for (index, channel) in self.channels.iter().enumerate() {
            let segment = channel.segment.get();
            if !segment.contains(time) {
                self.enter(index, time, &root);
            } else if let Motion::Moves(shape, is_usual) = segment.motion {
                let part = segment.part_done(time);
                if let Some(node) = self.node_to_move(channel, &root) {
                    // Read again, so that its numbers need not be saved across the calls above.
                    self.set(index, &node, shape, is_usual, channel.segment.get().after(part));
                }
            }
        }
    }

    fn has(&self, node: &Object) -> bool {
        self.root.upgrade().is_some_and(|root| self.is_within(&root, node))
    }

    fn node(&self, channel: usize) -> Option<Retained<Object>> {
        self.channels.get(channel)?.node.upgrade().map(Retained::into_object)
    }
}
