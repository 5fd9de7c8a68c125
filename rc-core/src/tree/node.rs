use super::children::{ChildList, Children, ZOrder};
use super::events::Life;
use crate::collections::sequence::Position;
use crate::{Object, ObjectExt, RefObject, Retained, WeakSlot};
use std::cell::Cell;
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
pub struct Node {
    base: Object,
    pub(super) parent: WeakSlot<Node>,
    #[rc(owns)]
    pub(super) children: ChildList,
    /// Where this node is in its parent's list.
    pub(super) position: Cell<Position>,
    /// Changes when this node leaves a parent, so a deep walk can tell that it has.
    pub(super) departures: Cell<u32>,
    tag: Cell<i32>,
    z_order: Cell<i32>,
    pub(super) life: Life,
    pub(super) children_z: Cell<ZOrder>,
    /// When this node was added or given its z-order, if its parent has not sorted since. Else 0.
    pub(super) arrival: Cell<u32>,
    /// The last `arrival` among the children.
    pub(super) arrivals: Cell<u32>,
    name: Cell<Option<Box<str>>>,
}

impl Node {
    /// The tag of a node that has not been given one.
    #[doc(alias("kCCNodeTagInvalid", "INVALID_TAG"))]
    pub const NO_TAG: i32 = -1;

    /// The parent, if there is one and it is alive.
    #[doc(alias("getParent", "getSuperview"))]
    #[inline]
    pub fn parent(&self) -> Option<Retained<Node>> {
        self.parent.get()
    }

    /// A view of the children, for reading and walking.
    #[doc(alias("getChildren", "getSubviews"))]
    #[inline]
    pub fn children(&self) -> Children<'_> {
        Children(self)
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
    pub fn is_named(&self, name: &str) -> bool {
        self.read_name(|own| own == name)
    }

    fn read_name<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        let name = self.name.take();
        let answer = read(name.as_deref().unwrap_or_default());
        self.name.set(name);
        answer
    }

    /// Sets the name.
    #[doc(alias = "setTextTag")]
    pub fn set_name(&self, name: impl AsRef<str>) {
        self.name.set(Some(name.as_ref().into()));
    }

    /// The z-order, which starts at 0.
    #[inline]
    pub fn z_order(&self) -> i32 {
        self.z_order.get()
    }

    /// Sets the z-order. If that changes it, the node goes after its siblings of the same z-order.
    #[doc(alias("reorderChild", "reorderSubview", "setLocalZOrder"))]
    pub fn set_z_order(&self, z_order: i32) {
        if self.z_order.replace(z_order) != z_order
            && let Some(parent) = self.parent()
        {
            parent.note_arrival(self);
        }
    }
}

impl Default for Node {
    #[inline]
    fn default() -> Self {
        Self {
            base: Object::new(),
            parent: WeakSlot::new(),
            children: ChildList::default(),
            position: Cell::new(0),
            departures: Cell::new(0),
            tag: Cell::new(Self::NO_TAG),
            z_order: Cell::new(0),
            life: Life::default(),
            children_z: Cell::new(ZOrder::AllZero),
            arrival: Cell::new(0),
            arrivals: Cell::new(0),
            name: Cell::new(None),
        }
    }
}

/// The copy has the tag, name and z-order. It has no parent and no children, because a node can be
/// in only one place.
impl Clone for Node {
    fn clone(&self) -> Self {
        let copy = Self::default();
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
            .field("children", &self.children.len())
            .finish()
    }
}
