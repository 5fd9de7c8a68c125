//! The cheapest walk, for drawing and the other passes that start one for every node.

use super::{Element, List, Position, UNTIDY, WALK};

/// A walk through the positions in the order of storage. It is small enough to stay in registers.
pub(crate) struct StoredWalk<'a, E: Element> {
    guard: Guard<'a, E>,
    /// The positions that are still to come. They are in `head..end` until the walk ends (L2).
    next: isize,
    end: isize,
}

struct Guard<'a, E: Element>(&'a List<E>);

impl<E: Element> List<E> {
    /// Starts a walk, unless one that is running has changed the order.
    #[inline(always)]
    pub(crate) fn walk_as_stored(&self) -> Option<StoredWalk<'_, E>> {
        let state = self.state.get();
        if state > WALK && self.nested_order().is_some() {
            return None;
        }
        self.state.set(state + WALK);
        Some(StoredWalk {
            guard: Guard(self),
            next: self.head.get() as isize,
            end: self.end.get() as isize,
        })
    }
}

impl<E: Element> StoredWalk<'_, E> {
    /// Lends each remaining element until `visit` says `false`. That element is still to come.
    ///
    /// With `is_noted`, removing the element that is being visited needs no search.
    #[inline(always)]
    pub(crate) fn while_true(&mut self, is_noted: bool, mut visit: impl FnMut(&E) -> bool) {
        let list = self.guard.0;
        while self.next < self.end {
            // SAFETY: the position is in range, and the walk keeps the element (L2).
            if let Some(element) = unsafe { list.copy_at(self.next) } {
                if is_noted {
                    list.visiting.set(self.next as Position);
                }
                if !visit(&element) {
                    return;
                }
            }
            self.next += 1;
        }
    }
}

impl<E: Element> Drop for Guard<'_, E> {
    #[inline(always)]
    fn drop(&mut self) {
        let state = self.0.state.get() - WALK;
        self.0.state.set(state);
        if state == UNTIDY {
            self.0.settle(true);
        }
    }
}
