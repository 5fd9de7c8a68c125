use super::children::Children;
use super::family::{Family, OwnFamily};
use super::life::Life;
use super::search::Label;
use crate::collections::list::Position;
use crate::handle::shared::Shared;
use crate::scene::clock::TaskList;
use crate::scene::geometry::Pose;
use crate::{Object, ObjectExt, RefObject, Retained, Slot};
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;

/// A class that retains its children and points weakly at its parent.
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
pub struct Node {
    base: Object,
    /// The family that this node is a child in.
    pub(super) parent: Slot<Family>,
    #[rc(owns)]
    pub(super) children: OwnFamily,
    pub(super) tasks: TaskList,
    pub(super) rare: OnceCell<Retained<Shared<Rare>>>,
    /// Where this node was last seen in its parent's list.
    pub(super) position: Cell<Position>,
    tag: Cell<i32>,
    pub(super) z_order: Cell<i32>,
    /// When this node was added or given its z-order, if its parent has not sorted since. Else 0.
    pub(super) arrival: Cell<u32>,
    pub(super) cleanups: Cell<u16>,
    pub(super) life: Life,
    pub(super) look: Look,
    pub(super) pose: Pose,
}

#[derive(Clone)]
pub(super) struct Look {
    pub(super) color: Cell<[u8; 3]>,
    pub(super) opacity: Cell<u8>,
    pub(super) is_visible: Cell<bool>,
    pub(super) cascades_opacity: Cell<bool>,
    pub(super) cascades_color: Cell<bool>,
}

/// What most nodes do without.
#[derive(Default)]
pub(super) struct Rare {
    name: RefCell<Box<str>>,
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
    #[inline(always)]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            base: Object::new(),
            parent: Slot::new(),
            children: OwnFamily::new(),
            tasks: TaskList::new(),
            rare: OnceCell::new(),
            position: Cell::new(0),
            tag: Cell::new(Self::NO_TAG),
            z_order: Cell::new(0),
            arrival: Cell::new(0),
            cleanups: Cell::new(0),
            life: Life::new(),
            look: Look {
                color: Cell::new([255; 3]),
                opacity: Cell::new(255),
                is_visible: Cell::new(true),
                cascades_opacity: Cell::new(false),
                cascades_color: Cell::new(false),
            },
            pose: Pose::new(),
        }
    }

    /// Runs on each new object. A node that a destructor moved out of its object takes its children back.
    #[inline]
    #[allow(dead_code)]
    pub(crate) fn on_placed(object: &Object) {
        if let Some(node) = object.downcast::<Node>().filter(|it| it.children.get().is_some()) {
            node.family();
        }
    }

    #[inline]
    pub(super) fn rare(&self) -> &Rare {
        self.rare.get_or_init(|| Shared::place(Rare::default()))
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
        self.parent.get()?.more.owner.get()
    }

    /// A view of the children, for reading and walking.
    #[doc(alias("getChildren", "getSubviews"))]
    #[inline(always)]
    pub fn children(&self) -> Children<'_> {
        Children(self)
    }

    /// The tag, or [`NO_TAG`](Self::NO_TAG).
    #[inline(always)]
    pub fn tag(&self) -> i32 {
        self.tag.get()
    }

    /// Sets the tag.
    #[inline]
    pub fn set_tag(&self, tag: i32) {
        self.tag.set(tag);
        if !self.parent.is_empty() {
            self.tell_family_of(Label::Tag(tag));
        }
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
    pub(super) fn read_name<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        read(self.rare.get().map(|rare| rare.name.borrow()).as_deref().map_or("", |name| name))
    }

    /// Sets the name.
    #[doc(alias = "setTextTag")]
    pub fn set_name(&self, name: impl AsRef<str>) {
        let name = name.as_ref();
        if !self.is_named(name) {
            self.rare().name.replace(name.into());
            self.tell_family_of(Label::Name(name));
        }
    }

    /// The z-order, which starts at 0.
    #[inline(always)]
    pub fn z_order(&self) -> i32 {
        self.z_order.get()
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
        if self.z_order.replace(z_order) != z_order
            && let Some(family) = self.parent.get()
        {
            family.reorder(self);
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
        let Some(family) = self.family_with(child) else { return false };
        child.z_order.set(z_order);
        family.reorder(child);
        true
    }
}

impl Default for Node {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

/// The copy has the tag, name and z-order. It has no parent and no children, because a node can be
/// in only one place, and no timers.
impl Clone for Node {
    fn clone(&self) -> Self {
        let copy = Self { look: self.look.clone(), pose: self.pose.clone(), ..Self::new() };
        copy.tag.set(self.tag());
        copy.z_order.set(self.z_order());
        self.read_name(|name| copy.set_name(name));
        copy
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.class_name())
            .field("name", &self.name())
            .field("tag", &self.tag())
            .field("z_order", &self.z_order())
            .field("children", &self.children().len())
            .finish()
    }
}
