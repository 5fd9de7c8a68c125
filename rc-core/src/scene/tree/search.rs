//! Finding nodes.

use super::child_list::SharedList;
use super::node::Node;
use crate::{ObjectExt, RefObject, Retain, Retained};
use std::iter::successors;

impl Node {
    /// The first child that is a `T` and has this tag.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (scene, hero) = (Retained::new(Node::new()), Retained::new(Node::new()));
    /// scene.add_child_with_z_and_tag(&hero, 0, 7);
    /// assert_eq!(scene.child_by_tag::<Node>(7), Some(hero));
    /// ```
    #[doc(alias("getChildByTag", "getSubviewByTag"))]
    #[inline]
    pub fn child_by_tag<T: RefObject>(&self, tag: i32) -> Option<Retained<T>> {
        self.look_up(|child| child.tag() == tag)
            .or_else(|| self.child_container()?.child_by_tag(tag))
    }

    /// The first child that is a `T` and has this name.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// b.set_name("hero");
    /// assert_eq!(a.child_by_name::<Node>("hero"), Some(b));
    /// ```
    #[doc(alias("getChildByName", "getSubviewByTextTag"))]
    pub fn child_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        self.look_up(|child| child.is_named(name))
            .or_else(|| self.child_container()?.child_by_name(name))
    }

    /// [`find_child`](Self::find_child), for a test that changes nothing. In a walk, reading every child is
    /// quicker than sorting them.
    #[inline]
    fn look_up<T: RefObject>(&self, matches: impl Fn(&Node) -> bool) -> Option<Retained<T>> {
        let own = self.children.get()?;
        if own.unsorted.get() == 0 || !own.list.is_walked() {
            return self.find_child(matches);
        }
        let mut first: Option<((i32, u32), Retained<T>)> = None;
        own.list.scan_all(|_, child| {
            if matches(child)
                && let (rank, Some(found)) =
                    ((child.z_order(), child.arrival.get()), child.downcast::<T>())
                && first.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                first = Some((rank, found.retain()));
            }
        });
        Some(first?.1)
    }

    /// The first child that is a `T` and that `matches` accepts.
    #[inline]
    pub fn find_child<T: RefObject>(
        &self,
        mut matches: impl FnMut(&Node) -> bool,
    ) -> Option<Retained<T>> {
        let children = self.children().sorted()?;
        children
            .scan(|_, child| if matches(child) { child.downcast().map(T::retain) } else { None })
    }

    /// The first descendant that is a `T` and has this name. A node's children are all tried before any
    /// of theirs.
    #[doc(alias = "enumerateChildren")]
    pub fn descendant_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        let among_children = |node: &Node| node.find_child(|child| child.is_named(name));
        among_children(self).or_else(|| self.descendants().find_map(|node| among_children(&node)))
    }

    /// The parent, if it is a `T`.
    #[inline]
    pub fn parent_as<T: RefObject>(&self) -> Option<Retained<T>> {
        self.parent()?.try_cast().ok()
    }

    /// The nearest node above this one that is a `T`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Level { base: Node }
    ///
    /// let [layer, coin] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let level = Retained::new(Level::default());
    /// level.add_child(&layer);
    /// layer.add_child(&coin);
    /// assert_eq!((coin.ancestor::<Level>(), coin.parent_as::<Level>()), (Some(level), None));
    /// ```
    pub fn ancestor<T: RefObject>(&self) -> Option<Retained<T>> {
        successors(self.parent(), |node| node.parent()).find_map(|node| node.try_cast().ok())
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
        let Some(own) = self.children.get() else { return false };
        !node.siblings.is_empty() && is_below(node, own)
    }
}

/// Whether `node` is in `list`, or below a node that is.
///
/// It climbs from `node`. That alone would make building a deep tree quadratic, so it also counts the
/// nodes below `list` as it goes, and stops once it has climbed further than those could reach.
fn is_below(node: &Node, list: &SharedList) -> bool {
    let mut above =
        successors(node.siblings.get(), |siblings| siblings.parent.get()?.siblings.get());
    // Gives the answer, if it is found within this many steps.
    let mut climb = |steps: usize| {
        (0..steps).find_map(|_| match above.next() {
            Some(siblings) if siblings != *list => None,
            found => Some(found.is_some()),
        })
    };
    let (mut uncounted, mut counting) = (Vec::new(), list.clone());
    let mut steps = 8 + counting.list.len();
    loop {
        if let Some(answer) = climb(steps) {
            return answer;
        }
        counting.list.scan_all(|_, child| uncounted.extend(child.children.get().cloned()));
        let Some(next) = uncounted.pop() else { return false };
        (steps, counting) = (next.list.len(), next);
    }
}
