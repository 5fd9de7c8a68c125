//! A file's timelines, arranged so that playing them needs no search.

use crate::{Document, Node, Text, Timeline, Track, Value};
use std::collections::{BTreeMap, HashMap};

/// The timelines of one [`Instance`](super::Instance).
#[derive(Clone, Debug, Default)]
pub struct Animations {
    /// With their callbacks and sounds in order of time.
    pub timelines: Vec<Timeline>,
    /// One for each of `timelines`.
    pub scores: Vec<Score>,
    /// The index of the timeline that starts on load.
    pub autoplay: Option<usize>,
    /// Each property that any timeline animates. Those of one node are together.
    pub channels: Vec<Channel>,
    /// The index of the first timeline with each id.
    indices: HashMap<u32, usize>,
}

/// What one timeline plays.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// The index of the timeline that plays next.
    pub chained: Option<usize>,
    /// In order of channel, each with the index of its channel. None is empty.
    pub tracks: Vec<(usize, Track)>,
    /// The time of its last keyframe of any kind, which may be past its end.
    pub last_key: f32,
}

/// One animated property of one node.
#[derive(Clone, Debug)]
pub struct Channel {
    /// An index into the scene's nodes.
    pub node: usize,
    /// The property's name.
    pub property: Text,
    /// Its value in a timeline that has no keyframes for it. Keyframes have the same unit.
    pub base: Option<Value>,
}

impl Animations {
    pub(super) fn of(document: &Document) -> Self {
        let mut this = Self { timelines: document.timelines.clone(), ..Self::default() };
        for (index, timeline) in this.timelines.iter_mut().enumerate() {
            timeline.callbacks.sort_by(|a, b| a.time.total_cmp(&b.time));
            timeline.sounds.sort_by(|a, b| a.time.total_cmp(&b.time));
            this.indices.entry(timeline.id).or_insert(index);
        }
        let score = |timeline: &Timeline| {
            let callbacks = timeline.callbacks.iter().map(|key| key.time);
            let times = callbacks.chain(timeline.sounds.iter().map(|key| key.time));
            Score {
                chained: timeline.chained.and_then(|id| this.index_of(id)),
                tracks: Vec::new(),
                last_key: times.fold(0.0, f32::max),
            }
        };
        this.scores = this.timelines.iter().map(score).collect();
        this.autoplay = document.autoplay.and_then(|id| this.index_of(id));
        this
    }

    /// Adds the tracks of `node`, which is at `index` in the scene.
    pub(super) fn add_tracks(&mut self, index: usize, node: &Node) {
        // Collecting keeps the last of each name, as does inserting for each timeline.
        let bases: HashMap<&Text, &Value> =
            node.properties.iter().map(|each| (&each.name, &each.value)).collect();
        let mut by_property: BTreeMap<&Text, BTreeMap<u32, &Track>> = BTreeMap::new();
        for track in &node.tracks {
            by_property.entry(&track.property).or_default().insert(track.timeline, track);
        }
        for (property, tracks) in by_property {
            for (id, track) in tracks.into_iter().filter(|(_, it)| !it.keyframes.is_empty()) {
                let Some(timeline) = self.index_of(id) else { continue };
                let (score, mut track) = (&mut self.scores[timeline], track.clone());
                track.keyframes.sort_by(|a, b| a.time.total_cmp(&b.time));
                let times = track.keyframes.iter().map(|key| key.time);
                score.last_key = times.fold(score.last_key, f32::max);
                score.tracks.push((self.channels.len(), track));
            }
            let base = bases.get(property).copied().cloned();
            self.channels.push(Channel { node: index, property: property.clone(), base });
        }
    }

    /// The index of the timeline that has this id.
    #[must_use]
    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.indices.get(&id).copied()
    }

    /// Whether any timeline does more than keep time.
    #[must_use]
    pub fn has_keyframes(&self) -> bool {
        let has_cues = |it: &Timeline| !it.callbacks.is_empty() || !it.sounds.is_empty();
        self.scores.iter().any(|it| !it.tracks.is_empty()) || self.timelines.iter().any(has_cues)
    }
}
