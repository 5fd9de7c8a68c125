//! Playing CocosBuilder timelines, against a loop that is written for the one scene.

use super::{A_TENTH, Row};
use crate::timing::{Outcome, compare, scaling};
use rc_core::ccb::format::{self, Document};
use rc_core::ccb::{Easing, KeyValue, Keyframe, Reader, Source, StockNode, Timeline, Track, Value};
use rc_core::prelude::*;
use std::rc::Rc;

const TRACKS: usize = 1000;
const SECONDS: f32 = 4.0;
const FRAME: f32 = 1.0 / 64.0;
const PROPERTIES: [&str; 4] = ["position", "rotation", "scale", "opacity"];

pub fn rows() -> Vec<Row> {
    const LINEAR: &[Easing] = &[Easing::Linear];
    const MIXED: &[Easing] = &[Easing::Linear, Easing::CubicOut(2.0), Easing::BounceOut];
    let peer = "a loop over the same keyframes";
    vec![
        Row::new("Tick 1000 linear tracks, one to a node", peer, || play(1, LINEAR)),
        Row::new("Tick 1000 eased tracks, four to a node", peer, || play(4, MIXED)),
        Row::new("Tick the timelines of 100 included files", A_TENTH, || scaling(100, includes)),
    ]
}

struct Key {
    time: f32,
    easing: Easing,
    value: [f32; 2],
}

/// Nine keyframes for each track, about half a second apart.
fn keys(easings: &[Easing]) -> Vec<Vec<Key>> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut key = |at: u8| Key {
        time: f32::from(at) / 2.0 + if at.is_multiple_of(8) { 0.0 } else { random.f32() / 4.0 },
        easing: easings[random.usize(..easings.len())],
        value: [random.u8(..).into(), random.u8(..).into()],
    };
    (0..TRACKS).map(|_| (0..9).map(&mut key).collect()).collect()
}

fn running_scene(files: Vec<(&str, Document)>) -> Retained<Node> {
    let files = files.into_iter().map(|(path, it)| (path, it.write().expect("a valid file")));
    let reader = Reader::new(Source::bytes(files));
    let scene = autoreleasepool(|pool| reader.load(pool, "scene.ccbi").map(Node::retain));
    scene.inspect(|scene| scene.enter()).expect("a valid file")
}

fn looping(root: format::Node) -> Document {
    let timeline = Timeline { chained: Some(0), ..Timeline::new(0, "Loop", SECONDS) };
    Document { timelines: vec![timeline], autoplay: Some(0), ..Document::new(root) }
}

fn track(at: usize, keys: &[Key]) -> Track {
    let keyframe = |&Key { time, easing, value: [x, y] }: &Key| {
        let value = match at % 4 {
            0 => KeyValue::Position(x, y),
            1 => KeyValue::Degrees(x),
            2 => KeyValue::ScaleLock(x, y),
            _ => KeyValue::Byte(x as u8),
        };
        Keyframe { time, easing, value }
    };
    let keyframes = keys.iter().map(keyframe).collect();
    Track { timeline: 0, property: PROPERTIES[at % 4].into(), keyframes }
}

#[derive(Default)]
struct PeerNode {
    position: Cell<(f32, f32)>,
    rotation: Cell<f32>,
    scale: Cell<(f32, f32)>,
    opacity: Cell<u8>,
}

struct PeerTrack {
    node: Rc<PeerNode>,
    property: u8,
    keys: Vec<Key>,
    /// The keyframe that was passed last.
    cursor: usize,
}

impl PeerTrack {
    fn show(&mut self, time: f32) {
        while self.keys[self.cursor + 1].time <= time {
            self.cursor += 1;
        }
        let (from, to) = (&self.keys[self.cursor], &self.keys[self.cursor + 1]);
        let t = (time - from.time) / (to.time - from.time);
        let part = match from.easing {
            Easing::CubicOut(rate) => t.powf(rate.recip()),
            Easing::BounceOut => match t * 2.75 {
                t @ ..1.0 => t * t,
                t @ ..2.0 => 0.75 + (t - 1.5) * (t - 1.5),
                t @ ..2.5 => 0.9375 + (t - 2.25) * (t - 2.25),
                t => 0.984375 + (t - 2.625) * (t - 2.625),
            },
            _ => t,
        };
        let [x, y] = [0, 1].map(|at| from.value[at] + (to.value[at] - from.value[at]) * part);
        match self.property {
            0 => self.node.position.set((x, y)),
            1 => self.node.rotation.set(x),
            2 => self.node.scale.set((x, y)),
            _ => self.node.opacity.set(x as u8),
        }
    }
}

fn play(to_a_node: usize, easings: &[Easing]) -> Outcome {
    let keys = keys(easings);
    let sprite = |first: usize| {
        let tracks = (first..first + to_a_node).map(|at| track(at, &keys[at])).collect();
        format::Node { tracks, ..format::Node::new("CCSprite") }
    };
    let root =
        format::Node::new("CCNode").with_children((0..TRACKS).step_by(to_a_node).map(sprite));
    let scene = running_scene(vec![("scene.ccbi", looping(root))]);
    // The checksum is the values of the last four tracks.
    let last = [0, 1, 2, 3].map(|at| (TRACKS - 4 + at) / to_a_node);
    let checksum = |values: [f32; 4]| values.map(|it| u64::from(it.to_bits())).iter().sum();
    let ours = last.map(|at| scene.children().get(at).and_then(|it| it.try_cast().ok()));
    let [a, b, c, d]: [Retained<StockNode>; 4] = ours.map(|node| node.expect("a sprite"));
    let ours = || {
        scene.tick(FRAME);
        checksum([a.position().y, b.rotation(), c.scale().x, d.opacity().into()])
    };

    let nodes: Vec<Rc<PeerNode>> = (0..TRACKS / to_a_node).map(|_| Rc::default()).collect();
    let peer_track = |(at, keys): (usize, Vec<Key>)| PeerTrack {
        node: nodes[at / to_a_node].clone(),
        property: (at % 4) as u8,
        keys,
        cursor: 0,
    };
    let mut tracks: Vec<PeerTrack> = keys.into_iter().enumerate().map(peer_track).collect();
    let ([a, b, c, d], mut time) = (last.map(|at| &nodes[at]), 0.0);
    let peer = || {
        time += FRAME;
        if time >= SECONDS {
            time -= SECONDS;
            tracks.iter_mut().for_each(|track| track.cursor = 0);
        }
        tracks.iter_mut().for_each(|track| track.show(time));
        checksum([a.position.get().1, b.rotation.get(), c.scale.get().0, d.opacity.get().into()])
    };
    compare(TRACKS, ours, peer)
}

fn includes(size: usize) -> impl FnMut() -> u64 {
    let include =
        format::Node::new("CCBFile").with_property("ccbFile", Value::CcbFile("inner.ccbi".into()));
    let outer = Document::new(format::Node::new("CCNode").with_children(vec![include; size]));
    let inner = looping(format::Node::new("CCNode"));
    let scene = running_scene(vec![("scene.ccbi", outer), ("inner.ccbi", inner)]);
    let last = scene.children().last().and_then(|node| node.try_cast::<StockNode>().ok());
    let clock = last.expect("a sub-file").animations();
    move || {
        scene.tick(FRAME);
        clock.time().to_bits().into()
    }
}
