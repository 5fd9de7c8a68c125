//! Running actions on a node.

use super::player::Player;
use super::value::Action;
use crate::heap::prefetch::prefetch;
use crate::scene::clock::{Batched, FrameTask, HOT_BYTES, Kind, Pass, Task};
use crate::scene::geometry::Pose;
use crate::scene::tree::Node;
use crate::{Object, ObjectExt, RefObject, Retained, Weak, methods};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::mem::offset_of;

/// What a plain tick reads is the end of `player` and the start of `base`.
#[derive(RefObject)]
#[repr(C)]
struct ActionTask {
    player: RefCell<Player>,
    /// The seconds that it has played.
    time: Cell<f64>,
    /// Until this time, [`Player::show_plainly`] is all that a tick needs. It is 0 while `player` is borrowed.
    plain_until: Cell<f64>,
    base: FrameTask,
    tag: i32,
}

/// Stops an action that a handler of its own has ended, after a panic too.
struct Playing<'a>(&'a ActionTask, &'a Node);

impl Drop for Playing<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.has_ended() {
            self.0.discard(Some(self.1));
        }
    }
}

#[allow(unsafe_code)]
impl Batched for ActionTask {
    const HOT_BEFORE: usize = HOT_BYTES - FrameTask::HEADER_OFFSET - size_of::<usize>();

    #[inline(always)]
    fn prefetch(&self, dt: f32) {
        prefetch(self.node_address().wrapping_byte_add(offset_of!(Node, pose) + Pose::OWN), 128);
        let until = self.plain_until.get();
        if self.time.get() + dt as f64 >= until && until > 0.0 && !self.has_ended() {
            // A part ends in this tick. What comes next was last read long ago, and may remove the node.
            prefetch(self, size_of::<Self>());
            // SAFETY: as in `run`.
            unsafe {
                (*self.player.as_ptr()).prefetch();
                self.node_unchecked::<Node>().as_ref().prefetch_child_list();
            }
        }
    }

    #[inline(always)]
    unsafe fn run(&self, dt: f32) -> bool {
        let time = self.time.get() + dt as f64;
        if time >= self.plain_until.get() {
            self.advance(dt);
            return !self.has_ended();
        }
        self.time.set(time);
        // SAFETY: the task has not ended, so its node is alive, and `run_action` gave it a `Node`. The player
        // is not borrowed, or `plain_until` would be 0, which no time is below. Playing plainly runs none of
        // the user's code, so neither changes meanwhile.
        unsafe {
            (*self.player.as_ptr()).show_plainly(&*self.node_unchecked::<Node>().as_ptr(), time)
        };
        true
    }
}

#[methods]
impl ActionTask {
    #[rc(override)]
    fn run_batch(&self, pass: &mut Pass) {
        pass.run_while(self);
    }

    #[inline(never)]
    fn advance(&self, dt: f32) {
        let Some(node) = self.node() else { return };
        let Some(node) = node.downcast() else { return };
        let _playing = Playing(self, node);
        // It is borrowed already if a handler has moved its node to another root, and ticks that.
        if let Ok(mut player) = self.player.try_borrow_mut() {
            self.plain_until.set(0.0);
            self.time.set(self.time.get() + f64::from(dt));
            self.plain_until.set(player.advance(self, node, self.time.get(), dt));
        }
    }

    #[rc(override)]
    fn discard(&self, node: Option<&Object>) {
        if let Ok(mut player) = self.player.try_borrow_mut() {
            self.plain_until.set(0.0);
            player.stop(node.and_then(Object::downcast));
        }
    }
}

/// Names one action that a node was given, and keeps nothing alive. The default names none.
///
/// ```
/// # use rc_core::{prelude::*, scene::action::*};
/// let fan = Retained::new(Node::new());
/// let turning = fan.run_action(rotate_by(1.0, 360.0).repeat_forever());
/// assert!(turning.is_running());
/// turning.stop();
/// assert_eq!(fan.running_action_count(), 0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RunningAction(Weak<Task>);

impl RunningAction {
    /// A handle that names no action.
    #[must_use]
    pub const fn new() -> Self {
        Self(Weak::new())
    }

    /// Whether it has neither finished nor been stopped. One that waits for its node is running.
    #[doc(alias = "isDone")]
    #[must_use]
    pub fn is_running(self) -> bool {
        self.0.upgrade().is_some_and(|task| !task.has_ended())
    }

    /// Stops it where it is and frees its closures, unless it has ended already.
    #[doc(alias = "stopAction")]
    pub fn stop(self) {
        if let Some(task) = self.0.upgrade() {
            task.cancel();
        }
    }
}

impl fmt::Debug for RunningAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_running() {
            "RunningAction(running)"
        } else {
            "RunningAction(ended)"
        })
    }
}

impl Node {
    /// Starts `action`, which plays from the next [`tick`](Self::tick) on.
    ///
    /// An action never retains its node. Like a timer, it waits while the node is paused or not running,
    /// and ends when the node is cleaned up or dies.
    ///
    /// # Panics
    ///
    /// If the node is [unmanaged](crate::Object).
    #[doc(alias = "runAction")]
    #[track_caller]
    pub fn run_action(&self, action: Action) -> RunningAction {
        assert!(
            self.retain_count() > 0,
            "this node is not a managed object, so it can run no action: do that in an `init` that takes `&self`, or later",
        );
        let (base, tag) = (FrameTask::new(Kind::Action, 0), action.tag);
        let (player, time, plain_until) =
            (RefCell::new(Player::new()), Cell::new(0.0), Cell::new(0.0));
        let task = Retained::unrecorded(ActionTask { player, time, plain_until, base, tag });
        task.plain_until.set(task.player.borrow_mut().start(action, self));
        RunningAction(self.start_task(task.upcast()))
    }

    /// Stops each of this node's actions where it is. Its timers go on, and so do its children.
    #[doc(alias = "stopAllActions")]
    pub fn stop_all_actions(&self) {
        self.cancel_tasks(|task| task.kind == Kind::Action);
    }

    /// Stops the oldest of this node's actions that has [this tag](Action::with_tag), and says whether
    /// there was one.
    #[doc(alias("stopActionByTag", "stopAllActionsByTag"))]
    pub fn stop_action_by_tag(&self, tag: i32) -> bool {
        self.action_by_tag(tag).map(RunningAction::stop).is_some()
    }

    /// The oldest of this node's actions that has [this tag](Action::with_tag).
    #[doc(alias = "getActionByTag")]
    #[must_use]
    pub fn action_by_tag(&self, tag: i32) -> Option<RunningAction> {
        let has_tag = |task: &Task| task.downcast::<ActionTask>().is_some_and(|it| it.tag == tag);
        let oldest = self.tasks().filter(|task| tag != Self::NO_TAG && has_tag(task)).last()?;
        Some(RunningAction(oldest.handle.get()))
    }

    /// How many actions this node has. A sequence or a spawn counts as one.
    #[doc(alias("numberOfRunningActions", "getNumberOfRunningActions"))]
    #[must_use]
    pub fn running_action_count(&self) -> usize {
        self.tasks().filter(|task| task.kind == Kind::Action).count()
    }
}
