//! Keeping a timeline's time, and calling what it passes.

use super::manager::AnimationManager;
use super::playhead::{PlayState, Playhead};
use crate::Retain;
use crate::ccb::ControlEvents;

/// One tick plays at most this many timelines to their end.
const MOST_ROUNDS: usize = 1024;
/// In seconds, and less than a frame. A timeline that is shorter ends the tick, and values are set
/// no more often between callbacks. That keeps the work of a tick in proportion to its length.
const SHORTEST: f64 = 0.01;
/// A keyframe that is no more seconds than this from the end is at the end, but for rounding.
const ROUNDING: f32 = 0.001;

/// A step was cut short, because the timeline ended or a callback changed what plays.
struct Interruption {
    /// The seconds of the timeline that were played.
    spent: f64,
    /// How far it is from where the timeline begins to where it was left.
    reached: f64,
}

impl AnimationManager {
    /// Starts the timeline that plays on load, unless a hook has already run or stopped one.
    pub(in crate::ccb) fn finish_loading(&self) {
        if let Some(Playhead { timeline, state: PlayState::Loading, .. }) = self.playhead() {
            self.start(timeline, 0.0);
        }
    }

    pub(super) fn start(&self, timeline: usize, tween: f32) {
        let Some(player) = &self.player else { return };
        let is_backwards = self.speed() < 0.0;
        let tween = if is_backwards { 0.0 } else { tween };
        self.set_playhead(Playhead::new(timeline, PlayState::Running, tween));
        player.select(timeline);
        self.start_actions(tween > 0.0);
        player.start(tween);
        if is_backwards {
            self.seek(f32::INFINITY);
        }
    }

    /// Moves the playhead to a time in its timeline. It sets no value, and calls nothing.
    pub(super) fn jump(&self, from: Playhead, time: f64) {
        let timeline = &self.timelines()[from.timeline];
        self.set_playhead(Playhead {
            time,
            tween: 0.0,
            callback: timeline.callbacks.partition_point(|key| key.time < time as f32),
            sound: timeline.sounds.partition_point(|key| key.time < time as f32),
            ..from
        });
    }

    pub(super) fn duration(&self, timeline: usize) -> f32 {
        self.timelines()[timeline].duration.max(0.0)
    }

    fn show(&self, time: f64) {
        if let Some(player) = &self.player {
            player.play_to(time);
        }
    }

    /// Plays `dt` seconds of this file alone.
    pub(super) fn advance(&self, dt: f32) {
        // A callback may free the scene.
        let _alive = self.retain();
        self.finish_loading();
        let mut left = f64::from(dt.max(0.0));
        for round in 0..=MOST_ROUNDS {
            let Some(from) = self.moving_playhead() else {
                return self.step_unfinished(left as f32);
            };
            let speed = f64::from(self.speed());
            let mut step = (left * speed.abs()).max(0.0);
            if round == MOST_ROUNDS {
                // Whole loops are skipped, so that the playhead still ends in the right place.
                let loops = self.data.scores[from.timeline].chained == Some(from.timeline);
                let duration = f64::from(self.duration(from.timeline));
                step = if loops { (step % duration).max(0.0) } else { 0.0 };
            }
            let interruption = match speed {
                0.0 => None,
                ..0.0 => self.play_backwards(from, step),
                _ => self.play(from, step),
            };
            let Some(Interruption { spent, reached }) = interruption else { break };
            left = (left - spent / speed.abs()).max(0.0);
            // Keyframes at the very end follow the completion in the same tick.
            let overruns = self.playhead().is_some_and(|head| head.state == PlayState::Overrunning);
            if !overruns && (left == 0.0 || reached < SHORTEST) {
                break;
            }
        }
    }

    fn play(&self, from: Playhead, step: f64) -> Option<Interruption> {
        let (timeline, changes) = (&self.timelines()[from.timeline], self.changes.get());
        let (duration, last_key) =
            (self.duration(from.timeline), self.data.scores[from.timeline].last_key);
        let overruns = from.state == PlayState::Overrunning;
        let end = if overruns && last_key > duration + ROUNDING { last_key } else { duration };
        // A file's times are `f32`s, so the playhead is at one as soon as it rounds to it.
        let reached = end.min((from.time + step) as f32);
        let due = |key: f32| {
            let time = key - from.tween;
            let is_at_end = (time - duration).abs() <= ROUNDING;
            let time = if is_at_end { duration } else { time };
            let is_due = time <= reached && (overruns || time < duration);
            is_due.then_some(from.time.max(time.into()))
        };
        let mut shown = f64::NEG_INFINITY;
        loop {
            let mut head = self.moving_playhead()?;
            let callback = timeline.callbacks.get(head.callback).and_then(|key| due(key.time));
            let sound = timeline.sounds.get(head.sound).and_then(|key| due(key.time));
            let is_callback = callback.is_some_and(|time| sound.is_none_or(|other| time <= other));
            let Some(time) = (if is_callback { callback } else { sound }) else {
                head.time = if reached < end { from.time + step } else { end.into() };
                self.head.set(Some(head));
                if reached < end {
                    self.show(head.time);
                    return None;
                }
                self.show(if last_key <= end + ROUNDING { end.max(last_key) } else { end }.into());
                // A setter may have changed what plays.
                if self.changes.get() == changes {
                    self.complete(head, self.data.scores[head.timeline].chained);
                }
                return Some(Interruption { spent: head.time - from.time, reached: head.time });
            };

            let index = if is_callback { &mut head.callback } else { &mut head.sound };
            let key = std::mem::replace(index, *index + 1);
            self.head.set(Some(Playhead { time, ..head }));
            // The values of the end have been set, and the completion callback may have changed them.
            if time - shown >= SHORTEST && !(overruns && time == f64::from(duration)) {
                shown = time;
                self.show(time);
            }
            if is_callback {
                let action = self.actions.borrow().get(&(head.timeline, key)).copied();
                _ = action.map(|action| action.call(ControlEvents::NONE));
            } else {
                _ = self.sound.call(&timeline.sounds[key]);
            }
            if self.changes.get() != changes {
                return Some(Interruption { spent: time - from.time, reached: time });
            }
        }
    }

    fn play_backwards(&self, from: Playhead, step: f64) -> Option<Interruption> {
        if from.state == PlayState::Overrunning {
            self.stop();
            return None;
        }
        if step == 0.0 {
            return None;
        }
        let time = (from.time - step).max(0.0);
        self.jump(from, time);
        self.show(time);
        let head = self.moving_playhead().filter(|_| time == 0.0)?;
        let chained = self.data.scores[from.timeline].chained;
        self.complete(head, chained.filter(|&next| next == from.timeline));
        Some(Interruption {
            spent: from.time.max(0.0),
            reached: self.duration(from.timeline).into(),
        })
    }

    /// Ends the timeline that `head` is at an end of.
    fn complete(&self, head: Playhead, next: Option<usize>) {
        let has_completed = head.state == PlayState::Overrunning;
        let has_more = self.data.scores[head.timeline].last_key >= head.time as f32 - ROUNDING;
        match next {
            Some(next) if !has_completed => self.start(next, 0.0),
            _ if !has_completed && has_more && self.speed() > 0.0 => {
                self.set_playhead(Playhead { state: PlayState::Overrunning, ..head });
            }
            _ => {
                self.set_playhead(Playhead { state: PlayState::Stopped, ..head });
                self.end_actions(|node| node.lag.get() == 0.0);
            }
        }
        if !has_completed {
            self.last_completed.set(Some(head.timeline));
            _ = self.completed.call(&self.timelines()[head.timeline].name);
        }
    }
}
