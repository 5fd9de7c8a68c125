use super::player::TrackPlayer;
use super::playhead::{PlayState, Playhead};
use crate::ccb::{Action, Sound, Timeline, Track};
use crate::{Callback, Object, RefObject, RefVec, Retain, Retained};
use rc_ccbi::scene::Animations;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::{error, fmt};

/// Plays the timelines of one loaded file: it sets the animated properties through the [`Host`](crate::ccb::Host),
/// and calls the callback and sound keyframes.
///
/// As in cocos2d-x, a node's keyframes are actions of that node, and the callbacks, the sounds and the
/// completion are actions of the root. So the scene's `tick` plays them, `pause` holds them, and
/// `stop_all_actions` or a cleanup ends them. The manager retains no node and no callback's target.
///
/// ```
#[doc = include_str!("../../../doc/ccb_setup.txt")]
/// let menu = login.child_by_tag::<ccb::Menu>(10).unwrap();
/// login.animations().run("Leave")?;
/// login.animations().tick(0.25);
/// assert_eq!(menu.opacity(), 127);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "CCBAnimationManager")]
#[derive(RefObject)]
pub struct AnimationManager {
    base: Object,
    pub(super) data: Arc<Animations>,
    /// `None` in a manager that no load has made.
    pub(super) player: Option<TrackPlayer>,
    /// The callback keyframes' handlers, by the index of the timeline and of the callback in it.
    pub(super) actions: RefCell<BTreeMap<(usize, usize), Action>>,
    /// The managers of the files that this one includes.
    #[rc(owns)]
    nested: RefVec<AnimationManager>,
    /// In the timeline that played last.
    pub(super) head: Cell<Option<Playhead>>,
    /// Counts the times that something other than a tick has moved the playhead, as a callback may.
    pub(super) changes: Cell<u64>,
    speed: Cell<f32>,
    pub(super) last_completed: Cell<Option<usize>>,
    pub(super) completed: Callback<str>,
    pub(super) sound: Callback<Sound>,
}

impl AnimationManager {
    pub(in crate::ccb) fn new(data: Arc<Animations>, player: Option<TrackPlayer>) -> Self {
        let autoplay =
            data.autoplay.map(|timeline| Playhead::new(timeline, PlayState::Loading, 0.0));
        Self {
            base: Object::new(),
            data,
            player,
            actions: RefCell::default(),
            nested: RefVec::new(),
            head: Cell::new(autoplay),
            changes: Cell::new(0),
            speed: Cell::new(1.0),
            last_completed: Cell::new(None),
            completed: Callback::new(),
            sound: Callback::new(),
        }
    }

    pub(in crate::ccb) fn add_nested(&self, inner: &Self) {
        self.nested.push(inner);
    }

    pub(in crate::ccb) fn set_action(&self, timeline: usize, callback: usize, action: Action) {
        self.actions.borrow_mut().insert((timeline, callback), action);
    }

    /// The file's timelines.
    #[doc(alias = "getSequences")]
    pub fn timelines(&self) -> &[Timeline] {
        &self.data.timelines
    }

    /// Starts a timeline, in place of the one that is running.
    ///
    /// Its first keyframes are set at once, and properties that only other timelines animate go
    /// back to the values that the file gives them. As in cocos2d-x, this stops the actions of the
    /// root and of the animated nodes, and so does each timeline that autoplays or is chained.
    ///
    /// # Errors
    ///
    /// If the file has no timeline of that name. Nothing changes.
    #[doc(alias = "runAnimationsForSequenceNamed")]
    pub fn run(&self, name: &str) -> Result<(), UnknownTimeline> {
        self.run_with_tween(name, 0.0)
    }

    /// Like [`run`](Self::run), but first takes `seconds` to move the properties from where they
    /// are. As in cocos2d-x, callback and sound keyframes do not wait for that.
    ///
    /// ```
    #[doc = include_str!("../../../doc/ccb_setup.txt")]
    /// let menu = login.child_by_tag::<ccb::Menu>(10).unwrap();
    /// menu.set_opacity(55);
    /// login.animations().run_with_tween("Idle", 2.0)?;
    /// login.animations().tick(1.0);
    /// assert_eq!(menu.opacity(), 155);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    #[doc(alias = "runAnimationsForSequenceNamedTweenDuration")]
    pub fn run_with_tween(&self, name: &str, seconds: f32) -> Result<(), UnknownTimeline> {
        let names = || self.timelines().iter().map(|timeline| &*timeline.name);
        let found = names().position(|known| known == name).ok_or_else(|| UnknownTimeline {
            name: name.to_owned(),
            known: names().map(str::to_owned).collect(),
        })?;
        self.start(found, if seconds > 0.0 { seconds.min(f32::MAX) } else { 0.0 });
        Ok(())
    }

    /// Stops the running timeline without completing it. Properties stay as they are.
    pub fn stop(&self) {
        if let Some(head) = self.playhead() {
            self.set_playhead(Playhead { state: PlayState::Stopped, ..head });
            self.end_actions(|_| true);
        }
    }

    /// Goes to `time` in the running timeline, or else in the one that ran last, and sets its
    /// values. It calls no keyframes on the way, and does not start a timeline that has stopped.
    ///
    /// ```
    #[doc = include_str!("../../../doc/ccb_setup.txt")]
    /// login.animations().run("Leave")?;
    /// login.animations().seek(0.5);
    /// assert_eq!(login.child_by_tag::<ccb::Menu>(10).unwrap().opacity(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seek(&self, time: f32) {
        self.finish_loading();
        if self.playhead().is_some_and(|head| head.state != PlayState::Running) {
            self.stop();
        }
        if let Some((head, player)) = self.playhead().zip(self.player.as_ref()) {
            let time = time.max(0.0).min(self.duration(head.timeline)).into();
            self.jump(head, time);
            player.seek(time);
        }
    }

    /// How many seconds of a timeline play in a second. It starts at 1.
    pub fn speed(&self) -> f32 {
        self.speed.get()
    }

    /// Sets the speed of this file's timelines, and not of the files that it includes. 0 pauses.
    ///
    /// At a negative speed a timeline starts from its end, with no tween, and completes at its
    /// beginning. It still loops, but calls no keyframes and chains to no other.
    ///
    /// ```
    #[doc = include_str!("../../../doc/ccb_setup.txt")]
    /// login.animations().set_speed(-0.5);
    /// login.animations().run("Leave")?;
    /// login.animations().tick(0.25);
    /// assert_eq!(login.animations().time(), 0.375);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_speed(&self, speed: f32) {
        let speed = if speed.is_nan() { 0.0 } else { speed.clamp(f32::MIN, f32::MAX) };
        if self.speed.replace(speed) != speed
            && let Some(head) = self.playhead()
        {
            self.set_playhead(head);
        }
    }

    /// The playhead, which has stopped if the root has died or had its actions stopped.
    pub(super) fn playhead(&self) -> Option<Playhead> {
        let (mut head, root) = (self.head.get()?, self.player.as_ref()?.root());
        if root.was_stopped() || !root.object.is_alive() {
            head.state = PlayState::Stopped;
        }
        Some(head)
    }

    pub(super) fn moving_playhead(&self) -> Option<Playhead> {
        self.playhead().filter(|head| head.state != PlayState::Stopped)
    }

    /// Replaces the playhead, in a way that a tick in progress notices.
    pub(super) fn set_playhead(&self, head: Playhead) {
        self.changes.update(|changes| changes.wrapping_add(1));
        self.head.set(Some(head));
    }

    fn running_playhead(&self) -> Option<Playhead> {
        self.playhead().filter(|head| matches!(head.state, PlayState::Loading | PlayState::Running))
    }

    /// The timeline that is running.
    #[doc(alias = "getRunningSequenceName")]
    pub fn running(&self) -> Option<&Timeline> {
        Some(&self.timelines()[self.running_playhead()?.timeline])
    }

    /// How many seconds into the running timeline it is. It is 0 during a tween, and if none runs.
    pub fn time(&self) -> f32 {
        self.running_playhead()
            .map(|head| head.time as f32)
            .filter(|&time| time > 0.0)
            .unwrap_or(0.0)
    }

    /// The timeline that last played to its end.
    #[doc(alias = "getLastCompletedSequenceName")]
    pub fn last_completed(&self) -> Option<&Timeline> {
        Some(&self.timelines()[self.last_completed.get()?])
    }

    /// The keyframes of `timeline` in the file's units, each track with its node, for the nodes
    /// that are alive.
    pub fn tracks(&self, timeline: &Timeline) -> impl Iterator<Item = (Retained<Object>, &Track)> {
        let score = self.data.index_of(timeline.id).map(|index| &self.data.scores[index]);
        let tracks = score.into_iter().flat_map(|score| &score.tracks);
        tracks
            .filter_map(|(channel, track)| Some((self.player.as_ref()?.node_of(*channel)?, track)))
    }

    /// Calls `callback` with the name of each timeline that completes.
    ///
    /// A chained timeline has started by then, as in cocos2d-x 3.x, so the callback may run another in
    /// its place. A keyframe at the very end is called afterwards, unless another timeline has started.
    ///
    /// ```
    #[doc = include_str!("../../../doc/ccb_setup.txt")]
    /// login.animations().on_completed(login.callback(|login, _| login.set_visible(false)));
    /// login.animations().run("Leave")?;
    /// login.animations().tick(1.0);
    /// assert!(!login.is_visible());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("setAnimationCompletedCallback", "setDelegate"))]
    pub fn on_completed(&self, callback: Callback<str>) {
        self.completed.set(callback);
    }

    /// Calls `callback` at each sound keyframe.
    pub fn on_sound(&self, callback: Callback<Sound>) {
        self.sound.set(callback);
    }

    /// Advances this file by `dt` seconds, and then the files that it includes and that are still
    /// below its root. This is for a tree that is not running: the scene's `tick` does it otherwise.
    ///
    /// Time that is left when a timeline ends goes to the next. A negative `dt` counts as 0.
    pub fn tick(&self, dt: f32) {
        // A callback may free the scene.
        let _alive = self.retain();
        let Some(player) = &self.player else { return };
        self.advance(dt);
        self.nested.retain(|nested| {
            let Some(root) = nested.player.as_ref().and_then(|it| it.root().object.upgrade())
            else {
                return false;
            };
            if player.has(&root) {
                nested.tick(dt);
            }
            true
        });
    }
}

/// A manager with no timelines.
impl Default for AnimationManager {
    fn default() -> Self {
        Self::new(Arc::default(), None)
    }
}

/// The copy lists the same timelines, but has no nodes to play them on.
impl Clone for AnimationManager {
    fn clone(&self) -> Self {
        Self::new(self.data.clone(), None)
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
///
/// ```
#[doc = include_str!("../../../doc/ccb_setup.txt")]
/// assert_eq!(login.animations().run("Enter").unwrap_err().known, ["Idle", "Leave"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
