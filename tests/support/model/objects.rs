//! Handles, slots, pools and destructors.

use super::{List, MOST_OBJECTS, Planted, World};
use rc_core::prelude::*;
use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::rc::Rc;

#[derive(RefObject)]
#[rc(implements(NodeEvents))]
pub(super) struct Item {
    base: Node,
    pub(super) id: usize,
    pub(super) world: Rc<World>,
    pub(super) has_entered: Cell<bool>,
    pub(super) is_running_root: Cell<bool>,
    #[rc(owns)]
    next: Slot<Item>,
}

impl Drop for Item {
    fn drop(&mut self) {
        let world = &self.world;
        world.destroyed.update(|count| count + 1);
        world.next.borrow_mut().remove(&self.id);
        world.edit(List::Weak, |entries| entries.retain(|entry| entry.object != self.id));
        world.edit(List::Children(self.id), Vec::clear);
        assert!(!world.objects.borrow()[self.id].is_alive());
        assert!(!self.has_entered.get(), "a node exits before it is destroyed");
        match world.pick(8) {
            4 => world.dying_tree_step(self),
            5 | 6 => world.nested_steps(),
            7 => resume_unwind(Box::new(Planted)),
            _ => {}
        }
    }
}

impl World {
    pub(super) fn living(&self) -> Vec<Retained<Item>> {
        self.objects.borrow().iter().filter_map(|weak| weak.upgrade()).collect()
    }

    /// A living object, often a new one.
    pub(super) fn item(self: &Rc<Self>) -> Retained<Item> {
        let mut living = self.living();
        let at = self.pick(MOST_OBJECTS.min(living.len() * 3 / 2 + 1));
        if at < living.len() {
            return living.swap_remove(at);
        }
        let item = Retained::new(Item {
            base: Node::default(),
            id: self.objects.borrow().len(),
            world: self.clone(),
            has_entered: Cell::new(false),
            is_running_root: Cell::new(false),
            next: Slot::new(),
        });
        self.objects.borrow_mut().push(item.weak());
        item
    }

    pub(super) fn object_step(self: &Rc<Self>) {
        let handle = &self.handles[self.pick(self.handles.len())];
        match self.pick(8) {
            0 => handle.clear(),
            1 | 2 => handle.set(&self.item()),
            3 => {
                let (holder, held) = (self.item(), self.item());
                self.next.borrow_mut().insert(holder.id, held.id);
                holder.next.set(&held);
            }
            4 => autoreleasepool(|pool| {
                let lent = self.item().autorelease(pool);
                let id = lent.id;
                self.nested_steps();
                assert_eq!(lent.downcast::<Item>().map(|item| item.id), Some(id));
            }),
            5 => with_pool(|pool| handle.set_deferred(pool, &self.item())),
            6 => _ = handle.delete(),
            _ => {
                let callback = self.item().callback(|item, (): &()| item.world.nested_steps());
                assert_eq!(callback.is_alive(), callback.call(&()).is_ok());
            }
        }
    }

    pub(super) fn compare_counts(&self) {
        let mut owned: Vec<usize> = self.next.borrow().values().copied().collect();
        owned.extend(self.handles.iter().filter_map(|handle| super::id(handle.get())));
        for (_, entries) in self.lists.borrow().iter().filter(|(list, _)| **list != List::Weak) {
            owned.extend(entries.iter().map(|entry| entry.object));
        }
        let mut expected: BTreeMap<usize, u32> = BTreeMap::new();
        owned.into_iter().for_each(|id| *expected.entry(id).or_default() += 1);
        let counts = self.living().iter().map(|item| (item.id, item.retain_count() - 1)).collect();
        assert_eq!(expected, counts);
        assert_eq!(self.destroyed.get() + expected.len(), self.objects.borrow().len());
    }

    pub(super) fn release_everything(&self) {
        for item in self.living() {
            item.next.clear();
            item.remove_all_children();
        }
        self.handles.iter().for_each(Slot::clear);
        self.vec.clear();
        self.deque.clear();
        self.keyed.clear();
        self.map.clear();
    }
}
