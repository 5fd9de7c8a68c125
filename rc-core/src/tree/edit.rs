//! Adding and removing children.

use super::Node;
use super::events::Role;
use crate::thread::unwind::FirstPanic;
use crate::{ObjectExt, Retain};
use std::error::Error;
use std::{fmt, ptr};

/// Why a node cannot be added. The tree is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeError {
    /// The node would be its own child.
    UnderItself,
    /// The new parent is one of the node's descendants.
    UnderDescendant,
    /// The node has a parent already.
    AlreadyHasParent,
}

impl fmt::Display for TreeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnderItself => "a node cannot be its own child",
            Self::UnderDescendant => {
                "a node cannot go under its own descendant: call `remove_from_parent` on the descendant first"
            }
            Self::AlreadyHasParent => "the node already has a parent: call `remove_from_parent` first",
        })
    }
}

impl Error for TreeError {}

impl Node {
    /// Retains `child`, and puts it after the other children of its z-order. If this node is
    /// running, the child's subtree enters.
    ///
    /// # Panics
    ///
    /// For any [`TreeError`], or if either node is [unmanaged](crate::Object). Nothing changes.
    #[doc(alias("addChild", "addSubview"))]
    #[inline]
    #[track_caller]
    pub fn add_child(&self, child: &Node) {
        if let Err(error) = self.try_add_child(child) {
            self.refuse(child, error);
        }
    }

    /// Sets the z-order of `child` and adds it.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child).
    #[doc(alias = "insertSubview")]
    #[track_caller]
    pub fn add_child_with_z(&self, child: &Node, z_order: i32) {
        if self.check_adoption(child).is_ok() {
            child.set_z_order(z_order);
        }
        self.add_child(child);
    }

    /// Like [`add_child`](Self::add_child), but returns a [`TreeError`].
    ///
    /// # Errors
    ///
    /// If `child` is this node or one of its ancestors, or has a parent.
    #[inline]
    #[track_caller]
    pub fn try_add_child(&self, child: &Node) -> Result<(), TreeError> {
        self.check_adoption(child)?;
        self.adopt(self.children.len(), child);
        Ok(())
    }

    /// Adds `child` at `index`. Z-order still comes first, so this places it among its equals.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child), or if `index` is greater than the number of children.
    #[doc(alias = "insertSubview")]
    #[track_caller]
    pub fn insert_child(&self, index: usize, child: &Node) {
        if let Err(error) = self.check_adoption(child) {
            self.refuse(child, error);
        }
        self.sorted_children().check_insertion(index);
        self.adopt(index, child);
    }

    #[inline]
    fn check_adoption(&self, child: &Node) -> Result<(), TreeError> {
        if ptr::eq(self, child) {
            Err(TreeError::UnderItself)
        } else if child.is_ancestor_of(self) {
            Err(TreeError::UnderDescendant)
        } else if !child.parent.is_empty() {
            Err(TreeError::AlreadyHasParent)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, child: &Node, error: TreeError) -> ! {
        panic!("cannot add this `{}` to this `{}`: {error}", child.class_name(), self.class_name());
    }

    #[inline(always)]
    #[track_caller]
    fn adopt(&self, index: usize, child: &Node) {
        let (parent, retained) = (self.weak(), child.retain());
        self.expect_z(index, child);
        child.parent.set_weak(parent);
        child.life.role.set(Role::Follower);
        if index == self.children.len() {
            self.children.push_back(retained);
        } else {
            self.children.insert(index, retained);
        }
        if self.is_running() != child.is_running() {
            child.spread_running();
        }
    }

    /// Releases `child`, in O(1), and says whether it was a child of this node.
    ///
    /// If it is running, its subtree exits first, while `parent` still answers.
    #[doc(alias("removeChild", "removeSubview"))]
    #[inline]
    pub fn remove_child(&self, child: &Node) -> bool {
        if !self.children().contains(child) {
            return false;
        }
        if child.is_running() || child.life.role.get() == Role::Leaving {
            self.remove_running(child);
        } else {
            self.detach(child);
        }
        true
    }

    fn remove_running(&self, child: &Node) {
        let mut panic = FirstPanic::default();
        child.life.role.set(Role::Leaving);
        panic.catch(|| child.spread_running());
        // Unless a hook has already removed it, and perhaps added it somewhere.
        if child.life.role.get() == Role::Leaving {
            child.life.role.set(Role::Follower);
            self.detach(child);
        }
        panic.resume();
    }

    #[inline]
    fn detach(&self, child: &Node) {
        child.parent.clear();
        child.departures.update(|count| count.wrapping_add(1));
        self.children.remove(child.position.get());
    }

    /// Removes this node from its parent, and says whether it had one.
    #[doc(alias("removeFromParent", "removeFromSuperview"))]
    #[inline]
    pub fn remove_from_parent(&self) -> bool {
        self.parent().is_some_and(|parent| parent.remove_child(self))
    }

    /// Removes each child in turn. Children that hooks add meanwhile stay.
    #[doc(alias("removeAllChildren", "removeAllSubviews"))]
    pub fn remove_all_children(&self) {
        let mut panic = FirstPanic::default();
        self.children().for_each(|child| panic.catch(|| _ = self.remove_child(child)));
        panic.resume();
    }
}
