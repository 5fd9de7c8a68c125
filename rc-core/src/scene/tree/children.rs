//! The public view of a node's children.

use super::node::Node;
use crate::Retained;
use crate::collections::list::{List, Walk};
use crate::collections::walk_iterator;
use std::{fmt, ptr};

/// A view of a node's children. It is live: it shows later changes too.
///
/// ```
/// # use rc_core::prelude::*;
/// let scene = Retained::new(Node::new());
/// autoreleasepool(|pool| scene.add_child(Node::create(pool)));
/// scene.children().for_each(|child| _ = child.remove_from_parent());
/// assert!(scene.children().is_empty());
/// ```
#[derive(Clone, Copy)]
pub struct Children<'a>(&'a Node);

impl Node {
    /// A view of the children, for reading and walking.
    #[doc(alias("getChildren", "getSubviews"))]
    #[inline]
    pub fn children(&self) -> Children<'_> {
        Children(self)
    }
}

impl<'a> Children<'a> {
    #[inline]
    pub(super) fn sorted(self) -> Option<&'a List<Retained<Node>>> {
        let own = self.0.children.get()?;
        own.sort();
        Some(&own.list)
    }

    /// The number of children.
    #[doc(alias = "getChildrenCount")]
    #[inline]
    #[must_use]
    pub fn len(self) -> usize {
        self.0.children.get().map_or(0, |own| own.list.len())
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
        self.sorted()?.get(index)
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
        self.sorted()?.last()
    }

    /// Whether `node` is one of the children.
    #[inline]
    #[must_use]
    pub fn contains(self, node: &Node) -> bool {
        self.0.list_with(node).is_some()
    }

    /// The index of `node`.
    #[must_use]
    pub fn index_of(self, node: &Node) -> Option<usize> {
        self.sorted()?.index_of(|child| ptr::eq(&**child, node))
    }

    /// Lends each child in turn. This is the fastest walk: it changes no count.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// a.children().for_each(|child| child.set_tag(7));
    /// assert_eq!(b.tag(), 7);
    /// ```
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(&Node)) {
        if let Some(list) = self.sorted() {
            list.walk().for_each(|_, child| visit(child));
        }
    }

    /// Starts a walk, which lasts until the iterator is dropped.
    #[inline]
    pub fn iter(self) -> ChildrenIter<'a> {
        ChildrenIter(MaybeWalk(self.sorted().map(List::walk)))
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
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
/// a.add_child(&b);
/// assert!(a.children().iter().eq([b]));
/// ```
#[must_use = "iterators are lazy"]
pub struct ChildrenIter<'a>(MaybeWalk<'a>);

/// A leaf has no list to walk.
struct MaybeWalk<'a>(Option<Walk<&'a List<Retained<Node>>>>);

impl MaybeWalk<'_> {
    #[inline]
    fn lend(&mut self, backwards: bool) -> Option<&Retained<Node>> {
        self.0.as_mut()?.lend(backwards)
    }

    fn most_left(&self) -> usize {
        self.0.as_ref().map_or(0, Walk::most_left)
    }
}

walk_iterator!([] ChildrenIter<'_>, Retained<Node>, |child| Some(child.clone()));
