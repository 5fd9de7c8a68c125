//! The per-thread table behind weak handles (O5).

use super::ObjectPtr;
use crate::thread_exit::AtExit;
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

/// A slot that reaches this generation is never used again, so generations do not wrap.
const RETIRED: u32 = u32::MAX;

/// Names one object for as long as it lives, and nothing afterwards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct WeakKey {
    slot: u32,
    generation: u32,
    /// A key means something else in another thread's table (O6).
    thread: PhantomData<*mut ()>,
}

struct Entry {
    /// Dangles while the slot is vacant, when no key has its generation.
    object: ObjectPtr,
    generation: u32,
    next_vacant: u32,
}

struct Table {
    entries: Vec<Entry>,
    /// The number of the slot in `entries[0]`. Slot 0 means "none". A table that is freed during
    /// thread exit moves this past its slots, so that a rebuilt one cannot revive old keys.
    first: u32,
    vacant: u32,
    occupied: u32,
    exiting: bool,
}

thread_local! {
    static TABLE: ManuallyDrop<UnsafeCell<Table>> = const {
        let table = Table { entries: Vec::new(), first: 1, vacant: 0, occupied: 0, exiting: false };
        ManuallyDrop::new(UnsafeCell::new(table))
    };
    static EXIT: AtExit = const {
        AtExit(|| with_table(|table| {
            table.exiting = true;
            table.free_if_done();
        }))
    };
}

#[inline(always)]
fn with_table<R>(job: impl FnOnce(&mut Table) -> R) -> R {
    let table = TABLE.with(|table| table.get());
    // SAFETY: the table has no destructor, so it lasts as long as this thread. Every `job` is in
    // this file, and none calls user code, panics or comes back here.
    job(unsafe { &mut *table })
}

impl WeakKey {
    /// Names no object.
    pub(crate) const NONE: Self = Self { slot: 0, generation: 0, thread: PhantomData };

    /// # Safety
    ///
    /// `object` is managed.
    #[inline]
    pub(crate) unsafe fn of(object: ObjectPtr) -> Self {
        // SAFETY: the caller's promise.
        let header = unsafe { object.header() };
        if header.weak.get() == 0 {
            header.weak.set(occupy(object));
        }
        let slot = header.weak.get();
        let generation = with_table(|table| table.entry(slot).generation);
        Self { slot, generation, thread: PhantomData }
    }

    /// A small number that no other living object of this thread has.
    #[cfg(feature = "leak-check")]
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }

    /// The object, if it is still managed.
    #[inline(always)]
    pub(crate) fn resolve(self) -> Option<ObjectPtr> {
        with_table(
            #[inline(always)]
            |table| match table.entries.get(self.slot.wrapping_sub(table.first) as usize) {
                Some(entry) if entry.generation == self.generation => Some(entry.object),
                _ => None,
            },
        )
    }
}

#[inline]
fn occupy(object: ObjectPtr) -> u32 {
    with_table(|table| table.occupy(object))
        .expect("this thread has used all of its 4 billion weak slots")
}

/// Kills every key to the object in `slot`.
#[inline]
pub(super) fn vacate(slot: u32) {
    with_table(|table| {
        let vacant = table.vacant;
        let entry = table.entry(slot);
        entry.generation += 1;
        if entry.generation != RETIRED {
            entry.next_vacant = vacant;
            table.vacant = slot;
        }
        table.occupied -= 1;
        table.free_if_done();
    });
}

impl Table {
    #[inline]
    fn entry(&mut self, slot: u32) -> &mut Entry {
        &mut self.entries[(slot - self.first) as usize]
    }

    #[inline]
    fn occupy(&mut self, object: ObjectPtr) -> Option<u32> {
        let slot = if self.vacant == 0 { self.grow(object)? } else { self.vacant };
        let entry = self.entry(slot);
        entry.object = object;
        self.vacant = entry.next_vacant;
        self.occupied += 1;
        Some(slot)
    }

    #[cold]
    fn grow(&mut self, object: ObjectPtr) -> Option<u32> {
        let slot = self.first + self.entries.len() as u32;
        slot.checked_add(1)?;
        self.exiting = !AtExit::arm(&EXIT);
        self.entries.push(Entry { object, generation: 0, next_vacant: 0 });
        Some(slot)
    }

    #[inline]
    fn free_if_done(&mut self) {
        if self.exiting && self.occupied == 0 {
            self.first += self.entries.len() as u32;
            self.entries = Vec::new();
            self.vacant = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{RETIRED, with_table};
    use crate::prelude::*;

    #[test]
    fn a_slot_is_retired_at_its_last_generation() {
        let first = Retained::new(Object::new());
        let (stale, slot) = (first.weak(), first.weak.get());
        drop(first);
        with_table(|table| table.entry(slot).generation = RETIRED - 1);

        let last = Retained::new(Object::new());
        let last_weak = last.weak();
        assert_eq!(last.weak.get(), slot);
        drop(last);

        let next = Retained::new(Object::new());
        assert!(next.weak().is_alive());
        assert_ne!(next.weak.get(), slot);
        assert!(!stale.is_alive() && !last_weak.is_alive());
    }
}
