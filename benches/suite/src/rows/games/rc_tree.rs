//! The scene graph that a game on `Rc` has. `T` is an enum of its kinds of node, which is faster than
//! a trait object.

use super::Body;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

pub struct Entity<T> {
    pub kind: T,
    pub body: Body,
    pub tag: Cell<i32>,
    pub is_dead: Cell<bool>,
    parent: RefCell<Weak<Self>>,
    children: RefCell<Vec<Rc<Self>>>,
    /// The z-order, and when it was set.
    order: Cell<(i32, u32)>,
    arrivals: Cell<u32>,
    is_unsorted: Cell<bool>,
    has_dead: Cell<bool>,
}

impl<T> Entity<T> {
    pub fn new(kind: T, body: Body) -> Rc<Self> {
        Rc::new(Self {
            kind,
            body,
            tag: Cell::new(-1),
            is_dead: Cell::new(false),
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

    fn arrive(&self, child: &Self, z_order: i32) {
        self.arrivals.set(self.arrivals.get() + 1);
        child.order.set((z_order, self.arrivals.get()));
    }

    pub fn add_child(self: &Rc<Self>, child: Rc<Self>, z_order: i32) {
        child.parent.replace(Rc::downgrade(self));
        self.arrive(&child, z_order);
        let mut children = self.children.borrow_mut();
        if children.last().is_some_and(|last| last.order.get().0 > z_order) {
            self.is_unsorted.set(true);
        }
        children.push(child);
    }

    pub fn set_z_order(&self, z_order: i32) {
        if self.order.get().0 != z_order
            && let Some(parent) = self.parent()
        {
            parent.arrive(self, z_order);
            parent.is_unsorted.set(true);
        }
    }

    pub fn remove_from_parent(&self) {
        self.is_dead.set(true);
        self.parent().inspect(|parent| parent.has_dead.set(true));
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
        if self.has_dead.take() {
            self.children.borrow_mut().retain(|child| !child.is_dead.get());
        }
        if self.is_unsorted.take() {
            self.children.borrow_mut().sort_by_key(|child| child.order.get());
        }
        let children = self.children.borrow().clone();
        children.iter().filter(|child| !child.is_dead.get()).for_each(|child| child.walk(visit));
    }
}
