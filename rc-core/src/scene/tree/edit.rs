//! Adding and removing children.

use super::child_list::SharedList;
use super::hooks::{self, NodeEvents};
use super::node::{ChildList, Node};
use super::phase::{BELOW, Flag, Phase, Role};
use crate::thread::unwind::FirstPanic;
use crate::{ObjectExt, Retain, Retained};
use std::error::Error;
use std::{fmt, ptr};

/// Why a node cannot be added. The tree is unchanged.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
/// a.add_child(&b);
/// assert_eq!(b.try_add_child(&a), Err(rc_core::TreeError::UnderDescendant));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
                "a node cannot go under its own descendant: call `detach` on the descendant first"
            }
            Self::AlreadyHasParent => "the node already has a parent: use `move_to`",
        })
    }
}

impl Error for TreeError {}

/// Whether a child that is taken out is cleaned up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cleanup {
    Yes,
    No,
}

impl Node {
    /// Retains `child`, and puts it after the other children of its z-order. If this node is
    /// running, the child's subtree enters.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (scene, hero) = (Retained::new(Node::new()), Retained::new(Node::new()));
    /// scene.add_child(&hero);
    /// assert_eq!((hero.parent(), hero.retain_count()), (Some(scene), 2));
    /// ```
    ///
    /// # Panics
    ///
    /// For any [`TreeError`], or if either node is [unmanaged](crate::Object). Nothing changes. A
    /// destructor may add to its own node.
    #[doc(alias("addChild", "addSubview"))]
    #[inline]
    #[track_caller]
    pub fn add_child(&self, child: &Node) {
        self.add_child_with_z(child, child.z_order());
    }

    /// Sets the z-order of `child` and adds it.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child).
    #[doc(alias = "insertSubview")]
    #[inline]
    #[track_caller]
    pub fn add_child_with_z(&self, child: &Node, z_order: i32) {
        self.forwarded(child).as_deref().unwrap_or(self).adopt(child, z_order, None);
    }

    /// Sets the z-order and the tag of `child` and adds it.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child).
    #[inline]
    #[track_caller]
    pub fn add_child_with_z_and_tag(&self, child: &Node, z_order: i32, tag: i32) {
        self.forwarded(child).as_deref().unwrap_or(self).adopt(child, z_order, Some(tag));
    }

    /// The node that takes `child` in place of this one, if any does.
    #[inline]
    fn forwarded(&self, child: &Node) -> Option<Retained<Node>> {
        let parent = self.parent_for(child).filter(|parent| !ptr::eq(&**parent, self))?;
        parent.forwarded(child).or(Some(parent))
    }

    /// Changes `child` only once nothing can refuse it.
    #[inline]
    #[track_caller]
    fn adopt(&self, child: &Node, z_order: i32, tag: Option<i32>) {
        let (own, _count) = self.prepare_to_adopt(child);
        if let Some(tag) = tag {
            child.set_tag(tag);
        }
        child.z_order.set(z_order);
        ChildList::push(own, child);
        self.finish_adding(own, child);
    }

    /// Like [`add_child`](Self::add_child), but returns a [`TreeError`].
    ///
    /// # Errors
    ///
    /// If `child` is this node or one of its ancestors, or has a parent.
    #[inline]
    #[track_caller]
    pub fn try_add_child(&self, child: &Node) -> Result<(), TreeError> {
        let forwarded = self.forwarded(child);
        let parent = forwarded.as_deref().unwrap_or(self);
        parent.check_adoption(child)?;
        parent.adopt(child, child.z_order(), None);
        Ok(())
    }

    /// Adds `child` at `index`. Z-order still comes first, so this places it among its equals.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child), or if `index` is greater than the number of children.
    #[track_caller]
    pub fn insert_child(&self, index: usize, child: &Node) {
        let forwarded = self.forwarded(child);
        let parent = forwarded.as_deref().unwrap_or(self);
        parent.child_list().list.check_insertion(index);
        let (own, _count) = parent.prepare_to_adopt(child);
        ChildList::insert(own, index, child);
        parent.finish_adding(own, child);
    }

    #[inline]
    fn check_place(&self, child: &Node) -> Result<(), TreeError> {
        if ptr::eq(self, child) {
            Err(TreeError::UnderItself)
        } else if child.is_ancestor_of(self) {
            Err(TreeError::UnderDescendant)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn check_adoption(&self, child: &Node) -> Result<(), TreeError> {
        self.check_place(child)?;
        if child.parent().is_some() { Err(TreeError::AlreadyHasParent) } else { Ok(()) }
    }

    /// Does all that can panic before a child is added.
    #[inline]
    #[track_caller]
    fn prepare_to_adopt(&self, child: &Node) -> (&SharedList, Retained<Node>) {
        if let Err(error) = self.check_adoption(child) {
            self.refuse(child, error);
        }
        let (own, count) = (self.child_list(), child.retain());
        child.leave_dying_parent();
        (own, count)
    }

    /// Runs what follows when `child` has just been put in `own`, this node's list.
    #[inline]
    fn finish_adding(&self, own: &ChildList, child: &Node) {
        self.flag_up(child.life.flags.get() & BELOW);
        if own.is_running.get() | own.parent_has_hooks.get() | !child.life.is(Phase::Stopped) {
            own.enter_and_announce(child);
        }
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, child: &Node, error: TreeError) -> ! {
        panic!("cannot add this `{}` to this `{}`: {error}", child.class_name(), self.class_name());
    }

    /// Removes `child` for good, and says whether it was a child of this node.
    ///
    /// Its subtree exits if it is running, and is cleaned up, while `parent` still answers. Finding
    /// the child takes O(1).
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// assert!(a.remove_child(&b));
    /// assert!(b.parent().is_none());
    /// ```
    #[doc(alias("removeChild", "removeSubview"))]
    #[inline]
    pub fn remove_child(&self, child: &Node) -> bool {
        match self.list_with(child) {
            Some(_) => child.remove_from_parent(),
            None => self.child_container().is_some_and(|container| container.remove_child(child)),
        }
    }

    /// Removes this node from its parent for good, and says whether it had one.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (scene, coin) = (Retained::new(Node::new()), Retained::new(Node::new()));
    /// scene.add_child(&coin);
    /// let timer = coin.schedule(1.0, |_, _| ());
    /// assert!(coin.remove_from_parent() && !timer.is_pending());
    /// ```
    #[doc(alias("removeFromParent", "removeFromSuperview"))]
    #[inline]
    pub fn remove_from_parent(&self) -> bool {
        self.siblings.get().map(|siblings| siblings.remove(self, Cleanup::Yes)).is_some()
    }

    /// Takes this node from its parent, to be added again later, and says whether it had one. Its
    /// subtree exits, but is not cleaned up, so its actions and timers only wait.
    #[doc(alias = "removeFromParentAndCleanup")]
    #[inline]
    pub fn detach(&self) -> bool {
        self.siblings.get().map(|siblings| siblings.remove(self, Cleanup::No)).is_some()
    }

    /// [Detaches](Self::detach) this node and adds it to `parent`, unless a hook has put it
    /// elsewhere meanwhile. If that is its parent already, it only goes after the others of its z-order.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [deck, hand, card] = [(); 3].map(|()| Retained::new(Node::new()));
    /// deck.add_child(&card);
    /// let timer = card.schedule(1.0, |_, _| ());
    /// card.move_to(&hand);
    /// assert!(hand.children().contains(&card) && timer.is_pending());
    /// ```
    ///
    /// # Panics
    ///
    /// If `parent` is this node or one of its descendants, or either is unmanaged. Nothing changes.
    #[track_caller]
    pub fn move_to(&self, parent: &Node) {
        let forwarded = parent.forwarded(self);
        let parent = forwarded.as_deref().unwrap_or(parent);
        if let Err(error) = parent.check_place(self) {
            parent.refuse(self, error);
        }
        if let Some(siblings) = parent.list_with(self)
            && self.life.role.get() != Role::BeingRemoved
        {
            return siblings.reorder(self, self.z_order());
        }
        // Both panic if their node is unmanaged, before anything has changed.
        let (_list, _count) = (parent.child_list(), self.retain());
        let mut panic = FirstPanic::default();
        panic.catch(|| _ = self.detach());
        if parent.check_adoption(self).is_ok() {
            panic.catch(|| parent.adopt(self, self.z_order(), None));
        }
        panic.resume();
    }

    /// Removes each child in turn, for good. Children that hooks add meanwhile stay.
    #[doc(alias("removeAllChildren", "removeAllSubviews"))]
    pub fn remove_all_children(&self) {
        if let Some(container) = self.child_container() {
            return container.remove_all_children();
        }
        let Some(own) = self.children.get() else { return };
        let (mut walk, mut panic) = (ChildList::walk(own), FirstPanic::default());
        walk.for_each(|_, child| panic.catch(|| own.remove(child, Cleanup::Yes)));
        panic.catch(|| drop(walk));
        panic.resume();
    }
}

impl ChildList {
    #[inline(never)]
    fn enter_and_announce(&self, child: &Node) {
        let mut panic = FirstPanic::default();
        child.life.role.set(Role::Follower);
        if !child.life.is(Phase::Stopped) {
            child.change_clock();
        }
        child.life.set(Flag::Unannounced, self.parent_has_hooks.get());
        child.catch_up(&mut panic);
        self.announce(child, &mut panic);
        panic.resume();
    }

    /// Calls `on_child_added`, unless that has been done.
    #[inline]
    fn announce(&self, child: &Node, panic: &mut FirstPanic) {
        if child.life.has(Flag::Unannounced)
            && child.siblings.get().is_some_and(|it| ptr::eq(&**it, self))
        {
            child.life.set(Flag::Unannounced, false);
            self.call_parent(panic, |class| class.on_child_added(child));
        }
    }

    fn call_parent(&self, panic: &mut FirstPanic, hook: impl Fn(&dyn NodeEvents)) {
        if let Some(parent) = self.parent.get() {
            hooks::call_each(&parent, panic, hook);
            panic.catch(|| drop(parent));
        }
    }

    fn remove(&self, child: &Node, cleanup: Cleanup) {
        let mut panic = FirstPanic::default();
        // A hook may remove the child first, and perhaps add it somewhere.
        let is_still_going = || child.life.role.get() == Role::BeingRemoved;
        child.life.role.set(Role::BeingRemoved);
        self.announce(child, &mut panic);
        if is_still_going() {
            child.catch_up(&mut panic);
        }
        if is_still_going() && cleanup == Cleanup::Yes {
            child.clean_up(&mut panic);
        }
        if is_still_going() {
            let _count = self.unlink(child);
            if self.parent_has_hooks.get() {
                self.call_parent(&mut panic, |class| class.on_child_removed(child));
            }
        }
        panic.resume();
    }
}
