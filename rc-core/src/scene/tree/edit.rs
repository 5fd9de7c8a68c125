//! Adding and removing children.

use super::family::Family;
use super::life::{Flag, Role};
use super::{Node, hooks};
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

/// Whether a child that leaves is cleaned up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parting {
    ForGood,
    ForNow,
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
        self.adopt(child, z_order, None);
    }

    /// Sets the z-order and the tag of `child` and adds it.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child).
    #[inline]
    #[track_caller]
    pub fn add_child_with_z_and_tag(&self, child: &Node, z_order: i32, tag: i32) {
        self.adopt(child, z_order, Some(tag));
    }

    /// Changes `child` only once nothing can refuse it.
    #[inline(always)]
    #[track_caller]
    fn adopt(&self, child: &Node, z_order: i32, tag: Option<i32>) {
        if let Some(parent) = self.parent_for(child) {
            return parent.adopt_here(child, z_order, tag);
        }
        self.adopt_here(child, z_order, tag);
    }

    #[track_caller]
    fn adopt_here(&self, child: &Node, z_order: i32, tag: Option<i32>) {
        let (family, count) = self.admit(child);
        if let Some(tag) = tag {
            child.set_tag(tag);
        }
        child.z_order.set(z_order);
        Family::push(family, count);
        family.welcome(child);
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
        self.add_child(child);
        Ok(())
    }

    /// Adds `child` at `index`. Z-order still comes first, so this places it among its equals.
    ///
    /// # Panics
    ///
    /// As [`add_child`](Self::add_child), or if `index` is greater than the number of children.
    #[track_caller]
    pub fn insert_child(&self, index: usize, child: &Node) {
        self.family().list.check_insertion(index);
        let (family, _count) = self.admit(child);
        family.sort();
        Family::insert(family, index, child);
        family.welcome(child);
    }

    #[inline(always)]
    fn check_place(&self, child: &Node) -> Result<(), TreeError> {
        if ptr::eq(self, child) {
            Err(TreeError::UnderItself)
        } else if child.is_ancestor_of(self) {
            Err(TreeError::UnderDescendant)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn check_adoption(&self, child: &Node) -> Result<(), TreeError> {
        self.check_place(child)?;
        if child.parent().is_some() { Err(TreeError::AlreadyHasParent) } else { Ok(()) }
    }

    /// Does all that can panic before a child is added.
    #[inline(always)]
    #[track_caller]
    fn admit(&self, child: &Node) -> (&Retained<Family>, Retained<Node>) {
        if let Err(error) = self.check_adoption(child) {
            self.refuse(child, error);
        }
        let (family, count) = (self.family(), child.retain());
        child.leave_dying_parent();
        (family, count)
    }

    /// Has `on_child_added` run before the child enters, for a class that moves its children on.
    #[cfg(feature = "ccb")]
    #[allow(dead_code)]
    pub(crate) fn hear_of_children_early(&self) {
        self.life.set(Flag::HearsEarly, true);
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, child: &Node, error: TreeError) -> ! {
        panic!("cannot add this `{}` to this `{}`: {error}", child.class_name(), self.class_name());
    }

    /// For a node whose `parent` gives `None`. It may still be listed by one that is being destroyed.
    #[inline(always)]
    pub(super) fn leave_dying_parent(&self) {
        if let Some(family) = self.parent.get() {
            std::hint::cold_path();
            family.unlink_slowly(self);
        }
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
        let container = || self.child_container().filter(|it| it.children().contains(child));
        (self.children().contains(child) || container().is_some()) && child.remove_from_parent()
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
        self.parent.get().map(|family| family.dismiss(self, Parting::ForGood)).is_some()
    }

    /// Takes this node from its parent, to be added again later, and says whether it had one. Its
    /// subtree exits, but is not cleaned up, so its timers only wait.
    #[doc(alias = "removeFromParentAndCleanup")]
    #[inline]
    pub fn detach(&self) -> bool {
        self.parent.get().map(|family| family.dismiss(self, Parting::ForNow)).is_some()
    }

    /// [Detaches](Self::detach) this node and adds it to `parent`, unless a hook has put it
    /// elsewhere meanwhile.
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
        if let Err(error) = parent.check_place(self) {
            parent.refuse(self, error);
        }
        let (_family, _count) = (parent.family(), self.retain());
        let mut panic = FirstPanic::default();
        panic.catch(|| _ = self.detach());
        if parent.check_adoption(self).is_ok() {
            panic.catch(|| parent.add_child(self));
        }
        panic.resume();
    }

    /// Removes each child in turn, for good. Children that hooks add meanwhile stay.
    #[doc(alias("removeAllChildren", "removeAllSubviews"))]
    pub fn remove_all_children(&self) {
        let mut panic = FirstPanic::default();
        let container = self.child_container();
        let walk = container.as_deref().unwrap_or(self).children().sorted().map(|list| list.walk());
        if let Some(mut walk) = walk {
            walk.for_each(|_, child| panic.catch(|| _ = self.remove_child(child)));
            panic.catch(|| drop(walk));
        }
        panic.resume();
    }
}

impl Family {
    /// Whether nothing has to run when `child` comes or goes.
    #[inline(always)]
    fn is_quiet_for(&self, child: &Node) -> bool {
        child.life.is_stopped()
            & !child.life.has(Flag::Listens)
            & !self.more.is_running.get()
            & !self.more.is_heard.get()
    }

    /// Runs what follows when `child` has just been put in the list.
    #[inline(always)]
    fn welcome(&self, child: &Node) {
        if !self.is_quiet_for(child) || child.has_hooks() {
            self.welcome_aloud(child);
        }
    }

    #[inline(never)]
    fn welcome_aloud(&self, child: &Node) {
        let mut panic = FirstPanic::default();
        child.life.role.set(Role::Follower);
        if child.life.has(Flag::Listens) {
            child.have_ancestors_listen();
        }
        if !child.life.is_stopped() {
            child.change_clock();
        }
        child.life.set(Flag::Unannounced, self.more.is_heard.get());
        if self.more.is_heard.get()
            && self.more.owner.get().is_some_and(|owner| owner.life.has(Flag::HearsEarly))
        {
            self.announce(child, &mut panic);
        }
        child.catch_up(&mut panic);
        self.announce(child, &mut panic);
        panic.resume();
    }

    /// Calls `on_child_added`, unless that has been done.
    #[inline]
    fn announce(&self, child: &Node, panic: &mut FirstPanic) {
        if child.life.has(Flag::Unannounced)
            && child.parent.get().is_some_and(|family| ptr::eq(&*family, self))
        {
            child.life.set(Flag::Unannounced, false);
            self.tell_owner(panic, |class| class.on_child_added(child));
        }
    }

    fn tell_owner(&self, panic: &mut FirstPanic, hook: impl Fn(&dyn hooks::NodeEvents)) {
        if let Some(owner) = self.more.owner.get() {
            hooks::call_each(&owner, panic, hook);
            panic.catch(|| drop(owner));
        }
    }

    #[inline(always)]
    fn dismiss(&self, child: &Node, parting: Parting) {
        if self.is_quiet_for(child) {
            self.unlink(child);
        } else {
            self.dismiss_aloud(child, parting);
        }
    }

    #[inline(never)]
    fn dismiss_aloud(&self, child: &Node, parting: Parting) {
        let mut panic = FirstPanic::default();
        // A hook may remove the child first, and perhaps add it somewhere.
        let is_still_leaving = || child.life.role.get() == Role::Leaving;
        child.life.role.set(Role::Leaving);
        self.announce(child, &mut panic);
        if is_still_leaving() {
            child.catch_up(&mut panic);
        }
        if is_still_leaving() && parting == Parting::ForGood {
            child.clean_up(&mut panic);
        }
        if is_still_leaving() {
            let _count = self.unlink(child);
            if self.more.is_heard.get() {
                self.tell_owner(&mut panic, |class| class.on_child_removed(child));
            }
        }
        panic.resume();
    }

    #[cold]
    fn unlink_slowly(&self, child: &Node) {
        self.unlink(child);
    }
}
