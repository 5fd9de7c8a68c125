//! Finding and visiting nodes.

use super::Node;
use crate::{ObjectExt, RefObject, Retain, Retained};
use std::iter::FusedIterator;

impl Node {
    /// The first child that is a `T` and has this tag.
    #[doc(alias("getChildByTag", "getSubviewByTag"))]
    pub fn child_by_tag<T: RefObject>(&self, tag: i32) -> Option<Retained<T>> {
        self.find_child(|child| child.tag() == tag)
    }

    /// The first child that is a `T` and has this name.
    #[doc(alias("getChildByName", "getSubviewByTextTag"))]
    pub fn child_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        self.find_child(|child| child.is_named(name))
    }

    /// The first child that is a `T` and that `matches` accepts.
    pub fn find_child<T: RefObject>(
        &self,
        mut matches: impl FnMut(&Node) -> bool,
    ) -> Option<Retained<T>> {
        let mut walk = self.sorted_children().walk();
        walk.find(|_, child| matches(child).then(|| child.downcast::<T>())?.map(T::retain))
    }

    /// The first descendant, in the order of [`walk`](Self::walk), that is a `T` and has this name.
    pub fn descendant_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        self.descendants().filter(|node| node.is_named(name)).find_map(|node| node.try_cast().ok())
    }

    /// Removes the first child with this tag, and says whether there was one.
    #[doc(alias("removeChildByTag", "removeSubviewByTag"))]
    pub fn remove_child_by_tag(&self, tag: i32) -> bool {
        self.child_by_tag::<Node>(tag).is_some_and(|child| self.remove_child(&child))
    }

    /// Removes the first child with this name, and says whether there was one.
    #[doc(alias = "removeChildByName")]
    pub fn remove_child_by_name(&self, name: &str) -> bool {
        self.child_by_name::<Node>(name).is_some_and(|child| self.remove_child(&child))
    }

    /// Whether `node` is somewhere below this one.
    #[inline]
    pub fn is_ancestor_of(&self, node: &Node) -> bool {
        !self.children().is_empty() && self.is_above(node).is_some()
    }

    /// Climbs from `node` one step for each node counted in this subtree, which is as far as this
    /// node can be. So the cost is the lesser of the depth and the size, however a tree is built.
    fn is_above(&self, node: &Node) -> Option<()> {
        let mut above = node.parent()?;
        let mut uncounted: Vec<Retained<Node>> = Vec::new();
        let mut counting = self.retain();
        loop {
            for _ in 0..counting.children().len() {
                if above.is_same(self) {
                    return Some(());
                }
                above = above.parent()?;
            }
            uncounted.extend(counting.children.hold().filter(|child| !child.children().is_empty()));
            counting = uncounted.pop()?;
        }
    }

    /// Lends this node and then each descendant, parents before children.
    ///
    /// It visits what nested calls of `children().for_each` would, at any depth.
    #[doc(alias = "visit")]
    pub fn walk(&self, mut visit: impl FnMut(&Node)) {
        visit(self);
        self.descendants().for_each(|node| visit(&node));
    }

    /// The nodes below this one, in the order of [`walk`](Self::walk).
    pub fn descendants(&self) -> Descendants {
        let mut descendants = Descendants { waiting: Vec::new(), last: None };
        descendants.queue_children(self);
        descendants
    }
}

/// See [`Node::descendants`].
#[must_use = "iterators are lazy"]
pub struct Descendants {
    /// Each with its count of departures when it was queued. The next is on top.
    waiting: Vec<(Retained<Node>, u32)>,
    /// The node yielded last. Its children are read once the caller has finished with it.
    last: Option<Retained<Node>>,
}

impl Descendants {
    #[inline]
    fn queue_children(&mut self, parent: &Node) {
        parent.stack_children(&mut self.waiting, |child| (child.retain(), child.departures.get()));
    }
}

impl Iterator for Descendants {
    type Item = Retained<Node>;

    #[inline]
    fn next(&mut self) -> Option<Retained<Node>> {
        if let Some(last) = self.last.take() {
            self.queue_children(&last);
        }
        loop {
            let (node, departures) = self.waiting.pop()?;
            if node.departures.get() == departures {
                return Some(self.last.insert(node).clone());
            }
        }
    }
}

impl FusedIterator for Descendants {}
