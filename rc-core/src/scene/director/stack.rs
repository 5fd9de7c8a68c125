//! The stack of scenes, and the scenes that have left it.

use crate::scene::Node;
use crate::{HoldsObjects, ObjectExt, RefDeque, RefVec, Retained, Weak};
use std::cell::RefCell;
use std::collections::HashMap;

/// Changing it runs no hook and frees no scene: one that is popped waits to be cleaned up.
#[derive(Default, HoldsObjects)]
pub(super) struct SceneStack {
    scenes: RefVec<Node>,
    /// Oldest first. A scene here may have been pushed again since.
    popped: RefDeque<Node>,
    /// How many times each scene is on the stack. 0 means that it has still to be cleaned up.
    counts: RefCell<HashMap<Weak<Node>, usize>>,
}

impl SceneStack {
    pub(super) fn len(&self) -> usize {
        self.scenes.len()
    }

    pub(super) fn top(&self) -> Option<Retained<Node>> {
        self.scenes.last()
    }

    pub(super) fn push(&self, scene: &Node) {
        self.scenes.push(scene);
        *self.counts.borrow_mut().entry(scene.weak()).or_default() += 1;
    }

    /// Pops scenes until at most `len` are left.
    pub(super) fn truncate(&self, len: usize) {
        while self.len() > len
            && let Some(scene) = self.scenes.pop()
        {
            self.counts.borrow_mut().entry(scene.weak()).and_modify(|count| *count -= 1);
            self.popped.push_back(&scene);
        }
    }

    /// The scenes that have been popped since the last call, oldest first.
    pub(super) fn take_popped(&self) -> Vec<Retained<Node>> {
        std::iter::from_fn(|| self.popped.pop_front()).collect()
    }

    /// Whether `scene` has left the stack and has still to be cleaned up, which the caller must now do.
    pub(super) fn forget_if_popped(&self, scene: &Node) -> bool {
        let mut counts = self.counts.borrow_mut();
        counts.get(&scene.weak()) == Some(&0) && counts.remove(&scene.weak()).is_some()
    }
}
