//! The ordered storage under every collection and under a node's children.
//!
//! An entry has a *position* in storage and an *index* in order. A walk holds a shared borrow of
//! `rows`, so while any walk runs no entry moves: a removal only marks its entry, and additions and
//! changes of order go to [`Pending`]. The last walk to end settles them.
//!
//! Outside a walk a removal leaves a hole, which makes it O(1). Holes are closed when they
//! outnumber the entries, or when an index or a walk needs them gone.
//!
//! No item is dropped while a borrow is held that would stop its destructor from using the sequence.

mod order;
mod pending;
mod walk;

pub(crate) use walk::Walk;

use pending::Pending;
use std::cell::{Cell, OnceCell, RefCell};
use std::mem;

/// Where an entry is stored. It is stable during a walk; a [`Tracker`] hears of other changes.
pub(crate) type Position = u32;

const NOWHERE: Position = Position::MAX;

/// Follows entries as they move, so that its owner can find one in O(1).
pub(crate) trait Tracker<E>: Default {
    /// What adding an entry returns.
    type Key;
    /// Gives a new entry its tag.
    fn admit(&self, item: &E, position: Position) -> (u32, Self::Key);
    /// Hears of entries that have moved: each one's item, tag and new position.
    fn moved<'a>(&self, _entries: impl Iterator<Item = (&'a E, u32, Position)>)
    where
        E: 'a,
    {
    }
    fn removed(&self, _tag: u32) {}
    fn cleared(&self) {}
}

/// Tracks nothing.
impl<E> Tracker<E> for () {
    type Key = ();

    #[inline(always)]
    fn admit(&self, _: &E, _: Position) -> (u32, ()) {
        (0, ())
    }
}

struct Entry<E> {
    /// Outlasts `live` when the entry is removed during a walk, which may have lent it.
    item: Option<E>,
    tag: u32,
    live: Cell<bool>,
}

impl<E> Entry<E> {
    const fn hole() -> Self {
        Self { item: None, tag: 0, live: Cell::new(false) }
    }

    #[inline(always)]
    fn get(&self) -> Option<&E> {
        if self.live.get() { self.item.as_ref() } else { None }
    }
}

pub(crate) struct Sequence<E, K = ()> {
    rows: RefCell<Vec<Entry<E>>>,
    /// Made by the first change during a walk, and kept for the next.
    pending: OnceCell<Box<RefCell<Pending<E>>>>,
    /// The first live position, and one past the last. Unused while `pending` has an order.
    head: Cell<Position>,
    tail: Cell<Position>,
    len: Cell<u32>,
    /// The entry that a walk is visiting.
    visiting: Cell<Position>,
    pub(crate) tracker: K,
}

impl<E, K: Default> Default for Sequence<E, K> {
    #[inline]
    fn default() -> Self {
        Self {
            rows: RefCell::new(Vec::new()),
            pending: OnceCell::new(),
            head: Cell::new(0),
            tail: Cell::new(0),
            len: Cell::new(0),
            visiting: Cell::new(NOWHERE),
            tracker: K::default(),
        }
    }
}

impl<E, K> Sequence<E, K> {
    /// Shows every item that is stored, including removed ones that a walk still holds.
    pub(super) fn for_each_held(&self, mut show: impl FnMut(&E)) {
        let rows = self.rows.try_borrow();
        let pending = self.pending.get().and_then(|pending| pending.try_borrow().ok());
        let entries = rows.iter().flat_map(|rows| rows.iter());
        let entries = entries.chain(pending.iter().flat_map(|pending| &pending.added));
        entries.filter_map(|entry| entry.item.as_ref()).for_each(&mut show);
    }
}

impl<E: Clone, K: Tracker<E>> Sequence<E, K> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len.get() as usize
    }

    pub(crate) fn capacity(&self) -> usize {
        let added = self.pending.get().map_or(0, |pending| pending.borrow().added.capacity());
        self.rows.borrow().capacity() + added
    }

    pub(crate) fn reserve(&self, additional: usize) {
        match self.rows.try_borrow_mut() {
            Ok(mut rows) => rows.reserve(additional),
            Err(_) => self.pending().added.reserve(additional),
        }
    }

    /// Does nothing during a walk.
    pub(crate) fn shrink_to_fit(&self) {
        if let Ok(mut rows) = self.rows.try_borrow_mut() {
            self.compact(&mut rows);
            rows.shrink_to_fit();
            self.pending.get().map(|pending| pending.take());
        }
    }

    /// Reads the item at `position`, if one is there. `read` must not use the sequence.
    #[inline(always)]
    pub(crate) fn peek<R>(&self, position: Position, read: impl FnOnce(&E) -> R) -> Option<R> {
        let rows = self.rows.borrow();
        let pending;
        let entry = match rows.get(position as usize) {
            Some(entry) => entry,
            None => {
                std::hint::cold_path();
                pending = self.pending.get()?.borrow();
                pending.entry(&rows, position)?
            }
        };
        Some(read(entry.get()?))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<E> {
        self.peek(self.position(index)?, E::clone)
    }

    #[inline]
    pub(crate) fn last(&self) -> Option<E> {
        self.get(self.len().checked_sub(1)?)
    }

    #[inline(always)]
    pub(crate) fn push_back(&self, item: E) -> K::Key {
        let Ok(mut rows) = self.rows.try_borrow_mut() else { return self.add_in_walk(item, false) };
        let position = next_position(rows.len());
        let (entry, key) = self.admit(item, position);
        rows.push(entry);
        self.tail.set(position + 1);
        key
    }

    pub(crate) fn push_front(&self, item: E) -> K::Key {
        let Ok(mut rows) = self.rows.try_borrow_mut() else { return self.add_in_walk(item, true) };
        if self.head.get() == 0 {
            self.compact(&mut rows);
            let room = rows.len() / 2 + 1;
            self.tail.set(next_position(rows.len() + room));
            self.head.set(room as Position);
            rows.splice(..0, (0..room).map(|_| Entry::hole()));
            self.track(&rows, room..rows.len());
        }
        let position = self.head.get() - 1;
        let (entry, key) = self.admit(item, position);
        rows[position as usize] = entry;
        self.head.set(position);
        key
    }

    #[inline(always)]
    fn admit(&self, item: E, position: Position) -> (Entry<E>, K::Key) {
        let (tag, key) = self.tracker.admit(&item, position);
        self.len.set(self.len.get() + 1);
        (Entry { item: Some(item), tag, live: Cell::new(true) }, key)
    }

    /// Marks an entry as removed. Returns `None` if it already was.
    #[inline(always)]
    fn retire(&self, entry: &Entry<E>) -> Option<()> {
        entry.live.replace(false).then(|| {
            self.tracker.removed(entry.tag);
            self.len.set(self.len.get() - 1);
        })
    }

    /// Removes the entry at `position`, if one is there.
    #[inline]
    pub(crate) fn remove(&self, position: Position) -> Option<E> {
        let Ok(mut rows) = self.rows.try_borrow_mut() else { return self.remove_in_walk(position) };
        let entry = rows.get_mut(position as usize)?;
        self.retire(entry)?;
        let item = entry.item.take();
        self.tidy(&mut rows);
        item
    }

    /// Removes the entry being visited if it matches, or else the first that does.
    #[inline]
    pub(crate) fn remove_match(&self, matches: impl Fn(&E) -> bool) -> Option<E> {
        let visiting = self.visiting.get();
        if visiting != NOWHERE && self.peek(visiting, &matches) == Some(true) {
            return self.remove(visiting);
        }
        let first = self.hold().find(|position, item| matches(item).then_some(position));
        self.remove(first?)
    }

    pub(crate) fn retain(&self, mut keep: impl FnMut(&E) -> bool) {
        self.walk().for_each_at(|position, item| {
            if !keep(item) {
                self.remove(position);
            }
        });
    }

    pub(crate) fn clear(&self) {
        let Ok(mut old) = self.rows.try_borrow_mut().map(|mut rows| mem::take(&mut *rows)) else {
            return self.retain(|_| false);
        };
        self.tracker.cleared();
        self.len.set(0);
        self.head.set(0);
        self.tail.set(0);
        old.clear();
        // The buffer goes back, unless a destructor has started a new one.
        if let Ok(mut rows) = self.rows.try_borrow_mut()
            && rows.capacity() == 0
        {
            *rows = old;
        }
    }

    /// The items in order, without telling the tracker anything.
    pub(crate) fn into_items(self) -> Vec<E> {
        self.hold().collect()
    }

    /// After a removal outside a walk: trims the ends, and closes the holes if there are many.
    #[inline(always)]
    fn tidy(&self, rows: &mut Vec<Entry<E>>) {
        while rows.pop_if(|entry| !entry.live.get()).is_some() {}
        self.tail.set(rows.len() as Position);
        let mut head = rows.len().min(self.head.get() as usize);
        while rows.get(head).is_some_and(|entry| !entry.live.get()) {
            head += 1;
        }
        self.head.set(head as Position);
        if rows.len() > 2 * self.len() + 32 {
            self.compact(rows);
        }
    }

    #[inline(never)]
    fn compact(&self, rows: &mut Vec<Entry<E>>) {
        let first_hole = rows.iter().position(|entry| !entry.live.get());
        if let Some(first_hole) = first_hole {
            rows.retain(|entry| entry.live.get());
            self.track(rows, first_hole..rows.len());
        }
        self.head.set(0);
        self.tail.set(self.len.get());
    }

    /// Tells the tracker where these entries now are.
    fn track(&self, rows: &[Entry<E>], moved: std::ops::Range<usize>) {
        let entries = rows[moved.clone()].iter().zip(moved.start as Position..);
        self.tracker.moved(entries.filter_map(|(entry, at)| Some((entry.get()?, entry.tag, at))));
    }
}

#[inline]
fn next_position(used: usize) -> Position {
    assert!(used < NOWHERE as usize - 1, "a collection holds at most 4 billion entries");
    used as Position
}
