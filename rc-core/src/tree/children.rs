//! A node's children, in z-order.

use super::Node;
use crate::Retained;
use crate::collections::sequence::{Position, Sequence, Tracker, Walk};
use std::fmt;
use std::iter::FusedIterator;

pub(super) type ChildList = Sequence<Retained<Node>, InChild>;

/// Each child remembers its own position, so removing it needs no search.
#[derive(Default)]
pub(super) struct InChild;

impl Tracker<Retained<Node>> for InChild {
    type Key = ();

    #[inline]
    fn admit(&self, child: &Retained<Node>, position: Position) -> (u32, ()) {
        child.position.set(position);
        (0, ())
    }

    #[inline]
    fn moved<'a>(&self, children: impl Iterator<Item = (&'a Retained<Node>, u32, Position)>) {
        children.for_each(|(child, _, position)| child.position.set(position));
    }
}

/// What is known about the z-orders of a node's children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ZOrder {
    AllZero,
    Sorted,
    Unsorted,
}

impl Node {
    #[inline]
    pub(super) fn sorted_children(&self) -> &ChildList {
        if self.children_z.get() == ZOrder::Unsorted {
            self.sort_children();
        }
        &self.children
    }

    /// Pushes something for each child, so that the first child's is on top.
    #[inline]
    pub(super) fn stack_children<T>(&self, stack: &mut Vec<T>, make: impl Fn(&Node) -> T) {
        if !self.children().is_empty() {
            let first = stack.len();
            self.children().for_each(|child| stack.push(make(child)));
            stack[first..].reverse();
        }
    }

    #[cold]
    fn sort_children(&self) {
        self.children_z.set(ZOrder::Sorted);
        let rank = |child: &Node| i64::from(child.z_order()) << 32 | i64::from(child.arrival.get());
        self.children.sort_by_plain_key(|child| rank(child));
        self.children.hold().for_each_at(|_, child| child.arrival.set(0));
        self.arrivals.set(0);
    }

    /// Has the next sort put `child` after its equals, so the order does not depend on when that is.
    pub(super) fn note_arrival(&self, child: &Node) {
        if self.arrivals.get() == u32::MAX {
            self.sort_children();
        }
        self.children_z.set(ZOrder::Unsorted);
        self.arrivals.update(|last| last + 1);
        child.arrival.set(self.arrivals.get());
    }

    /// Notes whether `child`, about to go in at `index`, keeps the list sorted.
    #[inline]
    pub(super) fn expect_z(&self, index: usize, child: &Node) {
        let z_order = child.z_order();
        child.arrival.set(0);
        match self.children_z.get() {
            ZOrder::AllZero if z_order == 0 => {}
            ZOrder::Unsorted => self.note_arrival(child),
            _ => {
                let z_at = |index: usize| Some(self.children.get(index)?.z_order());
                let fits = index.checked_sub(1).and_then(z_at).is_none_or(|z| z <= z_order)
                    && z_at(index).is_none_or(|z| z_order <= z);
                self.children_z.set(if fits { ZOrder::Sorted } else { ZOrder::Unsorted });
            }
        }
    }
}

/// A view of a node's children. It is live: it shows later changes too.
#[derive(Clone, Copy)]
pub struct Children<'a>(pub(super) &'a Node);

impl<'a> Children<'a> {
    /// The number of children.
    #[doc(alias = "getChildrenCount")]
    #[inline]
    #[must_use]
    pub fn len(self) -> usize {
        self.0.children.len()
    }

    /// Whether there are no children.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The child at `index`.
    #[inline]
    #[must_use]
    pub fn get(self, index: usize) -> Option<Retained<Node>> {
        self.0.sorted_children().get(index)
    }

    /// The first child, which has the lowest z-order.
    #[inline]
    #[must_use]
    pub fn first(self) -> Option<Retained<Node>> {
        self.get(0)
    }

    /// The last child, which has the highest z-order.
    #[inline]
    #[must_use]
    pub fn last(self) -> Option<Retained<Node>> {
        self.0.sorted_children().last()
    }

    /// Whether `node` is one of the children.
    #[inline]
    #[must_use]
    pub fn contains(self, node: &Node) -> bool {
        node.parent.to_weak().points_to(self.0)
    }

    /// The index of `node`.
    #[must_use]
    pub fn index_of(self, node: &Node) -> Option<usize> {
        self.0.sorted_children().index_of(|child| std::ptr::eq(&**child, node))
    }

    /// Lends each child in turn. This is the fastest walk: it changes no count.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(&Node)) {
        self.0.sorted_children().walk().for_each_at(
            #[inline(always)]
            |_, child| visit(child),
        );
    }

    /// Starts a walk, which lasts until the iterator is dropped.
    #[inline]
    pub fn iter(self) -> ChildrenIter<'a> {
        ChildrenIter(self.0.sorted_children().walk())
    }
}

impl<'a> IntoIterator for Children<'a> {
    type Item = Retained<Node>;
    type IntoIter = ChildrenIter<'a>;

    #[inline]
    fn into_iter(self) -> ChildrenIter<'a> {
        self.iter()
    }
}

impl fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

/// A walk over a node's children that retains each in turn.
#[must_use = "iterators are lazy"]
pub struct ChildrenIter<'a>(Walk<'a, Retained<Node>, InChild>);

impl Iterator for ChildrenIter<'_> {
    type Item = Retained<Node>;

    #[inline(always)]
    fn next(&mut self) -> Option<Retained<Node>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for ChildrenIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Retained<Node>> {
        self.0.next_back()
    }
}

impl FusedIterator for ChildrenIter<'_> {}
