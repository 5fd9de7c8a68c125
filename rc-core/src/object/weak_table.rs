//! The per-thread table behind weak handles (O5).
//!
//! A key is a 64-bit number that is issued once in the life of the process. Its low bits are its
//! index in the table, and the entry there repeats the whole key. So a lookup is one comparison, and
//! the table can shrink or be rebuilt without reviving an old key.

use super::ObjectPtr;
use super::header::KEY_BITS;
use crate::thread::ThreadPtr;
use crate::thread::serials::Serials;
use std::cell::UnsafeCell;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

/// A thread reserves this many keys at a time. A billion keys a second would last 500 years.
const BATCH: u64 = 1 << 20;
/// A table of up to this many entries never shrinks, so that steady frames allocate nothing.
const ALWAYS_KEPT: usize = 1 << 16;

/// Names one object for as long as it lives, and nothing afterwards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WeakKey {
    number: u64,
    /// Only its own thread's table has the key (O6).
    thread: PhantomData<*mut ()>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    object: ObjectPtr,
}

const VACANT: Entry = Entry { key: u64::MAX, object: ObjectPtr::DANGLING };

struct Table {
    /// The length is a power of two, and `mask` is one less.
    entries: Box<[Entry]>,
    mask: usize,
    /// Entries that lost their place to another when the table shrank, by [`by_low_bits`].
    displaced: BTreeMap<u64, Entry>,
    /// The number of living keys.
    len: usize,
    /// The table shrinks or grows when `len` leaves this range.
    load_limits: Range<usize>,
    keys: Serials<BATCH>,
}

pub(crate) struct WeakTable(UnsafeCell<Table>);

impl Default for WeakTable {
    fn default() -> Self {
        Self(UnsafeCell::new(Table {
            entries: Box::new([VACANT]),
            mask: 0,
            displaced: BTreeMap::new(),
            len: 0,
            load_limits: 0..0,
            keys: Serials::new(),
        }))
    }
}

#[cfg(feature = "scene")]
impl WeakTable {
    /// A number that is greater than any that this thread has had, and that no other will have.
    #[inline]
    pub(crate) fn unique_number(&self) -> u64 {
        // SAFETY: nothing else runs while the table is borrowed.
        unsafe { (*self.0.get()).keys.issue() }
    }
}

impl WeakKey {
    /// Names no object.
    pub(crate) const NONE: Self = Self { number: 0, thread: PhantomData };

    /// # Safety
    ///
    /// `object` is managed.
    #[inline]
    pub(crate) unsafe fn of(object: ObjectPtr) -> Self {
        // SAFETY: the caller's promise, and a managed object holds the state (H5). No method of the
        // table calls user code or comes back to this module, so the borrow is the only one.
        let (header, table) =
            unsafe { (object.header(), &mut *ThreadPtr::current().weak_table.0.get()) };
        let known = match header.weak.get() & KEY_BITS {
            0 => None,
            low_bits => table.key_of(object, low_bits),
        };
        let number = known.unwrap_or_else(|| table.insert(object));
        header.weak.set(header.weak.get() & !KEY_BITS | number as u32 & KEY_BITS);
        Self { number, thread: PhantomData }
    }

    #[cfg(feature = "scene")]
    #[inline]
    pub(crate) fn number(self) -> u64 {
        self.number
    }

    /// The object, if it is still managed.
    #[inline(always)]
    pub(crate) fn resolve(self) -> Option<ObjectPtr> {
        // SAFETY: nothing else runs while the table is read, and `mask` keeps the index inside it.
        unsafe {
            let table = &*ThreadPtr::existing()?.weak_table.0.get();
            let entry = &*table.entries.as_ptr().add(self.number as usize & table.mask);
            if entry.key == self.number {
                return Some(entry.object);
            }
            std::hint::cold_path();
            if table.displaced.is_empty() { None } else { table.displaced_object(self.number) }
        }
    }
}

/// Kills the key of `object`. `word` is what its header's `weak` field held.
#[inline]
pub(super) fn vacate(object: ObjectPtr, word: u32) {
    // SAFETY: as in `WeakKey::of`, the borrow is the only one, and nothing gives up a hold meanwhile.
    if let Some(table) = unsafe { ThreadPtr::existing().map(|it| &mut *it.weak_table.0.get()) } {
        table.remove(object, word & KEY_BITS);
    }
}

/// Orders keys so that those with the same low bits, which are all that a header knows, are together.
const fn by_low_bits(key: u64) -> u64 {
    key.rotate_right(KEY_BITS.count_ones())
}

impl Table {
    #[inline]
    fn entry(&mut self, key: u64) -> &mut Entry {
        // SAFETY: `mask` keeps the index inside the table.
        unsafe { &mut *self.entries.as_mut_ptr().add(key as usize & self.mask) }
    }

    #[inline]
    fn key_of(&mut self, object: ObjectPtr, low_bits: u32) -> Option<u64> {
        let entry = *self.entry(low_bits.into());
        if entry.object == object { Some(entry.key) } else { self.displaced_key(object, low_bits) }
    }

    #[cold]
    fn displaced_key(&self, object: ObjectPtr, low_bits: u32) -> Option<u64> {
        let first = by_low_bits(low_bits.into());
        let mut alike = self.displaced.range(first..=first | u64::MAX >> KEY_BITS.count_ones());
        alike.find(|(_, entry)| entry.object == object).map(|(_, entry)| entry.key)
    }

    /// This ABI cannot unwind, so callers need no clean-up code around the call.
    #[cold]
    extern "C" fn displaced_object(&self, key: u64) -> Option<ObjectPtr> {
        Some(self.displaced.get(&by_low_bits(key))?.object)
    }

    /// Issues the next key whose place is free.
    #[inline]
    fn insert(&mut self, object: ObjectPtr) -> u64 {
        if self.len >= self.load_limits.end {
            self.resize(16.max(2 * self.entries.len()));
        }
        self.len += 1;
        loop {
            let key = self.keys.issue();
            let entry = self.entry(key);
            if entry.key == VACANT.key && key as u32 & KEY_BITS != 0 {
                *entry = Entry { key, object };
                return key;
            }
        }
    }

    #[inline]
    fn remove(&mut self, object: ObjectPtr, low_bits: u32) {
        let entry = self.entry(low_bits.into());
        if entry.object == object {
            *entry = VACANT;
        } else if !self.remove_displaced(object, low_bits) {
            return;
        }
        self.len -= 1;
        if self.len < self.load_limits.start {
            self.resize(ALWAYS_KEPT.max(self.entries.len() / 4));
        }
    }

    #[cold]
    fn remove_displaced(&mut self, object: ObjectPtr, low_bits: u32) -> bool {
        let key = self.displaced_key(object, low_bits);
        key.and_then(|key| self.displaced.remove(&by_low_bits(key))).is_some()
    }

    #[cold]
    fn resize(&mut self, size: usize) {
        if size > KEY_BITS as usize + 1 {
            // A header could not say where its entry is. The table would take 32 GiB.
            std::process::abort();
        }
        // In place, because an allocator may keep the pages of a large block that is freed whole.
        let mut entries = mem::take(&mut self.entries).into_vec();
        let (old_size, displaced) = (entries.len(), mem::take(&mut self.displaced));
        entries.resize(old_size.max(size), VACANT);
        self.mask = size - 1;
        let mut put = |entries: &mut [Entry], entry: Entry| match &mut entries
            [entry.key as usize & self.mask]
        {
            place if place.key == VACANT.key => *place = entry,
            _ => _ = self.displaced.insert(by_low_bits(entry.key), entry),
        };
        for at in 0..old_size {
            if entries[at].key != VACANT.key {
                let entry = mem::replace(&mut entries[at], VACANT);
                put(&mut entries, entry);
            }
        }
        displaced.into_values().for_each(|entry| put(&mut entries, entry));
        entries.truncate(size);
        self.entries = entries.into_boxed_slice();
        self.load_limits = if size > ALWAYS_KEPT { size / 16 } else { 0 }..size / 4 * 3;
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::thread::Hold;

    #[test]
    fn a_key_with_the_same_low_bits_is_another_key() {
        let first = Retained::new(Object::new());
        let (stale, low_bits) = (first.weak(), first.weak.get());
        drop(first);
        // Skips the 2^32 keys after which a 32-bit generation would come round again.
        let wrapped = 1 << 60 | u64::from(low_bits);
        // SAFETY: nothing else is using the table.
        unsafe { (*Hold::current().weak_table.0.get()).keys.unissued = wrapped..wrapped + 1 };

        let second = Retained::new(Object::new());
        assert!(second.weak().is_alive());
        assert_eq!(second.as_object().weak.get(), low_bits);
        assert!(!stale.is_alive());
    }
}
