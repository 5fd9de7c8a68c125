//! The tree. Removing sets a flag, and a list is swept and sorted when it is next read.

use super::pose::RcPose;
use glam::Affine2;
use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

/// It has the properties that a `Node` has. `T` is the game's own state: an enum, where there are
/// several kinds of node, which is faster than a trait object.
pub struct RcNode<T = ()> {
    pub state: T,
    pub pose: RcPose,
    pub color: Cell<[u8; 3]>,
    pub opacity: Cell<u8>,
    pub is_visible: Cell<bool>,
    pub cascades_opacity: Cell<bool>,
    pub cascades_color: Cell<bool>,
    pub is_running: Cell<bool>,
    pub is_paused: Cell<bool>,
    pub is_dead: Cell<bool>,
    pub tag: Cell<i32>,
    _name: Cell<Option<Box<str>>>,
    parent: RefCell<Weak<Self>>,
    children: RefCell<Vec<Rc<Self>>>,
    /// The z-order, and when it was set.
    order: Cell<(i32, u32)>,
    arrivals: Cell<u32>,
    is_unsorted: Cell<bool>,
    has_dead: Cell<bool>,
}

/// An opacity and a colour, after cascading.
#[derive(Clone, Copy)]
pub struct Look {
    pub opacity: u8,
    pub color: [u8; 3],
}

impl Look {
    const PLAIN: Self = Self { opacity: 255, color: [255; 3] };
}

impl<T> RcNode<T> {
    #[inline]
    pub fn new(state: T) -> Rc<Self> {
        Rc::new(Self {
            state,
            pose: RcPose::new(),
            color: Cell::new([255; 3]),
            opacity: Cell::new(255),
            is_visible: Cell::new(true),
            cascades_opacity: Cell::new(false),
            cascades_color: Cell::new(false),
            is_running: Cell::new(false),
            is_paused: Cell::new(false),
            is_dead: Cell::new(false),
            tag: Cell::new(-1),
            _name: Cell::new(None),
            parent: RefCell::default(),
            children: RefCell::default(),
            order: Cell::default(),
            arrivals: Cell::new(0),
            is_unsorted: Cell::new(false),
            has_dead: Cell::new(false),
        })
    }

    pub fn parent(&self) -> Option<Rc<Self>> {
        self.parent.borrow().upgrade()
    }

    /// The living children, in drawing order.
    #[inline]
    pub fn children(&self) -> Ref<'_, Vec<Rc<Self>>> {
        if self.has_dead.get() || self.is_unsorted.get() {
            self.tidy();
        }
        self.children.borrow()
    }

    #[cold]
    fn tidy(&self) {
        let mut children = self.children.borrow_mut();
        if self.has_dead.take() {
            children.retain(|child| !child.is_dead.get());
        }
        if self.is_unsorted.take() {
            children.sort_by_key(|child| child.order.get());
        }
    }

    fn arrive(&self, child: &Self, z_order: i32) {
        self.arrivals.set(self.arrivals.get() + 1);
        child.order.set((z_order, self.arrivals.get()));
    }

    pub fn add_child(self: &Rc<Self>, child: Rc<Self>, z_order: i32) {
        child.parent.replace(Rc::downgrade(self));
        self.arrive(&child, z_order);
        let mut children = self.children.borrow_mut();
        if children.last().is_some_and(|last| last.z_order() > z_order) {
            self.is_unsorted.set(true);
        }
        children.push(child);
    }

    pub fn z_order(&self) -> i32 {
        self.order.get().0
    }

    pub fn set_z_order(&self, z_order: i32) {
        if self.z_order() != z_order
            && let Some(parent) = self.parent()
        {
            parent.arrive(self, z_order);
            parent.is_unsorted.set(true);
        }
    }

    /// Removes it for good. Its children's tasks end when the parent's list is swept.
    pub fn remove_from_parent(&self) {
        self.is_dead.set(true);
        if let Some(parent) = self.parent() {
            parent.has_dead.set(true);
        }
    }

    /// Removes it at once, so that it can be added again.
    pub fn detach(self: &Rc<Self>) {
        if let Some(parent) = self.parent.take().upgrade() {
            let mut children = parent.children.borrow_mut();
            let index = children.iter().position(|child| Rc::ptr_eq(child, self));
            children.remove(index.expect("a child is in its parent's list"));
        }
    }

    pub fn child_by_tag(&self, tag: i32) -> Option<Rc<Self>> {
        self.children.borrow().iter().find(|it| it.tag.get() == tag && !it.is_dead.get()).cloned()
    }

    /// Walks a copy of each list, so that `visit` may change the tree.
    pub fn walk(self: &Rc<Self>, visit: &mut impl FnMut(&Rc<Self>)) {
        visit(self);
        if self.children.borrow().is_empty() {
            return;
        }
        let children = self.children().clone();
        for child in children.iter().filter(|child| !child.is_dead.get()) {
            child.walk(visit);
        }
    }

    pub fn world_transform(&self) -> Affine2 {
        let (mut transform, mut above) = (self.pose.transform(), self.parent());
        while let Some(node) = above {
            transform = node.pose.transform() * transform;
            above = node.parent();
        }
        transform
    }

    /// Draws what is visible. It copies no list, so `draw` must not change the tree.
    pub fn draw(&self, draw: &mut impl FnMut(&Self, &Affine2, Look)) {
        self.draw_within(&Affine2::IDENTITY, Look::PLAIN, draw);
    }

    /// Most nodes are leaves, and those cost no call.
    #[inline(always)]
    fn draw_within(
        &self,
        outer: &Affine2,
        inherited: Look,
        draw: &mut impl FnMut(&Self, &Affine2, Look),
    ) {
        if !self.is_visible.get() {
            return;
        }
        let transform = *outer * self.pose.transform();
        let mut look = Look { opacity: self.opacity.get(), color: self.color.get() };
        let times = |own: u8, outer: u8| (u16::from(own) * u16::from(outer) / 255) as u8;
        if inherited.opacity != 255 {
            look.opacity = times(look.opacity, inherited.opacity);
        }
        if inherited.color != [255; 3] {
            look.color = [0, 1, 2].map(|at| times(look.color[at], inherited.color[at]));
        }
        if self.children.borrow().is_empty() {
            draw(self, &transform, look);
        } else {
            self.draw_with_children(&transform, look, draw);
        }
    }

    fn draw_with_children(
        &self,
        transform: &Affine2,
        look: Look,
        draw: &mut impl FnMut(&Self, &Affine2, Look),
    ) {
        let passed = Look {
            opacity: if self.cascades_opacity.get() { look.opacity } else { 255 },
            color: if self.cascades_color.get() { look.color } else { [255; 3] },
        };
        let children = self.children();
        let mut rest = &children[..];
        while let [child, later @ ..] = rest
            && child.z_order() < 0
        {
            child.draw_within(transform, passed, draw);
            rest = later;
        }
        draw(self, transform, look);
        for child in rest {
            child.draw_within(transform, passed, draw);
        }
    }
}
