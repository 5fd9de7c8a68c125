//! Keeping a node's children in z-order. Nothing here calls a hook.
//!
//! A child that is out of place is only marked. The list is sorted when its order is next needed.

use super::node::{ChildList, Node, OwnChildren};
use super::phase::{Flag, Listing, Role};
use crate::collections::list::{Holder, InlineList, List, Position, Walk};
use crate::handle::shared::Shared;
use crate::heap::prefetch::prefetch_whole;
use crate::object::retains::{Handle, Tracer};
use crate::scene::back_pointer::BackPointer;
use crate::thread::unwind::FirstPanic;
use crate::{RefCounted, Retain, Retained, Slot};
use std::cell::Cell;
use std::ptr;

pub(super) type SharedList = Retained<Shared<ChildList>>;

// SAFETY: the handle keeps the list alive, and only ever shares it.
#[allow(unsafe_code)]
unsafe impl Holder for SharedList {
    type Element = Retained<Node>;

    #[inline]
    fn list(&self) -> &List<Retained<Node>> {
        &self.list
    }
}

impl Handle for OwnChildren {
    type Class = Node;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some(own) = self.get() {
            own.list.for_each_held(|child| child.trace(tracer));
        }
    }
}

impl Drop for OwnChildren {
    #[inline]
    fn drop(&mut self) {
        if let Some(own) = self.get() {
            own.release_all();
        }
    }
}

impl Node {
    /// This node's child list, which is made if it has none.
    ///
    /// # Panics
    ///
    /// If the node is unmanaged, unless that is because it is being destroyed.
    #[inline]
    #[track_caller]
    pub(super) fn child_list(&self) -> &SharedList {
        match self.children.get() {
            Some(own) if own.parent.is_set() => own,
            _ => self.claim_child_list(),
        }
    }

    /// Makes the list if need be, and points it at this node.
    #[track_caller]
    fn claim_child_list(&self) -> &SharedList {
        let is_dying = self.is_being_destroyed();
        if !is_dying {
            Self::counted_ptr(self);
        }
        if self.children.get().is_none() {
            let clock =
                self.siblings.get().filter(|_| self.is_running()).and_then(|it| it.clock.get());
            let own = Shared::place(ChildList {
                unsorted: Cell::new(0),
                behind: Cell::new(0),
                is_running: Cell::new(self.is_running()),
                parent_has_hooks: Cell::new(self.hook_count() > 0),
                list: InlineList::new(),
                last_arrival: Cell::new(0),
                top_z: Cell::new(i32::MIN),
                searched: Cell::new(0),
                parent: BackPointer::new(),
                clock: Slot::from(clock),
            });
            // SAFETY: it is new and has been placed for good, and the tree never calls `clear`.
            #[allow(unsafe_code)]
            unsafe {
                own.list.attach()
            };
            // Not `get_or_init`, which is compiled as if it were rare.
            _ = self.children.0.set(own);
        }
        let own = self.children.get().expect("it has just been made");
        if !is_dying {
            own.parent.set(self);
            own.parent_has_hooks.set(self.hook_count() > 0);
        }
        own
    }

    #[inline(always)]
    pub(in crate::scene) fn prefetch_child_list(&self) {
        if let Some(own) = self.children.get() {
            prefetch_whole(&**own);
        }
    }

    /// This node's child list, if `child` is in it.
    #[inline]
    pub(super) fn list_with(&self, child: &Node) -> Option<&SharedList> {
        self.children.get().filter(|&own| child.siblings.get().as_ref() == Some(own))
    }

    /// For a node whose `parent` gives `None`. It may still be listed by one that is being destroyed.
    #[inline]
    pub(super) fn leave_dying_parent(&self) {
        if let Some(siblings) = self.siblings.get() {
            std::hint::cold_path();
            siblings.unlink(self);
        }
    }

    /// Of two siblings, the one that is drawn later has the greater key. It needs no sort.
    pub(in crate::scene) fn sibling_order(&self) -> impl Ord + use<> {
        let place = self.siblings.get().and_then(|siblings| {
            if siblings.list.is_reordered() {
                siblings.list.index_of(|each| ptr::eq(&**each, self)).map(|index| index as i64)
            } else {
                siblings.locate(self).map(i64::from)
            }
        });
        (self.z_order(), self.arrival.get(), place)
    }

    /// Sets the z-order. If that changes it, the node goes after its siblings of the same z-order.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// let sky = Retained::new(Node::new());
    /// a.add_child(&sky);
    /// sky.set_z_order(-1);
    /// assert_eq!(a.children().first(), Some(sky));
    /// ```
    #[doc(alias("setLocalZOrder", "reorderSubview"))]
    #[inline]
    pub fn set_z_order(&self, z_order: i32) {
        match self.siblings.get() {
            Some(siblings) if z_order != self.z_order() => siblings.reorder(self, z_order),
            _ => self.z_order.set(z_order),
        }
    }

    /// Sets the z-order of `child`, and puts it after its equals even if that is no change. Says
    /// whether it is a child of this node.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [hand, ace, king] = [(); 3].map(|()| Retained::new(Node::new()));
    /// hand.add_child(&ace);
    /// hand.add_child(&king);
    /// hand.reorder_child(&ace, 0);
    /// assert_eq!(hand.children().last(), Some(ace));
    /// ```
    #[doc(alias("reorderChild", "setZOrder"))]
    pub fn reorder_child(&self, child: &Node, z_order: i32) -> bool {
        let Some(siblings) = self.list_with(child) else {
            return self.child_container().is_some_and(|it| it.reorder_child(child, z_order));
        };
        siblings.reorder(child, z_order);
        true
    }
}

impl ChildList {
    /// Starts a walk that keeps the list alive.
    #[inline]
    pub(super) fn walk(this: &SharedList) -> Walk<SharedList> {
        this.sort();
        Walk::new(this.clone())
    }

    #[inline(always)]
    pub(super) fn sort(&self) {
        if self.unsorted.get() > 0 {
            self.sort_now();
        }
    }

    #[cold]
    fn sort_now(&self) {
        self.last_arrival.set(0);
        let take_arrival = |child: &Retained<Node>| child.arrival.take();
        self.list.sort_marked(self.unsorted.take() as usize, take_arrival, |child| child.z_order());
        self.top_z.set(self.list.last().map_or(i32::MIN, |last| last.z_order()));
    }

    /// Records that `child` has been put in the list.
    #[inline]
    fn link(this: &SharedList, child: &Node, position: Position) {
        this.note_change(child, Listing::Unlisted);
        child.list_position.set(position);
        child.siblings.replace(Some(this.clone()));
        child.pose.forget_world();
        this.note_z_order(child.z_order());
    }

    #[inline]
    fn note_z_order(&self, z_order: i32) {
        self.top_z.set(self.top_z.get().max(z_order));
        self.behind.set(self.behind.get() + u32::from(z_order < 0));
    }

    /// Gives `child` a z-order, and puts it after the others that have the same.
    #[inline]
    pub(super) fn reorder(&self, child: &Node, z_order: i32) {
        self.note_change(child, Listing::Reordered);
        self.behind.set(self.behind.get() - u32::from(child.z_order.replace(z_order) < 0));
        self.note_z_order(z_order);
        self.mark_unsorted(child);
    }

    /// Has the next sort put `child`, which is in the list, after the others of its z-order.
    #[inline]
    fn mark_unsorted(&self, child: &Node) {
        self.last_arrival.set(self.last_arrival.get() + 1);
        let was_sorted = child.arrival.replace(self.last_arrival.get()) == 0;
        self.unsorted.set(self.unsorted.get() + u32::from(was_sorted));
        if self.last_arrival.get() == u32::MAX {
            self.sort_now();
        }
    }

    /// Puts `child` after the other children of its z-order.
    #[inline]
    pub(super) fn push(this: &SharedList, child: &Node) {
        let is_in_order = this.unsorted.get() == 0 && child.z_order() >= this.top_z.get();
        Self::link(this, child, this.list.push_back(child.retain()));
        if !is_in_order {
            this.mark_unsorted(child);
        }
    }

    /// Puts `child` as near to `index` as its z-order allows.
    pub(super) fn insert(this: &SharedList, index: usize, child: &Node) {
        this.sort();
        let z_order = child.z_order();
        let count_while = |holds: fn(&i32, &i32) -> bool| {
            let (mut low, mut high) = (0, this.list.len());
            while low < high {
                let middle = low.midpoint(high);
                let is_before =
                    this.list.get(middle).is_some_and(|it| holds(&it.z_order(), &z_order));
                if is_before { low = middle + 1 } else { high = middle }
            }
            low
        };
        let index = index.clamp(count_while(i32::lt), count_while(i32::le));
        Self::link(this, child, this.list.insert(index, child.retain()));
    }

    #[inline]
    fn locate(&self, child: &Node) -> Option<Position> {
        let is_it = |each: &Retained<Node>| ptr::eq(&**each, child);
        let update_hint =
            |each: &Retained<Node>, position: Position| each.list_position.set(position);
        self.list.locate(child.list_position.get(), is_it, &self.searched, update_hint)
    }

    /// Takes `child` out, and returns the list's count of it.
    #[inline]
    pub(super) fn unlink(&self, child: &Node) -> Option<Retained<Node>> {
        let count = self.list.remove(self.locate(child)?);
        self.forget(child);
        count
    }

    #[inline]
    fn forget(&self, child: &Node) {
        self.note_change(child, Listing::Unlisted);
        child.pose.forget_world();
        self.unsorted.set(self.unsorted.get() - u32::from(child.arrival.take() != 0));
        self.behind.set(self.behind.get() - u32::from(child.z_order() < 0));
        child.siblings.clear();
        child.life.role.set(Role::Follower);
        child.life.set(Flag::Unannounced, false);
    }

    /// Releases the children of a node that has died. Each one's destructor may move the others.
    #[inline(never)]
    fn release_all(&self) {
        let mut panic = FirstPanic::default();
        self.sort();
        while let Some(child) = self.list.pop_front() {
            self.forget(&child);
            panic.catch(|| drop(child));
        }
        panic.resume();
    }
}
