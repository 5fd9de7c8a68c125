//! Keeping a timeline's time, and calling what it passes.

use super::AnimationManager;
use crate::ccb::ControlEvents;
use crate::{Node, ObjectExt, Retain};

/// One tick plays at most this many timelines to their end.
const MOST_ROUNDS: usize = 1024;
/// In seconds, and less than a frame. A timeline that is shorter ends the tick, and values are set
/// no more often between callbacks. That keeps the work of a tick in proportion to its length.
const SHORTEST: f32 = 0.01;
/// A keyframe that is no more seconds than this past the end is at the end, but for rounding.
const ROUNDING: f32 = 0.001;

/// A place in a timeline.
#[derive(Clone, Copy)]
pub(super) struct Playhead {
    pub(super) timeline: usize,
    pub(super) state: State,
    /// Negative during the tween.
    pub(super) time: f32,
    /// As in the engine, a tween delays the tracks and the end, but not callbacks or sounds.
    tween: f32,
    /// The indices of the next callback and the next sound.
    callback: usize,
    sound: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// It plays on load, and its first frame waits for the `loaded` hooks.
    Loading,
    Running,
    /// It has completed, and keyframes that lie past its end play on.
    Overrunning,
    Stopped,
}

/// A timeline has ended, or a callback has changed what plays, with part of a step left.
struct Turn {
    /// The seconds of the timeline that were played.
    spent: f32,
    /// How far it is from where the timeline begins to where it was left.
    reached: f32,
}

impl Playhead {
    pub(super) fn new(timeline: usize, state: State, tween: f32) -> Self {
        Self { timeline, state, time: -tween, tween, callback: 0, sound: 0 }
    }
}

impl AnimationManager {
    /// The playhead, which has stopped if the root has died or been cleaned up since it started.
    pub(super) fn playhead(&self) -> Option<Playhead> {
        let mut head = self.head.get()?;
        if self.cleanups_now() != Some(self.cleanups.get()) {
            head.state = State::Stopped;
        }
        Some(head)
    }

    pub(super) fn cleanups_now(&self) -> Option<u32> {
        Some(self.root.upgrade()?.downcast::<Node>().map_or(0, Node::count_cleanups))
    }

    /// Replaces the playhead, in a way that a tick in progress notices.
    pub(super) fn turn_to(&self, head: Playhead) {
        self.turns.update(|turns| turns.wrapping_add(1));
        self.head.set(Some(head));
    }

    /// Starts the timeline that plays on load, unless a hook has already run or stopped one.
    pub(in crate::ccb) fn finish_loading(&self) {
        if let Some(Playhead { timeline, state: State::Loading, .. }) = self.playhead() {
            self.start(timeline, 0.0);
        }
    }

    pub(super) fn start(&self, timeline: usize, tween: f32) {
        let is_backwards = self.speed() < 0.0;
        let tween = if is_backwards { 0.0 } else { tween };
        self.cleanups.set(self.cleanups_now().unwrap_or(0));
        self.turn_to(Playhead::new(timeline, State::Running, tween));
        self.join_scene_clock();
        if let Some(player) = &self.player {
            player.start(timeline, tween);
        }
        if is_backwards {
            self.seek(f32::INFINITY);
        }
    }

    /// Moves the playhead to a time in its timeline, and calls nothing.
    pub(super) fn jump(&self, from: Playhead, time: f32) {
        let timeline = &self.timelines()[from.timeline];
        self.turn_to(Playhead {
            state: if from.state == State::Running { from.state } else { State::Stopped },
            time,
            tween: 0.0,
            callback: timeline.callbacks.partition_point(|key| key.time < time),
            sound: timeline.sounds.partition_point(|key| key.time < time),
            ..from
        });
        self.show(time);
    }

    pub(super) fn duration(&self, timeline: usize) -> f32 {
        self.timelines()[timeline].duration.max(0.0)
    }

    fn show(&self, time: f32) {
        if let Some(player) = &self.player {
            player.show(time);
        }
    }

    fn moving_playhead(&self) -> Option<Playhead> {
        self.playhead().filter(|head| head.state != State::Stopped)
    }

    /// Has each tick of the running scene advance this file, until it stops.
    fn join_scene_clock(&self) {
        let root = self.root.upgrade().and_then(|root| root.try_cast::<Node>().ok());
        let Some(root) = root.filter(|_| !self.timer.get().is_pending()) else { return };
        let this = self.weak();
        self.timer.set(root.schedule_timeline(move |dt| {
            let Some(this) = this.upgrade() else { return };
            this.advance(dt);
            if this.moving_playhead().is_none() {
                this.timer.get().cancel();
            }
        }));
    }

    /// Plays `dt` seconds of this file alone.
    pub(super) fn advance(&self, dt: f32) {
        // A callback may free the scene.
        let _alive = self.retain();
        self.finish_loading();
        let mut left = dt.max(0.0);
        for round in 0..=MOST_ROUNDS {
            let (Some(from), speed) = (self.moving_playhead(), self.speed()) else { break };
            let mut step = (left * speed.abs()).max(0.0);
            if round == MOST_ROUNDS {
                // Whole loops are skipped, so that the playhead still ends in the right place.
                let loops = self.data.scores[from.timeline].chained == Some(from.timeline);
                step = if loops { (step % self.duration(from.timeline)).max(0.0) } else { 0.0 };
            }
            let turn = match speed {
                0.0 => None,
                ..0.0 => self.play_backwards(from, step),
                _ => self.play(from, step),
            };
            let Some(Turn { spent, reached }) = turn else { break };
            left = (left - spent / speed.abs()).max(0.0);
            if left == 0.0 || reached < SHORTEST {
                break;
            }
        }
    }

    fn play(&self, from: Playhead, step: f32) -> Option<Turn> {
        let (timeline, turns) = (&self.timelines()[from.timeline], self.turns.get());
        let (duration, last_key) =
            (self.duration(from.timeline), self.data.scores[from.timeline].last_key);
        let end = if from.state == State::Overrunning { last_key } else { duration };
        let until = end.min(from.time + step);
        let due = |key: f32| {
            let time = key - from.tween;
            let time = if time <= duration + ROUNDING { time.min(duration) } else { time };
            Some(time.max(from.time)).filter(|&time| time <= until)
        };
        let mut shown = f32::NEG_INFINITY;
        loop {
            let mut head = self.moving_playhead()?;
            let callback = timeline.callbacks.get(head.callback).and_then(|key| due(key.time));
            let sound = timeline.sounds.get(head.sound).and_then(|key| due(key.time));
            let is_callback = callback.is_some_and(|time| sound.is_none_or(|other| time <= other));
            let Some(time) = (if is_callback { callback } else { sound }) else {
                head.time = until.max(head.time);
                self.head.set(Some(head));
                if until < end {
                    self.show(head.time);
                    return None;
                }
                self.show(if last_key <= end + ROUNDING { end.max(last_key) } else { end });
                self.complete(head, self.data.scores[head.timeline].chained);
                return Some(Turn { spent: end - from.time, reached: end });
            };

            let index = if is_callback { &mut head.callback } else { &mut head.sound };
            let key = std::mem::replace(index, *index + 1);
            self.head.set(Some(Playhead { time, ..head }));
            if time - shown >= SHORTEST {
                shown = time;
                self.show(time);
            }
            if is_callback {
                let action = self.actions.borrow().get(&(head.timeline, key)).copied();
                _ = action.map(|action| action.call(ControlEvents::NONE));
            } else {
                _ = self.sound.call(&timeline.sounds[key]);
            }
            if self.turns.get() != turns {
                return Some(Turn { spent: time - from.time, reached: time });
            }
        }
    }

    fn play_backwards(&self, from: Playhead, step: f32) -> Option<Turn> {
        if step == 0.0 {
            return None;
        }
        let time = (from.time - step).max(0.0);
        self.jump(from, time);
        let head = self.moving_playhead().filter(|_| time == 0.0)?;
        let chained = self.data.scores[from.timeline].chained;
        self.complete(head, chained.filter(|&next| next == from.timeline));
        Some(Turn { spent: from.time.max(0.0), reached: self.duration(from.timeline) })
    }

    /// Ends the timeline that `head` is at an end of.
    fn complete(&self, head: Playhead, next: Option<usize>) {
        if head.state == State::Overrunning {
            return self.turn_to(Playhead { state: State::Stopped, ..head });
        }
        self.last_completed.set(Some(head.timeline));
        if let Some(next) = next {
            self.start(next, 0.0);
        } else {
            let has_more = self.data.scores[head.timeline].last_key > head.time + ROUNDING;
            let overruns = has_more && self.speed() > 0.0;
            let state = if overruns { State::Overrunning } else { State::Stopped };
            self.turn_to(Playhead { state, ..head });
        }
        _ = self.completed.call(&self.timelines()[head.timeline].name);
    }
}
