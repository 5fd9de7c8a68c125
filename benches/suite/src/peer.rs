//! A scene node as one would write it with `Rc`.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

#[derive(Default)]
pub struct RcNode {
    pub parent: RefCell<Weak<RcNode>>,
    pub children: RefCell<Vec<Rc<RcNode>>>,
    pub tag: Cell<i32>,
    pub z_order: Cell<i32>,
    pub running: Cell<bool>,
    pub _name: RefCell<String>,
}

impl RcNode {
    pub fn add_child(self: &Rc<Self>, child: Rc<Self>) {
        child.parent.replace(Rc::downgrade(self));
        self.children.borrow_mut().push(child);
    }

    pub fn remove_from_parent(self: &Rc<Self>) {
        if let Some(parent) = self.parent.take().upgrade() {
            let mut children = parent.children.borrow_mut();
            let index = children.iter().position(|child| Rc::ptr_eq(child, self));
            children.remove(index.expect("a child is in its parent's list"));
        }
    }

    /// Walks a copy of each list, so that `visit` may change the tree.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let children = self.children.borrow().clone();
        children.iter().for_each(|child| child.walk(visit));
    }
}
