//! Setting the animated properties of one loaded file's nodes.

use super::property::AnimatedProperty;
use crate::ccb::layout::Units;
use crate::ccb::{Keyframe, Value};
use crate::scene::RunningAction;
use crate::{Node, Object, ObjectExt, Retained, Weak};
use rc_ccbi::scene::Animations;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// What playing needs of a [`Host`](crate::ccb::Host), whatever the class of its nodes.
pub(in crate::ccb) trait AnyHost {
    fn set(&self, node: &Object, name: &str, value: &Value);
    fn get(&self, node: &Object, name: &str) -> Option<Value>;
    fn has_below(&self, root: &Object, node: &Object) -> bool;
}

/// What a load knows of one of its nodes.
pub(in crate::ccb) struct LoadedNode<'a> {
    pub(in crate::ccb) object: &'a Object,
    pub(in crate::ccb) units: Units,
    /// See [`AnimatedNode::is_shared`].
    pub(in crate::ccb) is_shared: bool,
}

/// It has no `RefCell`, because a setter may call back.
pub(in crate::ccb) struct TrackPlayer {
    host: Rc<dyn AnyHost>,
    data: Arc<Animations>,
    /// The file's root, and then each other node that has a channel.
    pub(super) nodes: Vec<AnimatedNode>,
    /// One for each of `data.channels`.
    channels: Vec<AnimatedProperty>,
    timeline: Cell<usize>,
    /// The time that was last shown.
    time: Cell<f64>,
}

pub(super) struct AnimatedNode {
    pub(super) object: Weak<Object>,
    channels: Range<usize>,
    /// Whether another file's timelines play on it too, as on a sub-file's root that is animated.
    pub(super) is_shared: bool,
    /// How far its tracks are behind the timeline, from being paused. It is negative if they have
    /// gone on while the timeline has not.
    pub(super) lag: Cell<f64>,
    /// The action that stands for its keyframes. If that is stopped, so are they.
    pub(super) action: Cell<Option<RunningAction>>,
}

impl AnimatedNode {
    #[inline]
    pub(super) fn in_tree(&self) -> Option<Retained<Node>> {
        self.object.upgrade()?.try_cast().ok()
    }

    pub(super) fn has_action(&self) -> bool {
        self.action.get().is_some_and(|action| action.is_running())
    }

    /// Whether ticks reach its action.
    #[inline]
    pub(super) fn is_playing(&self) -> bool {
        self.has_action() && self.in_tree().is_some_and(|it| it.is_running() && !it.is_paused())
    }

    /// Whether `stop_all_actions` or a cleanup has ended its keyframes.
    pub(super) fn was_stopped(&self) -> bool {
        self.action.get().is_some_and(|action| !action.is_running())
    }

    /// Ends its action, in a way that does not count as [being stopped](Self::was_stopped).
    pub(super) fn end_action(&self) {
        if self.has_action()
            && let Some(action) = self.action.take()
        {
            action.stop();
        }
    }
}

impl TrackPlayer {
    /// `root`, and the argument of `loaded`, are indices into the scene's nodes.
    pub(in crate::ccb) fn new<'a>(
        host: Rc<dyn AnyHost>,
        data: &Arc<Animations>,
        root: usize,
        loaded: impl Fn(usize) -> LoadedNode<'a>,
    ) -> Self {
        let animated = |node: usize, channels: Range<usize>| {
            let LoadedNode { object, is_shared, .. } = loaded(node);
            let (lag, action) = (Cell::new(0.0), Cell::new(None));
            AnimatedNode { object: object.weak(), channels, is_shared, lag, action }
        };
        let (mut nodes, mut start) = (vec![animated(root, 0..0)], 0);
        for own in data.channels.chunk_by(|a, b| a.node == b.node) {
            let channels = start..start + own.len();
            start = channels.end;
            match own[0].node {
                node if node == root => nodes[0].channels = channels,
                node => nodes.push(animated(node, channels)),
            }
        }
        let channels = data.channels.iter();
        let channels =
            channels.map(|it| AnimatedProperty::new(it.base.clone(), loaded(it.node).units));
        let (timeline, time) = (Cell::new(0), Cell::new(0.0));
        Self { host, data: data.clone(), nodes, channels: channels.collect(), timeline, time }
    }

    pub(super) fn root(&self) -> &AnimatedNode {
        &self.nodes[0]
    }

    /// The node that `channel` animates, if it is alive.
    pub(super) fn node_of(&self, channel: usize) -> Option<Retained<Object>> {
        let at = self.nodes.partition_point(|node| node.channels.end <= channel);
        self.nodes.get(at)?.object.upgrade()
    }

    /// Whether `node` is the file's root, or is still below it.
    pub(super) fn has(&self, node: &Object) -> bool {
        let root = self.root().object.upgrade();
        root.is_some_and(|root| node.is_same(&root) || self.host.has_below(&root, node))
    }

    /// Where the tracks of `node` are.
    pub(super) fn time_of(&self, node: &AnimatedNode) -> f64 {
        self.time.get() - node.lag.get()
    }

    /// Each animated property of `node`, with its name.
    fn channels_of(&self, node: &AnimatedNode) -> impl Iterator<Item = (&AnimatedProperty, &str)> {
        let names = self.data.channels[node.channels.clone()].iter().map(|it| &*it.property);
        self.channels[node.channels.clone()].iter().zip(names)
    }

    fn keyframes(&self, channel: &AnimatedProperty) -> &[Keyframe] {
        let tracks = &self.data.scores[self.timeline.get()].tracks;
        let track = channel.track.get().and_then(|track| tracks.get(track as usize));
        track.map_or(&[], |(_, track)| &track.keyframes)
    }

    /// Makes `timeline` the one whose tracks are played, and sets nothing.
    pub(super) fn select(&self, timeline: usize) {
        self.timeline.set(timeline);
        self.channels.iter().for_each(|channel| channel.track.set(None));
        for (track, (channel, _)) in (0..).zip(&self.data.scores[timeline].tracks) {
            self.channels[*channel].track.set(Some(track));
        }
    }

    pub(super) fn has_tracks(&self, node: &AnimatedNode) -> bool {
        self.channels[node.channels.clone()].iter().any(|channel| channel.track.get().is_some())
    }

    /// Sets the first frame. With a `tween`, the values get there from where they are, over that many
    /// seconds before time 0.
    pub(super) fn start(&self, tween: f32) {
        let last_time = self.time.replace(f64::from(-tween));
        for node in &self.nodes {
            let last_time = (last_time - node.lag.take()) as f32;
            let Some(object) = node.object.upgrade() else { continue };
            for (channel, name) in self.channels_of(node) {
                if tween > 0.0 {
                    let present = self.host.get(&object, name);
                    channel.start_tween(
                        self.keyframes(channel),
                        tween,
                        present.as_ref(),
                        last_time,
                    );
                } else if let Some(value) = channel.start(self.keyframes(channel)) {
                    self.host.set(&object, name, &value);
                }
            }
        }
    }

    /// Plays on to `time`. A node that is paused falls behind.
    pub(super) fn play_to(&self, time: f64) {
        let step = time - self.time.replace(time);
        self.for_each_present(|node, object| {
            if is_paused(object) {
                node.lag.update(|lag| lag + step);
            } else {
                self.show(node, object);
            }
        });
    }

    /// Puts every node at `time`.
    pub(super) fn seek(&self, time: f64) {
        self.time.set(time);
        self.nodes.iter().for_each(|node| node.lag.set(0.0));
        self.for_each_present(|node, object| self.show(node, object));
    }

    /// Passes over the nodes whose keyframes were stopped, and those that are out of the tree.
    pub(super) fn for_each_present(&self, visit: impl Fn(&AnimatedNode, &Object)) {
        let is_running = self.root().in_tree().is_some_and(|root| root.is_running());
        for node in self.nodes.iter().filter(|node| !node.was_stopped()) {
            let Some(object) = node.object.upgrade() else { continue };
            let is_present = match object.downcast::<Node>() {
                Some(node) if is_running => node.is_running(),
                _ => self.has(&object),
            };
            if is_present {
                visit(node, &object);
            }
        }
    }

    /// Sets the values that the tracks of `node` have reached.
    #[inline]
    pub(super) fn show(&self, node: &AnimatedNode, object: &Object) {
        let time = self.time_of(node) as f32;
        for (channel, name) in self.channels_of(node) {
            let set = |value: &Value| self.host.set(object, name, value);
            channel.show(time, || self.keyframes(channel), set);
        }
    }
}

/// A node that is not running counts as playing, so that a manager's own `tick` moves it.
pub(super) fn is_paused(object: &Object) -> bool {
    object.downcast::<Node>().is_some_and(|node| node.is_running() && node.is_paused())
}

/// An animated node may outlive the file's root.
impl Drop for TrackPlayer {
    fn drop(&mut self) {
        self.nodes.iter().for_each(AnimatedNode::end_action);
    }
}
