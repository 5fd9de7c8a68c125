//! A node's children, in z-order.
//!
//! They are kept apart from the node, in a [`Family`] that they point back at. So a leaf is small,
//! and a child can still leave a parent whose destructor is running.

use super::Node;
use super::life::{Flag, Role};
use super::search::Labels;
use crate::collections::list::{ListWith, Position, Walk};
use crate::handle::shared::Shared;
use crate::object::retains::{Handle, Tracer};
use crate::scene::clock::Clock;
use crate::thread::unwind::FirstPanic;
use crate::{RefCounted, Retain, Retained, Slot};
use std::cell::{Cell, OnceCell};
use std::ptr::{self, NonNull};

pub(super) type Family = Shared<ListWith<Retained<Node>, Kin>>;
pub(super) type ChildWalk = Walk<Retained<Family>>;

/// What a family has beside its list. What every walk reads comes first.
#[repr(C)]
pub(super) struct Kin {
    /// The last `arrival` among the children, or 0 if they are sorted.
    arrivals: Cell<u32>,
    /// Whether a child has ever had a z-order below 0.
    pub(super) has_underlay: Cell<bool>,
    /// Whether the children should be running.
    pub(super) is_running: Cell<bool>,
    /// Whether a class in the owner's chain has hooks.
    pub(super) is_heard: Cell<bool>,
    /// No child has a greater z-order, so a new one that is not below this can go at the end. It is
    /// at least 0, so a child with a negative z-order takes the slow way, which sets `has_underlay`.
    top_z: Cell<i32>,
    /// See `List::locate`.
    searched: Cell<u32>,
    pub(super) owner: Owner,
    /// The clock of the running root, from before the children enter until after they exit.
    pub(super) clock: Slot<Shared<Clock>>,
    pub(super) labels: Labels,
}

/// The node that has a family, until its count reaches zero. It owns no count.
pub(super) struct Owner(Cell<Option<NonNull<Node>>>);

impl Owner {
    #[inline]
    fn set(&self, node: &Node) {
        self.0.set(Some(Node::counted_ptr(node)));
        node.watch_last_count(true);
    }

    #[inline(always)]
    pub(super) fn get(&self) -> Option<Retained<Node>> {
        // SAFETY: `set` was given a managed node, and has its last count call `forget` first.
        #[allow(unsafe_code)]
        Some(unsafe { Retained::share(self.0.get()?) })
    }

    #[inline(always)]
    pub(super) fn is_alive(&self) -> bool {
        self.0.get().is_some()
    }

    #[inline]
    pub(super) fn forget(&self) {
        self.0.set(None);
    }
}

/// The field in which a node has its family, from its first child on.
pub(super) struct OwnFamily(OnceCell<Retained<Family>>);

impl OwnFamily {
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self(OnceCell::new())
    }

    #[inline(always)]
    pub(super) fn get(&self) -> Option<&Retained<Family>> {
        self.0.get()
    }
}

impl Handle for OwnFamily {
    type Class = Node;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.get().inspect(|family| family.list.for_each_held(|child| child.trace(tracer)));
    }
}

impl Drop for OwnFamily {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(family) = self.get() {
            family.disperse();
        }
    }
}

impl Node {
    /// This node's family, which is made if it has none.
    ///
    /// # Panics
    ///
    /// If the node is unmanaged, unless that is because it is being destroyed.
    #[inline(always)]
    #[track_caller]
    pub(super) fn family(&self) -> &Retained<Family> {
        match self.children.get() {
            Some(family) if family.more.owner.is_alive() => family,
            _ => self.start_family(),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn start_family(&self) -> &Retained<Family> {
        let is_dying = self.is_being_destroyed();
        if !is_dying {
            Node::counted_ptr(self);
        }
        let clock = self.clock();
        if self.children.get().is_none() {
            let more = Kin {
                owner: Owner(Cell::new(None)),
                clock: clock.map_or_else(Slot::new, Slot::from),
                is_running: Cell::new(self.is_running()),
                is_heard: Cell::new(false),
                has_underlay: Cell::new(false),
                top_z: Cell::new(0),
                arrivals: Cell::new(0),
                searched: Cell::new(0),
                labels: Labels::default(),
            };
            // Not `get_or_init`, which is compiled as if it were rare.
            _ = self.children.0.set(ListWith::place(more));
        }
        let family = self.children.get().expect("it has just been made");
        if !is_dying {
            family.more.owner.set(self);
            family.more.is_heard.set(self.has_hooks());
        }
        family
    }

    /// This node's family, if `child` is in it.
    #[inline(always)]
    pub(super) fn family_with(&self, child: &Node) -> Option<&Retained<Family>> {
        self.children.get().filter(|&own| child.parent.get().as_ref() == Some(own))
    }

    /// Orders siblings. Those that are in their place and have equal ranks stay as they are.
    #[inline(always)]
    pub(super) fn rank(&self) -> i64 {
        i64::from(self.z_order()) << 32 | i64::from(self.arrival.get())
    }
}

impl Family {
    /// Starts a walk that keeps the family alive.
    #[inline]
    pub(super) fn walk(this: &Retained<Self>) -> ChildWalk {
        this.sort();
        Walk::new(this.clone())
    }

    #[inline(always)]
    pub(super) fn is_sorted(&self) -> bool {
        self.more.arrivals.get() == 0
    }

    #[inline(always)]
    pub(super) fn sort(&self) {
        if !self.is_sorted() {
            self.refile();
        }
    }

    #[inline(never)]
    fn refile(&self) {
        self.more.arrivals.set(0);
        self.more.labels.forget_arrivals();
        let has_moved = |child: &Retained<Node>| child.arrival.get() != 0;
        self.list.refile(has_moved, |child| child.rank(), |child| child.arrival.set(0));
        self.more.top_z.set(self.list.last().map_or(0, |last| last.z_order().max(0)));
    }

    /// Puts `child`, whose z-order has just been set, after its equals. That waits for the next sort,
    /// unless the list is so short that it is quicker to do now.
    #[inline(never)]
    pub(super) fn reorder(&self, child: &Node) {
        if self.list.len() > 32 || !self.list.is_at_rest() || !self.is_sorted() {
            return self.note_arrival(child, false);
        }
        let (z_order, mut from, mut before, mut index) = (child.z_order(), 0, 0, 0);
        self.list.scan_all(|_, each| {
            from = if ptr::eq(&**each, child) { index } else { from };
            before += usize::from(each.z_order() <= z_order);
            index += 1;
        });
        self.list.shift(from, before - 1);
        self.note_z_order(z_order);
    }

    #[inline]
    fn note_z_order(&self, z_order: i32) {
        self.more.top_z.update(|top| top.max(z_order));
        self.more.has_underlay.update(|has| has | (z_order < 0));
    }

    /// Has the next sort put `child` after its equals, so the order does not depend on when that is.
    #[inline]
    fn note_arrival(&self, child: &Node, is_new: bool) {
        if self.more.arrivals.get() == u32::MAX {
            self.refile();
        }
        self.more.arrivals.update(|last| last + 1);
        child.arrival.set(self.more.arrivals.get());
        self.note_z_order(child.z_order());
        self.note_labels(child, is_new);
    }

    /// Puts `child` after the other children of its z-order.
    #[inline(always)]
    pub(super) fn push(this: &Retained<Self>, child: Retained<Node>) {
        let z_order = child.z_order();
        if this.is_sorted() && z_order >= this.more.top_z.get() {
            this.more.top_z.set(z_order);
        } else if Self::place_or_note(this, &child) {
            return;
        }
        child.parent.replace(Some(this.clone()));
        child.position.set(this.list.next_position());
        this.list.push_back(child);
    }

    /// For a new child that may not belong at the end. If it belongs among the last few, this adds
    /// it and returns `true`. Otherwise the caller pushes it, and the next sort moves it.
    #[inline(never)]
    fn place_or_note(this: &Retained<Self>, child: &Node) -> bool {
        let len = this.list.len();
        let is_after =
            |index: usize| this.list.get(index).is_some_and(|it| it.z_order() <= child.z_order());
        let is_near =
            this.is_sorted() && this.list.is_at_rest() && len.checked_sub(8).is_none_or(is_after);
        if is_near {
            Self::insert(this, len, child);
        } else {
            this.note_arrival(child, true);
        }
        is_near
    }

    /// Puts `child` as near to `index` as its z-order allows. The list is sorted.
    pub(super) fn insert(this: &Retained<Self>, index: usize, child: &Node) {
        let (z_order, len) = (child.z_order(), this.list.len());
        let z_at = |index: usize| this.list.get(index).map_or(z_order, |it| it.z_order());
        let index = if index > 0 && z_at(index - 1) > z_order {
            let is_far = index > 8 && z_at(index - 8) > z_order;
            first_where(if is_far { 0 } else { index.saturating_sub(8) }, index, |at| {
                z_at(at) > z_order
            })
        } else {
            first_where(index, len, |at| z_at(at) >= z_order)
        };
        this.note_z_order(z_order);
        child.parent.replace(Some(this.clone()));
        child.position.set(this.list.insert(index, child.retain()));
    }

    /// Takes `child` out, and runs no hook. Returns the list's count of it.
    #[inline(always)]
    pub(super) fn unlink(&self, child: &Node) -> Option<Retained<Node>> {
        let is_it = |each: &Retained<Node>| ptr::eq(&**each, child);
        let remind = |each: &Retained<Node>, position: Position| each.position.set(position);
        let position = self.list.locate(child.position.get(), is_it, &self.more.searched, remind);
        let count = self.list.remove(position?);
        orphan(child);
        count
    }

    /// Releases the children of a node that has died. Each one's destructor may move the others.
    #[inline(never)]
    fn disperse(&self) {
        let mut panic = FirstPanic::default();
        self.sort();
        while let Some(child) = self.list.pop_front() {
            orphan(&child);
            panic.catch(|| drop(child));
        }
        panic.resume();
    }
}

#[inline(always)]
fn orphan(child: &Node) {
    child.parent.clear();
    child.arrival.set(0);
    child.life.role.set(Role::Follower);
    child.life.set(Flag::Unannounced, false);
}

/// The first index in `from..to` that `holds` for, or `to`. It holds for all that follow.
fn first_where(mut from: usize, mut to: usize, holds: impl Fn(usize) -> bool) -> usize {
    if from < to && holds(from) {
        return from;
    }
    while from < to {
        let middle = from.midpoint(to);
        if holds(middle) { to = middle } else { from = middle + 1 }
    }
    from
}
