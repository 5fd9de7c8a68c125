//! A frame: ticking the scenes, changing scene, drawing and touches.

use super::stack::SceneStack;
use super::transition::{RunningTransition, Transition};
use crate::handle::singletons::before_exit;
use crate::scene::touch::{Dispatcher, Event};
use crate::scene::{Node, Shown, TouchPhase, Vec2};
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, RefObject, Retain, Retained, Slot, autoreleasepool};
use std::cell::Cell;
use std::fmt;

/// Runs a stack of scenes, and delivers touches. Each thread has one: [`shared`](Self::shared).
///
/// Any node with no parent can be a scene. A change of scene waits for the end of a
/// [`tick`](Self::tick), so any handler may ask for one. Of several in one frame, only the outcome
/// enters. One that is asked for during a [`Transition`] finishes that transition early.
///
/// A director that dies, as after [`purge_shared`](Self::purge_shared), cleans up its scenes. When its thread
/// exits, it does so before any singleton is released.
///
/// ```
/// # use rc_core::prelude::*;
/// use rc_core::scene::Director;
///
/// let director = Director::shared();
/// let [level, map] = [(); 2].map(|()| Retained::new(Node::new()));
/// director.replace_scene(&level);
/// director.tick(0.016);
/// director.push_scene(&map);
/// assert!(level.is_running());
/// director.tick(0.016);
/// assert!(map.is_running() && !level.is_running());
/// ```
#[doc(alias = "CCDirector")]
#[derive(RefObject)]
#[rc(shared)]
pub struct Director {
    base: Object,
    /// As it will be once `change` has been made.
    stack: SceneStack,
    change: Cell<Option<Change>>,
    running: Slot<Node>,
    transition: Slot<RunningTransition>,
    overlay: Retained<Node>,
    window_size: Cell<Vec2>,
    time_scale: Cell<f32>,
    is_paused: Cell<bool>,
    is_ticking: Cell<bool>,
}

/// The last change of scene that was asked for in this frame.
struct Change {
    kind: ChangeKind,
    transition: Option<Transition>,
}

#[derive(Clone, Copy, PartialEq)]
enum ChangeKind {
    Replace,
    Push,
    Pop,
}

impl Default for Director {
    fn default() -> Self {
        let overlay = Retained::new(Node::new());
        overlay.enter();
        before_exit(Self::end_with_the_thread);
        Self {
            base: Object::new(),
            stack: SceneStack::default(),
            change: Cell::new(None),
            running: Slot::new(),
            transition: Slot::new(),
            overlay,
            window_size: Cell::new(Vec2::ZERO),
            time_scale: Cell::new(1.0),
            is_paused: Cell::new(false),
            is_ticking: Cell::new(false),
        }
    }
}

/// The engine's side: what its main loop calls.
impl Director {
    /// Sets [`window_size`](Self::window_size). Nodes that exist already keep their sizes.
    #[doc(alias = "setDesignResolutionSize")]
    pub fn set_window_size(&self, size: impl Into<Vec2>) {
        self.window_size.set(size.into());
    }

    /// Runs one frame, `dt` seconds long, in a pool of its own. It [ticks](Node::tick) the overlay and
    /// the scenes, and then makes any change of scene that is waiting.
    ///
    /// If a handler or a hook panics, the rest still run.
    ///
    /// # Panics
    ///
    /// If it is in the middle of a tick.
    #[doc(alias("mainLoop", "drawScene"))]
    #[track_caller]
    pub fn tick(&self, dt: f32) {
        assert!(
            !self.is_ticking.replace(true),
            "a handler cannot `tick` the director: call `tick` once a frame, from the main loop",
        );
        let mut panic = FirstPanic::default();
        panic.catch(|| autoreleasepool(|_| self.run_frame(dt)));
        self.is_ticking.set(false);
        panic.resume();
    }

    /// Delivers one event of one finger, in a pool of its own. See [`Node::set_touch_enabled`].
    ///
    /// `location` is in the world, so y goes up. A mouse is one finger, which is down while its button is.
    ///
    /// The event is ignored during a transition, if `location` is not finite, and if it is for a finger
    /// that no node has taken. A finger that begins while it is down is cancelled first. An event that a
    /// touch handler sends waits for the one that is being delivered.
    #[doc(alias("handleTouchesBegin", "handleTouchesMove", "handleTouchesEnd"))]
    pub fn touch(&self, phase: TouchPhase, finger: u64, location: impl Into<Vec2>) {
        let scene = self.running_scene().map(|scene| scene.weak()).unwrap_or_default();
        let roots = [self.overlay.weak(), scene];
        Dispatcher::shared().send(Event { phase, id: finger, location: location.into(), roots });
    }

    /// Calls [`Node::visit_visible`] on the running scene, or on both scenes of a transition, and then
    /// on the overlay.
    pub fn visit_visible(&self, mut draw: impl FnMut(&Node, Shown)) {
        for root in self.scenes().into_iter().flatten().chain([self.overlay()]) {
            root.visit_visible(&mut draw);
        }
    }
}

/// The game's side.
impl Director {
    /// The size of the window, in points. It is (0, 0) until it is set.
    #[doc(alias("getWinSize", "getVisibleSize"))]
    pub fn window_size(&self) -> Vec2 {
        self.window_size.get()
    }

    /// The scene that is running, which in a transition is the new one. There is none before the first
    /// [`tick`](Self::tick), or once the last has been popped.
    #[doc(alias = "getRunningScene")]
    pub fn running_scene(&self) -> Option<Retained<Node>> {
        self.running.get()
    }

    /// Whether a [`Transition`] has begun and not ended.
    pub fn is_in_transition(&self) -> bool {
        !self.transition.is_empty()
    }

    /// A running root that outlasts scenes. It is drawn last, and is in front for touches. A manager that
    /// needs timers goes under it.
    #[doc(alias("getNotificationNode", "setNotificationNode", "getScheduler"))]
    pub fn overlay(&self) -> Retained<Node> {
        self.overlay.clone()
    }

    /// Puts `scene` in place of the top scene, which is cleaned up. It also starts the first scene.
    ///
    /// A scene that replaces itself exits, is cleaned up and enters again, with no transition.
    ///
    /// # Panics
    ///
    /// If `scene` has a parent, or is the overlay.
    #[doc(alias("replaceScene", "runWithScene"))]
    #[track_caller]
    pub fn replace_scene(&self, scene: &Node) {
        self.ask_for(scene, ChangeKind::Replace, None);
    }

    /// [`replace_scene`](Self::replace_scene), with a transition.
    #[track_caller]
    pub fn replace_scene_with(&self, scene: &Node, transition: Transition) {
        self.ask_for(scene, ChangeKind::Replace, Some(transition));
    }

    /// Puts `scene` on top. The scene below exits, and its actions and timers wait until it is back.
    ///
    /// # Panics
    ///
    /// If `scene` has a parent, or is the overlay.
    #[doc(alias = "pushScene")]
    #[track_caller]
    pub fn push_scene(&self, scene: &Node) {
        self.ask_for(scene, ChangeKind::Push, None);
    }

    /// [`push_scene`](Self::push_scene), with a transition.
    #[track_caller]
    pub fn push_scene_with(&self, scene: &Node, transition: Transition) {
        self.ask_for(scene, ChangeKind::Push, Some(transition));
    }

    /// Cleans up the top scene, and goes back to the one below, if there is one.
    #[doc(alias = "popScene")]
    pub fn pop_scene(&self) {
        self.pop_to(self.stack.len().saturating_sub(1), None);
    }

    /// [`pop_scene`](Self::pop_scene), with a transition if there is a scene to go back to.
    pub fn pop_scene_with(&self, transition: Transition) {
        self.pop_to(self.stack.len().saturating_sub(1), Some(transition));
    }

    /// Pops all scenes but the lowest. Those in between are cleaned up, and do not enter again.
    #[doc(alias = "popToRootScene")]
    pub fn pop_to_root_scene(&self) {
        self.pop_to(1, None);
    }

    /// [`pop_to_root_scene`](Self::pop_to_root_scene), with a transition.
    pub fn pop_to_root_scene_with(&self, transition: Transition) {
        self.pop_to(1, Some(transition));
    }

    /// Pops every scene. The main loop then finds no [`running_scene`](Self::running_scene), and can stop.
    pub fn end(&self) {
        self.pop_to(0, None);
    }

    /// Stops time until [`resume`](Self::resume): no action, update, timer or transition goes on, in the
    /// overlay either. Touches are still delivered, and scenes still change.
    pub fn pause(&self) {
        self.is_paused.set(true);
    }

    /// Ends a [`pause`](Self::pause).
    pub fn resume(&self) {
        self.is_paused.set(false);
    }

    /// Whether time waits for [`resume`](Self::resume).
    #[doc(alias = "isPaused")]
    pub fn is_paused(&self) -> bool {
        self.is_paused.get()
    }

    /// What each tick's length is multiplied by. It starts at 1.
    #[doc(alias = "getTimeScale")]
    pub fn time_scale(&self) -> f32 {
        self.time_scale.get()
    }

    /// Sets [`time_scale`](Self::time_scale). A negative one, or NaN, counts as 0.
    #[doc(alias = "setTimeScale")]
    pub fn set_time_scale(&self, scale: f32) {
        self.time_scale.set(scale.max(0.0));
    }
}

impl Director {
    #[track_caller]
    fn ask_for(&self, scene: &Node, kind: ChangeKind, transition: Option<Transition>) {
        assert!(
            scene.parent().is_none() && !scene.is_same(&self.overlay),
            "this `{}` has a parent or is the overlay, so it cannot be a scene: give the director a root of your own",
            scene.class_name(),
        );
        // This panics on an unmanaged node, so it comes before any change.
        let scene = scene.retain();
        if kind == ChangeKind::Replace {
            // The old scene runs on through a transition, and may well ask for it again.
            let is_on_its_way = self.transition.get().is_some_and(|it| it.incoming == scene);
            if is_on_its_way && self.stack.top().as_ref() == Some(&scene) {
                return;
            }
            self.stack.truncate(self.stack.len().saturating_sub(1));
        }
        self.stack.push(&scene);
        self.change.set(Some(Change { kind, transition }));
    }

    fn pop_to(&self, len: usize, transition: Option<Transition>) {
        if self.stack.len() > len {
            self.stack.truncate(len);
            self.change.set(Some(Change { kind: ChangeKind::Pop, transition }));
        }
    }

    /// The scenes that are running, from back to front.
    fn scenes(&self) -> [Option<Retained<Node>>; 2] {
        self.transition.get().map_or_else(|| [None, self.running_scene()], |it| it.back_to_front())
    }

    fn run_frame(&self, dt: f32) {
        let mut panic = FirstPanic::default();
        if !self.is_paused() {
            let dt = dt * self.time_scale();
            if let Some(transition) = self.transition.get() {
                panic.catch(|| transition.tick(dt));
            }
            for root in [self.overlay()].into_iter().chain(self.scenes().into_iter().flatten()) {
                panic.catch(|| root.tick(dt));
            }
        }
        self.change_scene(&mut panic);
        self.finish_transition_if_over(&mut panic);
        panic.resume();
    }

    /// What its hooks ask for waits for the next tick, so that scenes cannot change for ever in one.
    fn change_scene(&self, panic: &mut FirstPanic) {
        let Some(asked) = self.change.take() else { return };
        self.finish_transition(panic);
        // The hooks of that transition may have asked for more, and one of its scenes may be gone.
        let Change { kind, transition } = self.change.take().unwrap_or(asked);
        let (next, popped) = (self.stack.top(), self.stack.take_popped());
        for scene in popped {
            // These two are dealt with below, or in a later change if a hook has just popped them.
            if ![&next, &self.running_scene()].contains(&&Some(scene.clone())) {
                self.retire(&scene, panic);
            }
            panic.catch(|| drop(scene));
        }
        match (self.running_scene(), next, transition) {
            (Some(old), Some(next), _) if old == next => match kind {
                ChangeKind::Replace => {
                    panic.catch(|| old.cleanup());
                    panic.catch(|| old.enter());
                }
                ChangeKind::Push => {
                    panic.catch(|| old.exit());
                    panic.catch(|| old.enter());
                }
                ChangeKind::Pop => {}
            },
            (old, Some(next), Some(transition)) => {
                self.begin_transition(transition, old.as_deref(), &next, panic);
            }
            (old, next, _) => {
                if let Some(old) = &old {
                    self.retire(old, panic);
                }
                // As in cocos2d-x, the old scene's destructor runs before the new scene enters.
                self.running.replace(next.clone());
                panic.catch(|| drop(old));
                if let Some(next) = next {
                    panic.catch(|| next.enter());
                }
            }
        }
    }

    /// Stops `scene`, for good if it has left the stack.
    fn retire(&self, scene: &Node, panic: &mut FirstPanic) {
        // A scene that was popped may have become a child of another since.
        if scene.parent().is_none() {
            panic.catch(|| scene.exit());
        }
        if self.stack.forget_if_popped(scene) && scene.parent().is_none() {
            panic.catch(|| scene.cleanup());
        }
    }

    fn begin_transition(
        &self,
        plan: Transition,
        old: Option<&Node>,
        new: &Node,
        panic: &mut FirstPanic,
    ) {
        let transition = Retained::new(RunningTransition::new(plan, old, new));
        self.transition.set(&transition);
        Dispatcher::shared().cancel_all(panic);
        if let Some(old) = old {
            panic.catch(|| old.begin_exit());
        }
        self.running.set(new);
        panic.catch(|| new.begin_enter());
        panic.catch(|| transition.start_actions());
    }

    fn finish_transition_if_over(&self, panic: &mut FirstPanic) {
        if self.transition.get().is_some_and(|it| it.is_over()) {
            self.finish_transition(panic);
        }
    }

    fn finish_transition(&self, panic: &mut FirstPanic) {
        let Some(transition) = self.transition.take() else { return };
        panic.catch(|| transition.skip_to_end());
        panic.catch(|| transition.reset_scenes());
        if let Some(old) = &transition.outgoing {
            self.retire(old, panic);
        }
        panic.catch(|| transition.incoming.enter());
        panic.catch(|| drop(transition));
    }

    /// Cleans up and releases the scenes and all that is in the overlay.
    fn shut_down(&self) {
        let mut panic = FirstPanic::default();
        self.end();
        self.change_scene(&mut panic);
        panic.catch(|| self.overlay.remove_all_children());
        panic.catch(|| self.overlay.cleanup());
        panic.resume();
    }

    /// The scenes' hooks and destructors use singletons, this one among them, so they run before any goes.
    fn end_with_the_thread() {
        // Another count means that the director is in use, as when a handler has called `process::exit`.
        if let Some(director) = Self::try_shared().filter(|it| it.retain_count() == 2) {
            director.shut_down();
        }
    }
}

impl Drop for Director {
    fn drop(&mut self) {
        self.shut_down();
    }
}

impl fmt::Debug for Director {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Director")
            .field("running_scene", &self.running_scene())
            .field("scenes", &self.stack.len())
            .field("is_in_transition", &self.is_in_transition())
            .field("is_paused", &self.is_paused())
            .finish()
    }
}
