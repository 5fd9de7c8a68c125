//! A node's part in touches: its settings, and the touches that it has taken.

use super::node::Node;
use super::phase::Flag;
use crate::scene::touch_state::{Touch, TouchPhase, TouchState};
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, RefObject, Retained, Weak};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The thread's nodes that are enabled and running, in the order that they became so.
#[derive(RefObject, Default)]
#[rc(shared)]
struct TouchListeners {
    base: Object,
    nodes: RefCell<BTreeMap<u64, Weak<Node>>>,
}

/// The settings may be made on a value that is not yet an object. They outlast removal, and a clone has them.
impl Node {
    /// Whether this node is offered touches while it is running and not paused. At first it is not.
    #[doc(alias = "isTouchEnabled")]
    pub fn is_touch_enabled(&self) -> bool {
        self.touch_state().is_some_and(|state| state.is_enabled.get())
    }

    /// Has [`on_touch_began`](Self::on_touch_began) hear of each new touch, wherever it is and even if
    /// this node is hidden. There is nothing to undo when the node exits.
    ///
    /// A touch that the node has taken is cancelled when the node is disabled or stops running, and when
    /// a transition begins. If the node's own touch handler causes that, it finishes first. A paused node
    /// misses the moves, and its touch is cancelled if the finger is lifted before it resumes.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// use rc_core::scene::{Director, Touch, TouchPhase};
    ///
    /// #[derive(RefObject, Default)]
    /// struct Map { base: Node }
    ///
    /// #[methods]
    /// impl Map {
    ///     #[rc(override)]
    ///     fn on_touch_began(&self, _: &Touch) -> bool {
    ///         true
    ///     }
    ///
    ///     #[rc(override)]
    ///     fn on_touch_moved(&self, touch: &Touch) {
    ///         self.set_position(self.position() + touch.delta());
    ///     }
    /// }
    ///
    /// let (director, map) = (Director::shared(), Retained::new(Map::default()));
    /// map.set_touch_enabled(true);
    /// director.overlay().add_child(&map);
    /// director.touch(TouchPhase::Began, 0, (10.0, 10.0));
    /// director.touch(TouchPhase::Moved, 0, (40.0, 10.0));
    /// assert_eq!(map.position().x, 30.0);
    /// ```
    #[doc(alias("setTouchEnabled", "addTargetedDelegate", "EventListenerTouchOneByOne"))]
    pub fn set_touch_enabled(&self, is_enabled: bool) {
        if is_enabled == self.is_touch_enabled() {
            return;
        }
        self.extras().touch.is_enabled.set(is_enabled);
        if is_enabled {
            // Entering and exiting pass quickly over subtrees without this flag.
            self.flag_up(Flag::HooksBelow as u8);
            self.start_hearing_touches();
        } else {
            let mut panic = FirstPanic::default();
            self.stop_hearing_touches(&mut panic);
            panic.resume();
        }
    }

    /// Whether a touch that this node takes is offered to no later node. At first it is offered on.
    #[doc(alias = "isSwallowTouches")]
    pub fn swallows_touches(&self) -> bool {
        self.touch_state().is_some_and(|state| state.swallows.get())
    }

    /// Sets [`swallows_touches`](Self::swallows_touches).
    #[doc(alias("setSwallowTouches", "setSwallowsTouches"))]
    pub fn set_swallows_touches(&self, swallows: bool) {
        self.extras().touch.swallows.set(swallows);
    }

    /// Nodes are offered a touch from the lowest priority up. Those at 0, where each starts, go from
    /// front to back. Other equals go in the order that they began to listen.
    #[doc(alias = "getTouchPriority")]
    pub fn touch_priority(&self) -> i32 {
        self.touch_state().map_or(0, |state| state.priority.get())
    }

    /// Sets [`touch_priority`](Self::touch_priority).
    #[doc(alias("setTouchPriority", "addEventListenerWithFixedPriority"))]
    pub fn set_touch_priority(&self, priority: i32) {
        self.extras().touch.priority.set(priority);
    }

    pub(super) fn copy_touch_settings(&self, original: &Self) {
        if original.touch_state().is_some() {
            self.set_touch_enabled(original.is_touch_enabled());
            self.set_swallows_touches(original.swallows_touches());
            self.set_touch_priority(original.touch_priority());
        }
    }

    fn touch_state(&self) -> Option<&TouchState> {
        self.extras.get().map(|extras| &extras.touch)
    }

    /// The node has just started running, or been enabled.
    pub(super) fn start_hearing_touches(&self) {
        if self.is_touch_enabled() && self.is_running() {
            let listeners = TouchListeners::shared();
            let mut nodes = listeners.nodes.borrow_mut();
            let key = nodes.last_key_value().map_or(0, |(last, _)| last + 1);
            nodes.insert(key, self.weak());
            self.extras().touch.listener_key.set(Some(key));
        }
    }

    /// The node has just stopped running, or been disabled.
    pub(super) fn stop_hearing_touches(&self, panic: &mut FirstPanic) {
        let Some(state) = self.touch_state() else { return };
        if let (Some(key), Some(listeners)) =
            (state.listener_key.take(), TouchListeners::try_shared())
        {
            listeners.nodes.borrow_mut().remove(&key);
        }
        state.lost.borrow_mut().extend(state.taken.take());
        self.cancel_lost_touches(state, panic);
    }

    /// This thread's nodes that are enabled and running, in the order that they became so.
    pub(in crate::scene) fn touch_listeners() -> Vec<Retained<Self>> {
        TouchListeners::shared().nodes.borrow().values().filter_map(|node| node.upgrade()).collect()
    }

    /// Offers a new touch, if this node hears touches. Says whether it was taken.
    pub(in crate::scene) fn offer_touch(&self, touch: Touch, panic: &mut FirstPanic) -> bool {
        let state = &self.extras().touch;
        let is_listening = || state.listener_key.get().is_some();
        let mut is_taken = false;
        // It is handling already if its `on_touch_cancelled` has sent this touch.
        if is_listening() && !self.is_paused() && !state.is_handling.get() {
            handle(state, panic, || is_taken = self.on_touch_began(&touch));
        }
        if is_taken && is_listening() {
            state.taken.borrow_mut().push(touch);
        } else if is_taken {
            state.lost.borrow_mut().push_back(touch);
        }
        self.cancel_lost_touches(state, panic);
        is_taken
    }

    /// Tells this node what has become of a touch, if it still has that one.
    pub(in crate::scene) fn update_touch(
        &self,
        phase: TouchPhase,
        touch: Touch,
        panic: &mut FirstPanic,
    ) {
        let state = &self.extras().touch;
        let Some(index) = state.taken.borrow().iter().position(|it| it.id() == touch.id()) else {
            return;
        };
        if phase == TouchPhase::Moved {
            state.taken.borrow_mut()[index] = touch;
        } else {
            state.taken.borrow_mut().remove(index);
        }
        match (phase, self.is_paused()) {
            (TouchPhase::Moved, true) => {}
            (TouchPhase::Moved, false) => handle(state, panic, || self.on_touch_moved(&touch)),
            (TouchPhase::Ended, false) => handle(state, panic, || self.on_touch_ended(&touch)),
            _ => state.lost.borrow_mut().push_back(touch),
        }
        self.cancel_lost_touches(state, panic);
    }

    /// This waits while one of the node's handlers is running, since that may have borrowed its fields.
    fn cancel_lost_touches(&self, state: &TouchState, panic: &mut FirstPanic) {
        let next = || state.lost.borrow_mut().pop_front();
        while !state.is_handling.get()
            && let Some(touch) = next()
        {
            handle(state, panic, || self.on_touch_cancelled(&touch));
        }
    }
}

/// Runs one touch handler of the node that has `state`.
fn handle(state: &TouchState, panic: &mut FirstPanic, handler: impl FnOnce()) {
    state.is_handling.set(true);
    panic.catch(handler);
    state.is_handling.set(false);
}
