//! A touch, and what a node keeps about touches. Nothing here knows the tree.

use glam::Vec2;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

/// What a finger has just done. See [`Director::touch`](crate::scene::Director::touch).
#[doc(alias = "EventCode")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TouchPhase {
    /// It came down.
    Began,
    /// It moved while it was down.
    Moved,
    /// It was lifted.
    Ended,
    /// The system took it away, as when a call comes in.
    Cancelled,
}

/// One finger, as a node's [`on_touch_began`](crate::Node::on_touch_began) and the like are shown it.
///
/// Its points are in the world, with y going up. For a node's own space, use
/// [`convert_to_node_space`](crate::Node::convert_to_node_space).
#[doc(alias("CCTouch", "CATouch"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    id: u64,
    location: Vec2,
    previous_location: Vec2,
    start_location: Vec2,
}

impl Touch {
    /// A finger that has just come down. A test may hand it straight to a node's handler.
    pub fn new(id: u64, location: impl Into<Vec2>) -> Self {
        let location = location.into();
        Self { id, location, previous_location: location, start_location: location }
    }

    /// The same finger, once it has moved on to `location`.
    #[must_use]
    pub fn moved_to(self, location: impl Into<Vec2>) -> Self {
        Self { location: location.into(), previous_location: self.location, ..self }
    }

    /// The number that the engine gave the finger.
    #[doc(alias("getID", "getId"))]
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Where it is.
    #[doc(alias = "getLocation")]
    pub fn location(&self) -> Vec2 {
        self.location
    }

    /// Where it was at its last event. As it begins, that is where it is.
    #[doc(alias = "getPreviousLocation")]
    pub fn previous_location(&self) -> Vec2 {
        self.previous_location
    }

    /// Where it came down.
    #[doc(alias = "getStartLocation")]
    pub fn start_location(&self) -> Vec2 {
        self.start_location
    }

    /// How far it has moved since its last event.
    #[doc(alias = "getDelta")]
    pub fn delta(&self) -> Vec2 {
        self.location - self.previous_location
    }
}

/// A node has one once it has been given any touch setting.
#[derive(Default)]
pub(super) struct TouchState {
    pub(super) is_enabled: Cell<bool>,
    pub(super) swallows: Cell<bool>,
    pub(super) priority: Cell<i32>,
    /// Its key among the thread's listeners, while it is enabled and running.
    pub(super) listener_key: Cell<Option<u64>>,
    /// The touches that it has taken, as they last were.
    pub(super) taken: RefCell<Vec<Touch>>,
    /// The touches that it has lost, and that `on_touch_cancelled` has still to be called for.
    pub(super) lost: RefCell<VecDeque<Touch>>,
    /// Whether one of its touch handlers is running.
    pub(super) is_handling: Cell<bool>,
}
