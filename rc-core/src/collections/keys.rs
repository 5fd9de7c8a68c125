//! Keys that find an entry in O(1).

use super::sequence::{Position, Tracker};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

/// Names one entry of one [`RefList`](super::RefList). Once the entry is gone, it names nothing.
///
/// The default key names nothing, so an element can keep its own in a `Cell<ListKey>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListKey {
    slot: u32,
    stamp: u64,
    /// Stamps are unique only within a thread.
    thread: PhantomData<*mut ()>,
}

thread_local! {
    static LAST_STAMP: Cell<u64> = const { Cell::new(0) };
}

/// The stamp of a vacant slot, which no key has.
const VACANT: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct Keys(RefCell<Table>);

#[derive(Default)]
struct Table {
    slots: Vec<(u64, Position)>,
    vacant: Vec<u32>,
}

impl Keys {
    #[inline]
    pub(super) fn position(&self, key: ListKey) -> Option<Position> {
        let (stamp, position) = *self.0.borrow().slots.get(key.slot as usize)?;
        (stamp == key.stamp).then_some(position)
    }
}

impl<E> Tracker<E> for Keys {
    type Key = ListKey;

    #[inline]
    fn admit(&self, _: &E, position: Position) -> (u32, ListKey) {
        let stamp = LAST_STAMP.get() + 1;
        LAST_STAMP.set(stamp);
        let table = &mut *self.0.borrow_mut();
        let slot = table.vacant.pop().unwrap_or_else(|| {
            table.slots.push((VACANT, 0));
            table.slots.len() as u32 - 1
        });
        table.slots[slot as usize] = (stamp, position);
        (slot, ListKey { slot, stamp, thread: PhantomData })
    }

    #[inline]
    fn moved<'a>(&self, entries: impl Iterator<Item = (&'a E, u32, Position)>)
    where
        E: 'a,
    {
        let slots = &mut self.0.borrow_mut().slots[..];
        entries.for_each(|(_, slot, position)| slots[slot as usize].1 = position);
    }

    #[inline]
    fn removed(&self, slot: u32) {
        let table = &mut *self.0.borrow_mut();
        table.slots[slot as usize].0 = VACANT;
        table.vacant.push(slot);
    }

    fn cleared(&self) {
        let table = &mut *self.0.borrow_mut();
        table.slots.clear();
        table.vacant.clear();
    }
}
