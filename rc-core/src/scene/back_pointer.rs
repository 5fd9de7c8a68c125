//! A pointer from a part of a node back to that node.
//!
//! # Invariant
//!
//! - **B1.** A back pointer is kept only in its node's child list or in one of its node's tasks.
//!   `Node::on_last_count` clears all of those before the node's destructor starts.

use crate::{Object, RefObject, Retained};
use std::cell::Cell;
use std::ptr::NonNull;

/// Owns no count. Unlike a weak handle it needs no table, so following it is one load.
pub(super) struct BackPointer<T>(Cell<Option<NonNull<T>>>);

impl<T: RefObject> BackPointer<T> {
    #[inline]
    pub(super) const fn new() -> Self {
        Self(Cell::new(None))
    }

    /// # Panics
    ///
    /// If `node` is unmanaged.
    #[inline]
    #[track_caller]
    pub(super) fn set(&self, node: &T) {
        self.0.set(Some(crate::RefCounted::counted_ptr(node)));
        Object::of(node).watch_last_count(true);
    }

    #[inline]
    pub(super) fn get(&self) -> Option<Retained<T>> {
        // SAFETY: `set` was given a managed node, which is still managed (B1).
        Some(unsafe { Retained::share(self.0.get()?) })
    }

    /// Null unless it is set.
    #[inline(always)]
    pub(super) fn address(&self) -> *const T {
        match self.0.get() {
            Some(node) => node.as_ptr(),
            None => std::ptr::null(),
        }
    }

    #[inline]
    pub(super) fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    #[inline]
    pub(super) fn clear(&self) {
        self.0.set(None);
    }
}
