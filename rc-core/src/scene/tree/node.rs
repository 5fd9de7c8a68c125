//! A node's data, and that of its child list and its display list.

use super::phase::{Flag, Life};
use crate::collections::list::{InlineList, Position};
use crate::handle::shared::Shared;
use crate::scene::back_pointer::BackPointer;
use crate::scene::clock::{Clock, TaskList};
use crate::scene::geometry::{Pose, World};
use crate::scene::touch_state::TouchState;
use crate::{Object, ObjectExt, RefObject, Retained, Slot};
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::ptr::NonNull;

/// A class that has a place, retains its children and points weakly at its parent.
///
/// Children are kept in z-order, and in the order they were added where that is equal. Walks over
/// them follow the rules of the [collections](crate::collections).
///
/// ```
/// # use rc_core::prelude::*;
/// let scene = Retained::new(Node::default());
/// autoreleasepool(|pool| {
///     let hero = Node::create(pool);
///     hero.set_name("hero");
///     scene.add_child(hero);
/// });
/// let hero = scene.child_by_name::<Node>("hero").unwrap();
/// drop(scene);
/// assert!(hero.parent().is_none());
/// ```
#[doc(alias("CCNode", "CAView"))]
#[derive(RefObject)]
#[rc(__starts_tree)]
#[repr(C)]
pub struct Node {
    // What a tick and drawing read comes first, so that it takes the fewest cache lines.
    base: Object,
    #[rc(owns)]
    pub(super) children: OwnChildren,
    tag: Cell<i32>,
    pub(in crate::scene) pose: Pose,
    pub(super) z_order: Cell<i32>,
    pub(super) life: Life,
    /// The list that this node is a child in.
    pub(super) siblings: Slot<Shared<ChildList>>,
    /// Where this node was last seen in that list.
    pub(super) list_position: Cell<Position>,
    /// When this node was added or given its z-order, if that list has not been sorted since. Else 0.
    pub(super) arrival: Cell<u32>,
    pub(super) tasks: TaskList,
    pub(super) extras: OnceCell<Box<Extras>>,
}

/// The field in which a node has its child list, from its first child on.
pub(super) struct OwnChildren(pub(super) OnceCell<Retained<Shared<ChildList>>>);

impl OwnChildren {
    #[inline]
    pub(super) fn get(&self) -> Option<&Retained<Shared<ChildList>>> {
        self.0.get()
    }
}

/// A node's children. They point at this, and not at the node. So a leaf is small, and a child can still
/// leave a parent whose destructor is running.
#[repr(C)]
pub(super) struct ChildList {
    /// How many children have an `arrival`. The others are in z-order.
    pub(super) unsorted: Cell<u32>,
    /// How many have a z-order below 0, and so are drawn before their parent.
    pub(super) behind: Cell<u32>,
    pub(super) list: InlineList<Retained<Node>>,
    pub(super) last_arrival: Cell<u32>,
    /// No child has a greater z-order, so a new one that is not below this belongs at the end.
    pub(super) top_z: Cell<i32>,
    /// See `List::locate`.
    pub(super) searched: Cell<u32>,
    /// Whether the children should be running.
    pub(super) is_running: Cell<bool>,
    pub(super) parent_has_hooks: Cell<bool>,
    pub(super) parent: BackPointer<Node>,
    /// The clock of the running root, from before the children enter until after they exit.
    pub(super) clock: Slot<Shared<Clock>>,
}

/// What most nodes do without.
#[derive(Default)]
pub(super) struct Extras {
    name: RefCell<Box<str>>,
    pub(super) touch: TouchState,
    pub(super) display_list: OnceCell<Box<DisplayList>>,
}

/// A root's tree in drawing order. See `display_list`.
#[derive(Default)]
pub(super) struct DisplayList {
    /// Borrowed for as long as a visit runs.
    pub(super) entries: RefCell<Vec<DisplayEntry>>,
    /// The entries before the last change, kept for their memory.
    pub(super) spare: Cell<Vec<DisplayEntry>>,
    /// Where the running visit stops. It is null if there is none, or once the tree has changed.
    pub(super) end: Cell<*const DisplayEntry>,
    /// Each entry's node and its world, from when the tree changed until the visit ends.
    pub(super) held: RefCell<Vec<(Retained<Node>, World)>>,
    /// Whether the last visit stopped early, and so may have left old worlds below a new one.
    pub(super) was_cut_short: Cell<bool>,
    /// What the root is placed in.
    pub(super) outside: Pose,
}

/// A node has one entry in a display list, or two if some of its children are drawn before it.
#[derive(Clone, Copy)]
pub(super) struct DisplayEntry {
    pub(super) node: NonNull<Node>,
    pub(super) parent: NonNull<Pose>,
    /// How many entries its subtree has, from this one on. It is 0 in a node's second entry.
    pub(super) len: u32,
    /// Of two entries, only the second does.
    pub(super) draws: bool,
}

impl Node {
    /// The tag of a node that has not been given one.
    #[doc(alias("kCCNodeTagInvalid", "INVALID_TAG"))]
    pub const NO_TAG: i32 = -1;

    /// A node with no parent, children, tag or name, to put in a `base` field or on the heap.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let scene = Retained::new(Node::new());
    /// assert!(scene.children().is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            base: Object::new(),
            siblings: Slot::new(),
            children: OwnChildren(OnceCell::new()),
            tasks: TaskList::new(),
            extras: OnceCell::new(),
            list_position: Cell::new(0),
            tag: Cell::new(Self::NO_TAG),
            z_order: Cell::new(0),
            arrival: Cell::new(0),
            life: Life::new(),
            pose: Pose::new(),
        }
    }

    #[inline]
    pub(super) fn extras(&self) -> &Extras {
        self.extras.get_or_init(Box::default)
    }

    /// The parent, if there is one and it is alive.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// assert_eq!((a.parent(), b.parent()), (None, Some(a)));
    /// ```
    #[doc(alias("getParent", "getSuperview"))]
    #[inline]
    pub fn parent(&self) -> Option<Retained<Node>> {
        self.siblings.get()?.parent.get()
    }

    /// The tag, or [`NO_TAG`](Self::NO_TAG).
    #[inline]
    pub fn tag(&self) -> i32 {
        self.tag.get()
    }

    /// Sets the tag.
    #[inline]
    pub fn set_tag(&self, tag: i32) {
        self.tag.set(tag);
    }

    /// The name, which starts empty.
    pub fn name(&self) -> String {
        self.read_name(str::to_owned)
    }

    /// Compares the name without copying it.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        self.read_name(|own| own == name)
    }

    #[inline]
    fn read_name<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        read(
            self.extras.get().map(|extras| extras.name.borrow()).as_deref().map_or("", |name| name),
        )
    }

    /// Sets the name.
    #[doc(alias = "setTextTag")]
    pub fn set_name(&self, name: impl AsRef<str>) {
        let name = name.as_ref();
        if !self.is_named(name) {
            self.extras().name.replace(name.into());
        }
    }

    /// The z-order, which starts at 0.
    #[inline]
    pub fn z_order(&self) -> i32 {
        self.z_order.get()
    }

    /// Whether this node is in a tree whose root has [entered](Self::enter).
    #[doc(alias = "isRunning")]
    #[inline]
    pub fn is_running(&self) -> bool {
        self.life.is_running()
    }

    /// Whether this node is running, and its actions and timers wait for [`resume`](Self::resume).
    #[doc(alias = "isTargetPaused")]
    #[inline]
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.life.has(Flag::Paused)
    }
}

impl Default for Node {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// The copy has the tag, name, z-order, geometry and colour. It has no parent and no children, because
/// a node can be in only one place, and no actions or timers.
impl Clone for Node {
    fn clone(&self) -> Self {
        let copy = Self { pose: self.pose.clone(), ..Self::new() };
        copy.pose.forget_world();
        copy.tag.set(self.tag());
        copy.z_order.set(self.z_order());
        self.read_name(|name| copy.set_name(name));
        copy.copy_touch_settings(self);
        copy
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.class_name())
            .field("name", &self.name())
            .field("tag", &self.tag())
            .field("z_order", &self.z_order())
            .field("children", &self.children.get().map_or(0, |own| own.list.len()))
            .finish()
    }
}
