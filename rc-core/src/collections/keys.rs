//! The entries of a list, with and without keys that find one in O(1).

use super::list::{Element, List, Position};
use crate::thread::serials::Serials;
use crate::{RefCounted, Retained};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ptr;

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
    /// No two entries of any list have the same one.
    stamp: u64,
    slot: u32,
    /// Its list stays on one thread, so it does too.
    thread: PhantomData<*mut ()>,
}

/// What the methods that the lists share need to know about their entries.
pub(super) trait Entries<T: RefCounted> {
    type Entry: Element;
    /// What adding an entry returns.
    type Key;

    /// Makes an entry, and has `put` add it.
    fn add(&self, object: Retained<T>, put: impl Put<Self::Entry>) -> Self::Key;
    fn handle(entry: &Self::Entry) -> &Retained<T>;
    fn into_handle(entry: Self::Entry) -> Retained<T>;

    /// Takes an entry that has just been removed.
    #[inline(always)]
    fn dismiss(&self, entry: Self::Entry) -> Retained<T> {
        Self::into_handle(entry)
    }

    /// Hears that every entry is about to be removed.
    fn dismiss_all(&self) {}

    #[inline(always)]
    fn is(object: &T) -> impl Fn(&Self::Entry) -> bool {
        move |entry| ptr::eq(&**Self::handle(entry), object)
    }
}

pub(super) trait Put<E>: FnOnce(&List<E>, E) -> Position {}
impl<E, F: FnOnce(&List<E>, E) -> Position> Put<E> for F {}

pub(super) struct Unkeyed<T: RefCounted> {
    pub(super) list: List<Retained<T>>,
}

impl<T: RefCounted> Unkeyed<T> {
    pub(super) const fn new() -> Self {
        Self { list: List::new() }
    }
}

impl<T: RefCounted> Entries<T> for Unkeyed<T> {
    type Entry = Retained<T>;
    type Key = ();

    #[inline(always)]
    fn add(&self, object: Retained<T>, put: impl Put<Retained<T>>) {
        put(&self.list, object);
    }

    #[inline(always)]
    fn handle(entry: &Retained<T>) -> &Retained<T> {
        entry
    }

    #[inline(always)]
    fn into_handle(entry: Retained<T>) -> Retained<T> {
        entry
    }
}

/// Each entry has the number of its slot in `table`.
pub(super) struct Keyed<T: RefCounted> {
    pub(super) list: List<(Retained<T>, u32)>,
    table: RefCell<Table>,
    /// See [`List::locate`].
    searched: Cell<u32>,
}

struct Table {
    /// A stamp, or `VACANT`, and where its entry was last seen.
    slots: Vec<(u64, Position)>,
    vacant: Vec<u32>,
    stamps: Serials<1024>,
}

const VACANT: u64 = u64::MAX;

impl<T: RefCounted> Keyed<T> {
    pub(super) const fn new() -> Self {
        let table = Table { slots: Vec::new(), vacant: Vec::new(), stamps: Serials::new() };
        Self { list: List::new(), table: RefCell::new(table), searched: Cell::new(0) }
    }

    #[inline]
    pub(super) fn position(&self, key: ListKey) -> Option<Position> {
        let slots = &mut self.table.borrow_mut().slots[..];
        let (_, hint) = *slots.get(key.slot as usize).filter(|slot| slot.0 == key.stamp)?;
        let remind = |entry: &(_, u32), position| slots[entry.1 as usize].1 = position;
        self.list.locate(hint, |entry| entry.1 == key.slot, &self.searched, remind)
    }
}

impl<T: RefCounted> Entries<T> for Keyed<T> {
    type Entry = (Retained<T>, u32);
    type Key = ListKey;

    #[inline(always)]
    fn add(&self, object: Retained<T>, put: impl Put<Self::Entry>) -> ListKey {
        let table = &mut *self.table.borrow_mut();
        let stamp = table.stamps.issue();
        let slot = table.vacant.pop().unwrap_or_else(|| {
            table.slots.push((VACANT, 0));
            table.slots.len() as u32 - 1
        });
        table.slots[slot as usize] = (stamp, put(&self.list, (object, slot)));
        ListKey { stamp, slot, thread: PhantomData }
    }

    #[inline(always)]
    fn handle(entry: &Self::Entry) -> &Retained<T> {
        &entry.0
    }

    #[inline(always)]
    fn into_handle(entry: Self::Entry) -> Retained<T> {
        entry.0
    }

    #[inline(always)]
    fn dismiss(&self, (object, slot): Self::Entry) -> Retained<T> {
        let table = &mut *self.table.borrow_mut();
        table.slots[slot as usize].0 = VACANT;
        table.vacant.push(slot);
        object
    }

    fn dismiss_all(&self) {
        let table = &mut *self.table.borrow_mut();
        table.slots.clear();
        table.vacant.clear();
    }
}
