//! The scene tree.

use super::{Item, List, World};
use rc_core::TreeError;
use rc_core::prelude::*;
use std::rc::Rc;

impl NodeEvents for Item {
    fn on_enter(&self) {
        self.hook(true);
    }

    /// A root whose last count has gone stops being one, even if a hook then keeps it.
    fn will_exit(&self) {
        self.is_running_root.set(false);
    }

    fn on_exit(&self) {
        self.hook(false);
    }
}

impl Item {
    fn hook(&self, entered: bool) {
        assert_ne!(self.has_entered.replace(entered), entered, "hooks must alternate");
        if self.world.wild {
            self.world.nested_steps();
        }
    }
}

fn item(node: &Node) -> &Item {
    node.downcast().expect("every node is an item")
}

/// No node is hidden, so a root's display list has all that a walk finds.
fn compare_drawing(root: &Node) {
    let (mut listed, mut walked) = (Vec::new(), Vec::new());
    root.visit_visible(|node, _| listed.push(std::ptr::from_ref(node)));
    root.visit(|node| walked.push(std::ptr::from_ref(node)));
    assert_eq!(listed, walked);
}

impl World {
    fn parent_of(&self, id: usize) -> Option<usize> {
        self.lists.borrow().iter().find_map(|(list, entries)| match list {
            List::Children(parent) if entries.iter().any(|entry| entry.object == id) => {
                Some(*parent)
            }
            _ => None,
        })
    }

    fn sort_children(&self, parent: usize) {
        let z = |id: usize| self.objects.borrow()[id].upgrade().map(|item| item.z_order());
        self.edit(List::Children(parent), |all| all.sort_by_key(|entry| z(entry.object)));
    }

    pub(super) fn tree_step(self: &Rc<Self>) {
        let node = self.visited_or_any();
        let list = List::Children(node.id);
        match self.pick(12) {
            0..5 => self.adopt(&node, &self.item()),
            5 | 6 => {
                let parent = self.parent_of(node.id);
                parent.inspect(|&parent| _ = self.remove_object(List::Children(parent), &node));
                // Inside a destructor, it may still be listed by a parent that is gone in the model.
                let may_differ = self.wild || (self.depth.get() > 1 && parent.is_none());
                assert!(node.remove_from_parent() == parent.is_some() || may_differ);
            }
            7 => {
                self.edit(list, Vec::clear);
                node.remove_all_children();
            }
            8 => {
                let (old, new) = (node.z_order(), self.pick(3) as i32 - 1);
                node.set_z_order(new);
                if let Some(parent) = self.parent_of(node.id).filter(|_| old != new) {
                    self.edit(List::Children(parent), |all| {
                        all.sort_by_key(|it| it.object == node.id)
                    });
                    self.sort_children(parent);
                }
            }
            9 if node.parent().is_none() => {
                match node.is_running_root.replace(!node.is_running_root.get()) {
                    true => node.exit(),
                    false => node.enter(),
                }
            }
            10 if self.wild => {
                let root =
                    std::iter::successors(Some(node.retain().upcast()), |it: &Retained<Node>| {
                        it.parent()
                    })
                    .last()
                    .unwrap();
                root.visit_visible(|drawn, _| {
                    self.nested_steps();
                    assert!(item(drawn).retain_count() > 0, "a node died while it was drawn");
                });
            }
            _ if self.wild => node.walk(|_| self.nested_steps()),
            _ => self.check_walk(list, false, |visit| {
                node.children().for_each(|child| _ = visit(item(child)));
            }),
        }
    }

    fn adopt(self: &Rc<Self>, parent: &Item, child: &Item) {
        let list = List::Children(parent.id);
        let above = std::iter::successors(parent.parent(), |node| node.parent());
        let expected = if child.is_same(parent) {
            Err(TreeError::UnderItself)
        } else if above.into_iter().any(|node| node.is_same(child)) {
            Err(TreeError::UnderDescendant)
        } else if child.parent().is_some() {
            Err(TreeError::AlreadyHasParent)
        } else {
            Ok(())
        };
        if expected.is_err() {
            return assert_eq!(parent.try_add_child(child), expected);
        }
        let (len, at_end) = (parent.children().len(), self.pick(2) == 0);
        let index = if at_end { len } else { self.pick(len + 1) };
        if !self.wild {
            self.edit(list, |all| all.insert(index, self.entry(child)));
            self.sort_children(parent.id);
        }
        child.is_running_root.set(false);
        if at_end { parent.add_child(child) } else { parent.insert_child(index, child) }
    }

    /// What a destructor does with its own children, which the model has already let go of.
    pub(super) fn dying_tree_step(self: &Rc<Self>, dying: &Item) {
        compare_drawing(dying);
        let children = dying.children();
        let before: Vec<Retained<Node>> = children.iter().collect();
        assert!(before.iter().all(|child| child.parent().is_none() && children.contains(child)));
        let Some(child) = children.get(self.pick(before.len())) else { return };
        match self.pick(5) {
            0 => assert!(dying.remove_child(&child)),
            1 => assert!(child.remove_from_parent()),
            2 => {
                dying.remove_all_children();
                return assert!(children.is_empty());
            }
            3 => {
                assert!(child.detach());
                dying.add_child_with_z(&child, 9);
                return assert_eq!((children.last(), children.len()), (Some(child), before.len()));
            }
            _ => {
                let parent = self.item();
                return self.adopt(&parent, item(&child));
            }
        }
        assert!(children.iter().eq(before.iter().filter(|each| **each != child).cloned()));
    }

    pub(super) fn compare_tree(&self) {
        // Reading the children sorts them, so doing it every time would hide what goes wrong before.
        if !self.wild && self.pick(3) > 0 {
            return;
        }
        for node in self.living() {
            let list = List::Children(node.id);
            let children: Vec<Retained<Node>> = node.children().iter().collect();
            if self.wild {
                let entries = children.iter().map(|child| self.entry(item(child))).collect();
                self.edit(list, |all| *all = entries);
            }
            let expected = self.entries(list).into_iter().map(|entry| entry.object);
            assert!(children.iter().map(|child| item(child).id).eq(expected));
            assert!(children.is_sorted_by_key(|child| child.z_order()));
            assert!(
                children.iter().all(|child| child.parent().is_some_and(|it| it.is_same(&node)))
            );
            if node.parent().is_none() {
                compare_drawing(&node);
            }
            let should_run = node.parent().map_or(node.is_running_root.get(), |it| it.is_running());
            assert_eq!((node.is_running(), node.has_entered.get()), (should_run, should_run));
        }
    }
}
