//! Playing a file's timelines.

use super::{Action, ControlEvents, Sound, Timeline, Track, credit};
use crate::{Callback, Object, ObjectExt, RefObject, RefVec, Retain, Retained, Weak};
use rc_ccbi::{Animations, Scene};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::Location;
use std::sync::Arc;
use std::{error, fmt};

/// One tick plays at most this many timelines to their end, and drops the rest of its time.
const MOST_ROUNDS: usize = 1024;

/// Keeps the clock of one file's timelines, and calls their callbacks.
///
/// It neither interpolates nor draws: an engine reads [`tracks`](Self::tracks) and
/// [`time`](Self::time). It retains no node and no callback's target.
#[doc(alias = "CCBAnimationManager")]
#[derive(RefObject, Default)]
pub struct AnimationManager {
    base: Object,
    data: Arc<Animations>,
    root: Weak<Object>,
    /// The node of each of `data.tracks`.
    nodes: Vec<Weak<Object>>,
    /// By the index of the timeline, and of the callback in it.
    actions: RefCell<BTreeMap<(usize, usize), Action>>,
    /// The managers of the files that this one includes.
    #[rc(owns)]
    nested: RefVec<AnimationManager>,
    playing: Cell<Option<Playing>>,
    /// Changes whenever a timeline starts or stops, which a callback may cause.
    round: Cell<u64>,
    last_completed: Cell<Option<usize>>,
    completed: Callback<str>,
    sound: Callback<Sound>,
}

/// A place in a timeline, and its next callback and sound.
#[derive(Clone, Copy, Default)]
struct Playing {
    timeline: usize,
    time: f32,
    callback: usize,
    sound: usize,
}

impl AnimationManager {
    /// One manager for each instance, already playing, or none if the scene has no timelines.
    pub(super) fn for_scene(
        scene: &Scene,
        nodes: &[&Object],
        site: &'static Location<'static>,
    ) -> Vec<Retained<Self>> {
        let mut managers: Vec<Retained<Self>> = Vec::new();
        if scene.instances.iter().all(|instance| instance.animations.timelines.is_empty()) {
            return managers;
        }
        for instance in &scene.instances {
            let data = instance.animations.clone();
            let manager = Retained::new(Self {
                base: Object::new(),
                root: nodes[instance.root].weak(),
                nodes: data.tracks.iter().map(|(node, _)| nodes[*node].weak()).collect(),
                data,
                actions: RefCell::default(),
                nested: RefVec::new(),
                playing: Cell::new(None),
                round: Cell::new(0),
                last_completed: Cell::new(None),
                completed: Callback::new(),
                sound: Callback::new(),
            });
            credit(&manager, site);
            manager.start(manager.with_id(manager.data.autoplay));
            if let Some(outer) = instance.outer {
                managers[outer].nested.push(&manager);
            }
            managers.push(manager);
        }
        managers
    }

    pub(super) fn set_action(&self, timeline: usize, callback: usize, action: Action) {
        self.actions.borrow_mut().insert((timeline, callback), action);
    }

    /// The file's timelines.
    pub fn timelines(&self) -> &[Timeline] {
        &self.data.timelines
    }

    /// Starts a timeline from its beginning, in place of the one that is running.
    ///
    /// # Errors
    ///
    /// If the file has no timeline of that name. Nothing changes.
    #[doc(alias = "runAnimationsForSequenceNamed")]
    pub fn run(&self, name: &str) -> Result<(), UnknownTimeline> {
        let names = || self.timelines().iter().map(|timeline| &*timeline.name);
        let found = names().position(|known| known == name).ok_or_else(|| UnknownTimeline {
            name: name.to_owned(),
            known: names().map(str::to_owned).collect(),
        })?;
        self.start(Some(found));
        Ok(())
    }

    /// Stops the running timeline without completing it.
    pub fn stop(&self) {
        self.start(None);
    }

    /// The timeline that is running.
    #[doc(alias = "getRunningSequenceName")]
    pub fn running(&self) -> Option<&Timeline> {
        Some(&self.timelines()[self.playing.get()?.timeline])
    }

    /// The seconds since the running timeline started, or 0 if none is running.
    pub fn time(&self) -> f32 {
        self.playing.get().unwrap_or_default().time
    }

    /// The timeline that last played to its end.
    #[doc(alias = "getLastCompletedSequenceName")]
    pub fn last_completed(&self) -> Option<&Timeline> {
        Some(&self.timelines()[self.last_completed.get()?])
    }

    /// The keyframes of `timeline`, each track with its node, for the nodes that are alive.
    pub fn tracks(&self, timeline: &Timeline) -> impl Iterator<Item = (Retained<Object>, &Track)> {
        let id = timeline.id;
        let own =
            self.data.tracks.iter().zip(&self.nodes).filter(move |((_, it), _)| it.timeline == id);
        own.filter_map(|((_, track), node)| Some((node.upgrade()?, track)))
    }

    /// Calls `callback` with the name of each timeline that completes.
    ///
    /// A chained timeline has started by then, so the callback may run another in its place.
    #[doc(alias("setAnimationCompletedCallback", "setDelegate"))]
    pub fn on_completed(&self, callback: Callback<str>) {
        self.completed.set(callback);
    }

    /// Calls `callback` at each sound keyframe.
    pub fn on_sound(&self, callback: Callback<Sound>) {
        self.sound.set(callback);
    }

    /// Advances this file's clock by `dt` seconds, and then the clocks of the files that it includes.
    ///
    /// Time that is left when a timeline ends goes to the next. A negative `dt` counts as 0.
    pub fn tick(&self, dt: f32) {
        // A callback may free the scene.
        let _alive = self.retain();
        let mut left = dt.max(0.0);
        for _ in 0..MOST_ROUNDS {
            let Some(from) = self.playing.get() else { break };
            let Some(spent) = self.play(from, left) else { break };
            left -= spent;
            let loops_in_place = spent == 0.0
                && self.playing.get().is_some_and(|next| next.timeline == from.timeline);
            if left <= 0.0 || loops_in_place {
                break;
            }
        }
        self.nested.retain(|nested| {
            let is_alive = nested.root.is_alive();
            if is_alive {
                nested.tick(dt);
            }
            is_alive
        });
    }

    /// Plays for up to `dt`. Returns the time spent if the timeline ended or was replaced.
    fn play(&self, from: Playing, dt: f32) -> Option<f32> {
        let (timeline, round) = (&self.timelines()[from.timeline], self.round.get());
        let duration = timeline.duration.max(0.0);
        let until = duration.min(from.time + dt);
        // A key that lies past the end fires at the end.
        let due = |time: f32| Some(time.max(from.time).min(duration)).filter(|&time| time <= until);
        loop {
            let mut now = self.playing.get()?;
            let callback = timeline.callbacks.get(now.callback).and_then(|key| due(key.time));
            let sound = timeline.sounds.get(now.sound).and_then(|key| due(key.time));
            if let Some(time) = callback.filter(|&time| sound.is_none_or(|other| time <= other)) {
                let action = self.actions.borrow().get(&(now.timeline, now.callback)).copied();
                (now.time, now.callback) = (time, now.callback + 1);
                self.playing.set(Some(now));
                _ = action.map(|action| action.call(ControlEvents::NONE));
            } else if let Some(time) = sound {
                (now.time, now.sound) = (time, now.sound + 1);
                self.playing.set(Some(now));
                _ = self.sound.call(&timeline.sounds[now.sound - 1]);
            } else if until < duration {
                self.playing.set(Some(Playing { time: until.max(now.time), ..now }));
                return None;
            } else {
                now.time = duration;
                self.last_completed.set(Some(now.timeline));
                self.start(self.with_id(timeline.chained));
                _ = self.completed.call(&timeline.name);
            }
            if self.round.get() != round {
                return Some(now.time - from.time);
            }
        }
    }

    fn with_id(&self, id: Option<u32>) -> Option<usize> {
        self.timelines().iter().position(|timeline| Some(timeline.id) == id)
    }

    fn start(&self, timeline: Option<usize>) {
        self.round.update(|round| round + 1);
        self.playing.set(timeline.map(|timeline| Playing { timeline, ..Playing::default() }));
    }
}

impl fmt::Debug for AnimationManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnimationManager")
            .field("running", &self.running().map(|timeline| &timeline.name))
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}

/// The error from running a timeline that the file does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownTimeline {
    /// The name that was asked for.
    pub name: String,
    /// The names that the file has.
    pub known: Vec<String>,
}

impl fmt::Display for UnknownTimeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no timeline {:?}: this file has {:?}", self.name, self.known)
    }
}

impl error::Error for UnknownTimeline {}
