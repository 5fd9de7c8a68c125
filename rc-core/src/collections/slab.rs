//! Values in numbered slots, and the keys that find them in O(1).

use crate::thread::serials::Serials;
use std::marker::PhantomData;

/// Names one entry of one [`RefList`](super::RefList). Once the entry is gone, it names nothing.
///
/// The default key names nothing, so an element can keep its own in a `Cell<ListKey>`.
///
/// ```
/// # use rc_core::prelude::*;
/// let list: RefList<Object> = RefList::new();
/// let key: ListKey = list.push(&Retained::new(Object::new()));
/// assert!(list.get_key(key).is_some() && list.get_key(ListKey::default()).is_none());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListKey {
    /// No two entries of any slab have the same one. In one slab, a later entry's is greater.
    pub(super) serial: u64,
    pub(super) slot: u32,
    /// Its list stays on one thread, so it does too.
    thread: PhantomData<*mut ()>,
}

pub(super) struct Slab<V> {
    /// Each value is beside the serial number of its key.
    slots: Vec<Option<(u64, V)>>,
    free: Vec<u32>,
    serials: Serials<1024>,
}

impl<V> Slab<V> {
    pub(super) const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), serials: Serials::new() }
    }

    /// Stores the value that `make` gives for the number of a free slot.
    #[inline]
    pub(super) fn insert(&mut self, make: impl FnOnce(u32) -> V) -> ListKey {
        let slot = self.free.pop().unwrap_or_else(|| {
            let slot = self.slots.len().try_into().expect("at most four billion entries");
            self.slots.push(None);
            slot
        });
        let serial = self.serials.issue();
        self.slots[slot as usize] = Some((serial, make(slot)));
        ListKey { serial, slot, thread: PhantomData }
    }

    #[inline]
    pub(super) fn get(&self, key: ListKey) -> Option<&V> {
        let (serial, value) = self.slots.get(key.slot as usize)?.as_ref()?;
        (*serial == key.serial).then_some(value)
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, slot: u32) -> Option<&mut V> {
        Some(&mut self.slots.get_mut(slot as usize)?.as_mut()?.1)
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: u32) -> Option<V> {
        let (_, value) = self.slots.get_mut(slot as usize)?.take()?;
        self.free.push(slot);
        Some(value)
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &V> {
        self.slots.iter().flatten().map(|(_, value)| value)
    }
}
