//! The three kinds of entry that a list can have: plain, with a key, and weak.

use super::list::{Element, List, Position};
use super::slab::{ListKey, Slab};
use crate::object::observers::{Inbox, Observer};
use crate::{ObjectExt, RefCounted, RefObject, Retained, Weak};
use std::cell::{Cell, OnceCell, RefCell};
use std::ptr;
use std::rc::Rc;

/// What the methods that all lists share need to know about their entries.
pub(super) trait Storage<T: RefCounted> {
    type Entry: Element;
    /// What adding an entry returns.
    type Key;

    /// The entries. Each one's object is alive when this returns.
    fn list(&self) -> &List<Self::Entry>;

    /// Makes an entry, and has `put` add it to the list.
    fn add(&self, object: Retained<T>, put: impl Put<Self::Entry>) -> Self::Key;

    /// Shows `visit` the entry's object, unless that has died.
    fn lend<R>(entry: &Self::Entry, visit: &mut impl FnMut(&T) -> R) -> Option<R>;

    fn into_handle(entry: Self::Entry) -> Option<Retained<T>>;

    /// Takes an entry that has just been removed from the list.
    #[inline]
    fn removed(&self, entry: Self::Entry) -> Option<Retained<T>> {
        Self::into_handle(entry)
    }

    fn clear(&self) {
        self.list().clear();
    }

    /// A test for the entries of `object`.
    #[inline]
    fn is(object: &T) -> impl Fn(&Self::Entry) -> bool {
        move |entry| Self::lend(entry, &mut |own| ptr::eq(own, object)) == Some(true)
    }
}

pub(super) trait Put<E>: FnOnce(&List<E>, E) -> Position {}
impl<E, F: FnOnce(&List<E>, E) -> Position> Put<E> for F {}

/// The storage of a `RefVec`.
pub(super) struct Plain<T: RefCounted>(List<Retained<T>>);

impl<T: RefCounted> Plain<T> {
    pub(super) const fn new() -> Self {
        Self(List::new())
    }
}

impl<T: RefCounted> Storage<T> for Plain<T> {
    type Entry = Retained<T>;
    type Key = ();

    #[inline(always)]
    fn list(&self) -> &List<Retained<T>> {
        &self.0
    }

    #[inline]
    fn add(&self, object: Retained<T>, put: impl Put<Retained<T>>) {
        put(&self.0, object);
    }

    #[inline(always)]
    fn lend<R>(entry: &Retained<T>, visit: &mut impl FnMut(&T) -> R) -> Option<R> {
        Some(visit(entry))
    }

    #[inline]
    fn into_handle(entry: Retained<T>) -> Option<Retained<T>> {
        Some(entry)
    }
}

/// A list of handles `H`, each beside the number of a slot that says where it is. This is the storage
/// of a `RefList`.
pub(super) struct Keyed<H, Extra = ()> {
    list: List<(H, u32)>,
    /// Where each entry was last seen.
    slots: RefCell<Slab<(Position, Extra)>>,
    /// See [`List::locate`].
    searched: Cell<u32>,
}

impl<H, Extra> Keyed<H, Extra>
where
    (H, u32): Element,
{
    pub(super) const fn new() -> Self {
        Self { list: List::new(), slots: RefCell::new(Slab::new()), searched: Cell::new(0) }
    }

    #[inline]
    pub(super) fn position(&self, key: ListKey) -> Option<Position> {
        self.slots.borrow().get(key)?;
        self.position_of_slot(key.slot)
    }

    #[inline]
    fn position_of_slot(&self, slot: u32) -> Option<Position> {
        let mut slots = self.slots.borrow_mut();
        let last_seen = slots.slot_mut(slot)?.0;
        let update = |entry: &(H, u32), position| {
            if let Some((last_seen, _)) = slots.slot_mut(entry.1) {
                *last_seen = position;
            }
        };
        self.list.locate(last_seen, |entry| entry.1 == slot, &self.searched, update)
    }
}

impl<T: RefCounted> Storage<T> for Keyed<Retained<T>> {
    type Entry = (Retained<T>, u32);
    type Key = ListKey;

    #[inline]
    fn list(&self) -> &List<Self::Entry> {
        &self.list
    }

    #[inline]
    fn add(&self, object: Retained<T>, put: impl Put<Self::Entry>) -> ListKey {
        self.slots.borrow_mut().insert(|slot| (put(&self.list, (object, slot)), ()))
    }

    #[inline]
    fn lend<R>(entry: &Self::Entry, visit: &mut impl FnMut(&T) -> R) -> Option<R> {
        Some(visit(&entry.0))
    }

    #[inline]
    fn into_handle(entry: Self::Entry) -> Option<Retained<T>> {
        Some(entry.0)
    }

    #[inline]
    fn removed(&self, (object, slot): Self::Entry) -> Option<Retained<T>> {
        self.slots.borrow_mut().remove(slot);
        Some(object)
    }

    fn clear(&self) {
        // The slots go first, since a destructor may add to the list.
        self.slots.borrow_mut().clear();
        self.list.clear();
    }
}

/// The storage of a `WeakVec`. An object that dies leaves the numbers of its slots in `dead`.
pub(super) struct Observed<T> {
    entries: Keyed<Weak<T>, Observer>,
    dead: OnceCell<Rc<Inbox>>,
}

// SAFETY: it is `Copy`, and owns nothing.
#[allow(unsafe_code)]
unsafe impl<T: 'static> Element for (Weak<T>, u32) {}

impl<T: RefObject> Observed<T> {
    pub(super) const fn new() -> Self {
        Self { entries: Keyed::new(), dead: OnceCell::new() }
    }
}

impl<T: RefObject> Storage<T> for Observed<T> {
    type Entry = (Weak<T>, u32);
    type Key = ();

    fn list(&self) -> &List<Self::Entry> {
        while let Some(slot) = self.dead.get().and_then(|dead| dead.borrow_mut().pop()) {
            // The entry is gone already if a walk removed it after its object died.
            if let Some(position) = self.entries.position_of_slot(slot) {
                self.entries.list.remove(position);
                self.entries.slots.borrow_mut().remove(slot);
            }
        }
        &self.entries.list
    }

    fn add(&self, object: Retained<T>, put: impl Put<Self::Entry>) {
        // `list` empties `dead`, so no number in that can be taken for the new entry's.
        let (list, dead) = (self.list(), self.dead.get_or_init(Rc::default));
        self.entries.slots.borrow_mut().insert(|slot| {
            (put(list, (object.weak(), slot)), Observer::new(object.as_object(), dead, slot))
        });
    }

    #[inline]
    fn lend<R>(entry: &Self::Entry, visit: &mut impl FnMut(&T) -> R) -> Option<R> {
        let object = entry.0.upgrade()?;
        let result = visit(&object);
        // Not left to the end of the scope: a value that is being returned leaks if a drop panics.
        drop(object);
        Some(result)
    }

    #[inline]
    fn into_handle(entry: Self::Entry) -> Option<Retained<T>> {
        entry.0.upgrade()
    }

    fn removed(&self, (object, slot): Self::Entry) -> Option<Retained<T>> {
        self.entries.slots.borrow_mut().remove(slot);
        object.upgrade()
    }

    fn clear(&self) {
        self.entries.slots.borrow_mut().clear();
        self.entries.list.clear();
    }
}
