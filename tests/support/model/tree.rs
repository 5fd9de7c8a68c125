//! The scene tree.

use super::{Item, List, World};
use rc_core::TreeError;
use rc_core::prelude::*;
use std::rc::Rc;

impl NodeEvents for Item {
    fn on_enter(&self) {
        self.hook(true);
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
            0..5 => self.adoption_step(&node),
            5 | 6 => {
                let parent = self.parent_of(node.id);
                parent.inspect(|&parent| _ = self.remove_object(List::Children(parent), &node));
                assert!(node.remove_from_parent() == parent.is_some() || self.wild);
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
            _ if self.wild => node.walk(|_| self.nested_steps()),
            _ => self.check_walk(list, false, |visit| {
                node.children().for_each(|child| _ = visit(item(child)));
            }),
        }
    }

    fn adoption_step(self: &Rc<Self>, parent: &Item) {
        let (child, list) = (self.item(), List::Children(parent.id));
        let above = std::iter::successors(parent.parent(), |node| node.parent());
        let expected = if child.is_same(parent) {
            Err(TreeError::UnderItself)
        } else if above.into_iter().any(|node| node.is_same(&child)) {
            Err(TreeError::UnderDescendant)
        } else if child.parent().is_some() {
            Err(TreeError::AlreadyHasParent)
        } else {
            Ok(())
        };
        if expected.is_err() {
            return assert_eq!(parent.try_add_child(&child), expected);
        }
        let index = self.pick(parent.children().len() + 1);
        if !self.wild {
            self.edit(list, |all| all.insert(index, self.entry(&child)));
            self.sort_children(parent.id);
        }
        child.is_running_root.set(false);
        parent.insert_child(index, &child);
    }

    pub(super) fn compare_tree(&self) {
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
            let should_run = node.parent().map_or(node.is_running_root.get(), |it| it.is_running());
            assert_eq!((node.is_running(), node.has_entered.get()), (should_run, should_run));
        }
    }
}
