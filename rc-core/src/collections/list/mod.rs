//! The ordered storage under the lists and under a node's children.
//!
//! An entry has a *position* in storage and an *index* in order. A removal leaves a hole, which
//! makes it O(1). While a [`Walk`] runs no entry changes its position, so the walk only counts
//! through positions, and a push needs no special case. [`order`] turns indices into positions.
//!
//! # Invariants
//!
//! - **L1.** The buffer has room for the positions `low..high`, of which `head..end` are initialised.
//!   Position `p` is at `origin + p`. The list owns the buffer if that has room for more than `INLINE`.
//! - **L2.** While a walk runs, `head..end` only grows, and an entry changes only to a hole. Its
//!   element goes to `changes.removed`, which is emptied when the last walk ends.
//! - **L3.** No reference into the buffer exists while other code runs. Elements are lent as bitwise
//!   copies, so the buffer may move. The closures that compare or rank entries use no list.
//! - **L4.** `holes` is the number of `None`s in `head..end`, and `UNTIDY` is set unless it is 0.

#[cfg(feature = "scene")]
mod inline;
mod order;
#[cfg(feature = "scene")]
mod stored;
mod walk;

pub(crate) use walk::Walk;
#[cfg(feature = "scene")]
pub(crate) use {inline::InlineList, walk::Holder};

use crate::{RefCounted, Retained, heap};
use order::Changes;
use std::cell::{Cell, OnceCell, RefCell};
use std::mem::ManuallyDrop;
use std::{ptr, slice};

/// Where an entry is stored. It is negative after pushes at the front.
pub(crate) type Position = i32;

/// The largest buffer. Positions start within this distance of 0, so none overflows.
const MOST_ENTRIES: usize = 1 << 30;
/// How many entries fit inside an `InlineList`. A buffer has room for more.
const INLINE: usize = 3;
/// Set in `state` while there are holes, or `changes` has anything.
const UNTIDY: u32 = 1;
/// What each running walk adds to `state`.
const WALK: u32 = 2;

/// What a list can hold: a handle, perhaps with a number beside it.
///
/// # Safety
///
/// A bitwise copy can be read for as long as the original has not been dropped, wherever that has
/// moved, and `clone` uses no list.
pub(crate) unsafe trait Element: Clone + 'static {}

// SAFETY: it is one pointer, which stays valid while its count is owned.
unsafe impl<T: RefCounted> Element for Retained<T> {}
// SAFETY: as above, beside a number.
unsafe impl<T: RefCounted> Element for (Retained<T>, u32) {}

/// The fields that every walk needs come first.
#[repr(C)]
pub(crate) struct List<E> {
    origin: Cell<*mut Option<E>>,
    head: Cell<Position>,
    end: Cell<Position>,
    /// [`WALK`] for each walk that is running, plus [`UNTIDY`].
    state: Cell<u32>,
    /// The entry that the innermost walk is at.
    visiting: Cell<Position>,
    /// Made by the first walk that needs it, and kept for the next.
    changes: OnceCell<Box<RefCell<Changes<E>>>>,
    /// The buffer has room for the positions `low..high`.
    low: Cell<Position>,
    high: Cell<Position>,
    /// The number of holes. Outside a walk, none is at either end.
    holes: Cell<u32>,
    /// Where the newest hole is. If it is the only one, closing it moves just the shorter side.
    last_hole: Cell<Position>,
    /// How many holes whole walks have stepped over since holes were last closed.
    wasted: Cell<u32>,
}

impl<E> List<E> {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self {
            origin: Cell::new(ptr::dangling_mut()),
            head: Cell::new(0),
            end: Cell::new(0),
            low: Cell::new(0),
            high: Cell::new(0),
            holes: Cell::new(0),
            last_hole: Cell::new(0),
            wasted: Cell::new(0),
            state: Cell::new(0),
            visiting: Cell::new(0),
            changes: OnceCell::new(),
        }
    }

    #[inline(always)]
    fn slot(&self, position: Position) -> *mut Option<E> {
        self.origin.get().wrapping_offset(position as isize)
    }

    /// The number of entries and holes.
    #[inline(always)]
    pub(crate) fn span(&self) -> usize {
        (self.end.get() - self.head.get()) as u32 as usize
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.span() - self.holes.get() as usize
    }

    #[inline(always)]
    pub(crate) fn is_walked(&self) -> bool {
        self.state.get() >= WALK
    }

    /// Whether it has no holes and no walks, so that entries can move cheaply.
    #[inline(always)]
    pub(crate) fn is_at_rest(&self) -> bool {
        self.state.get() == 0
    }

    pub(crate) fn capacity(&self) -> usize {
        (self.high.get() - self.head.get()) as usize - self.holes.get() as usize
    }

    #[inline]
    fn room(&self) -> usize {
        (self.high.get() - self.low.get()) as usize
    }

    #[inline]
    fn free_buffer(&self) {
        let room = self.room();
        if room > INLINE {
            // SAFETY: this is the start of the buffer (L1), which each caller stops using.
            unsafe { heap::free_buffer(self.slot(self.low.get()), room) }
        }
    }

    /// Exchanges the entries of two lists, neither of which is being walked.
    #[inline]
    fn swap_entries(&self, other: &Self) {
        self.origin.swap(&other.origin);
        self.head.swap(&other.head);
        self.end.swap(&other.end);
        self.low.swap(&other.low);
        self.high.swap(&other.high);
        self.last_hole.swap(&other.last_hole);
        self.holes.swap(&other.holes);
        self.state.swap(&other.state);
    }

    /// Drops every entry, and keeps the buffer.
    #[inline]
    fn drop_entries(&mut self) {
        let entries = ptr::slice_from_raw_parts_mut(self.slot(self.head.get()), self.span());
        self.head.set(self.low.get());
        self.end.set(self.low.get());
        self.holes.set(0);
        self.state.set(0);
        // SAFETY: they were initialised (L1), and are no longer in the list, which is not shared.
        unsafe { entries.drop_in_place() }
    }
}

impl<E: Element> List<E> {
    /// A copy of the element at `position`, which is valid until an element is next dropped.
    ///
    /// # Safety
    ///
    /// `position` is in `head..end`, and the copy is not used longer than that.
    #[inline(always)]
    unsafe fn copy(&self, position: Position) -> Option<ManuallyDrop<E>> {
        // SAFETY: the caller's promise.
        unsafe { self.copy_at(position as isize) }
    }

    /// # Safety
    ///
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    unsafe fn copy_at(&self, position: isize) -> Option<ManuallyDrop<E>> {
        // SAFETY: the caller's promise, L1, and what `Element` promises.
        match unsafe { &*self.origin.get().wrapping_offset(position) } {
            // SAFETY: as above.
            Some(element) => Some(ManuallyDrop::new(unsafe { ptr::read(element) })),
            None => None,
        }
    }

    #[inline(always)]
    fn has(&self, position: Position) -> bool {
        (position.wrapping_sub(self.head.get()) as u32 as usize) < self.span()
    }

    /// Whether `position` has an entry, and not a hole.
    #[inline(always)]
    fn is_entry(&self, position: Position) -> bool {
        self.is_at(position, |_| true)
    }

    /// The element at `position`, if one is there.
    #[inline(always)]
    pub(crate) fn at(&self, position: Position) -> Option<E> {
        // SAFETY: just checked, and `clone` drops nothing.
        if self.has(position) { Some(E::clone(&*unsafe { self.copy(position) }?)) } else { None }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<E> {
        let position = if self.state.get() & UNTIDY != 0 {
            std::hint::cold_path();
            self.position_among_changes(index).filter(|&position| self.is_entry(position))? as isize
        } else if index < self.span() {
            self.head.get() as isize + index as isize
        } else {
            return None;
        };
        // SAFETY: it is in range and was checked, or the list has no holes (L4). `clone` drops nothing.
        Some(E::clone(&*unsafe { self.copy_at(position).unwrap_unchecked() }))
    }

    #[inline(always)]
    pub(crate) fn push_back(&self, element: E) -> Position {
        if self.end.get() == self.high.get() {
            self.grow(0, 1);
        }
        let position = self.end.get();
        // SAFETY: there is room, and the place is not initialised (L1).
        unsafe { self.slot(position).write(Some(element)) };
        self.end.set(position + 1);
        position
    }

    #[inline]
    pub(crate) fn push_front(&self, element: E) -> Position {
        if self.head.get() == self.low.get() {
            self.grow(1, 0);
        }
        let position = self.head.get() - 1;
        // SAFETY: there is room, and the place is not initialised (L1).
        unsafe { self.slot(position).write(Some(element)) };
        self.head.set(position);
        position
    }

    pub(crate) fn reserve(&self, additional: usize) {
        if additional > (self.high.get() - self.end.get()) as usize {
            self.grow(0, additional);
        }
    }

    /// Does nothing during a walk.
    pub(crate) fn shrink_to_fit(&self) {
        if !self.is_walked() {
            self.close_holes();
            self.reallocate(self.span(), 0);
            self.changes.get().map(|changes| changes.take());
        }
    }

    /// Makes room for `front` more entries at the front, or `back` more at the back. The other end keeps some
    /// of its spare room, so that pushing at both ends in turn does not copy each time.
    #[inline(never)]
    fn grow(&self, front: usize, back: usize) {
        let (span, room) = (self.span(), self.room());
        let needed = span.saturating_add(front).saturating_add(back);
        assert!(needed <= MOST_ENTRIES, "a collection holds at most a billion entries");
        let room = match room {
            _ if needed <= room / 2 => room,
            0 => needed.max(4),
            1..8 => needed.max(16),
            8..32 => needed.max(4 * room),
            _ => needed.max(2 * room).min(MOST_ENTRIES),
        };
        let half = (room - needed) / 2;
        let before = match front {
            0 => half.min((self.head.get() - self.low.get()) as usize) / 2,
            _ => room - span - half.min((self.high.get() - self.end.get()) as usize) / 2,
        };
        self.reallocate(room, before);
    }

    /// Moves the entries to a new buffer, with room for `before` more in front of them.
    #[inline(always)]
    fn reallocate(&self, room: usize, before: usize) {
        let room = if room == 0 { 0 } else { room.max(INLINE + 1) };
        let (span, old) = (self.span(), self.slot(self.head.get()));
        // A queue's positions rise for ever, so they go back to 0 at a move when no walk is running.
        let has_drifted = self.head.get().unsigned_abs() as usize > MOST_ENTRIES / 2;
        let head = if has_drifted && !self.is_walked() { 0 } else { self.head.get() };
        let bounds = head
            .checked_sub_unsigned(before as u32)
            .and_then(|low| Some((low, low.checked_add_unsigned(room as u32)?)));
        let (low, high) = bounds.expect("a walk has lasted for a billion additions");

        let buffer: *mut Option<E> =
            if room > 0 { heap::allocate_buffer(room) } else { ptr::dangling_mut() };
        // SAFETY: the callers leave room for the entries after `before`, and nothing refers to the
        // old buffer (L3).
        unsafe { ptr::copy_nonoverlapping(old, buffer.add(before), span) };
        self.free_buffer();
        self.origin.set(buffer.wrapping_offset((low as isize).wrapping_neg()));
        self.last_hole.update(|hole| hole.wrapping_sub(self.head.get()).wrapping_add(head));
        self.head.set(head);
        self.end.set(head + span as Position);
        self.low.set(low);
        self.high.set(high);
    }

    /// Removes the entry at `position`, if one is there.
    #[inline(always)]
    pub(crate) fn remove(&self, position: Position) -> Option<E> {
        if self.is_walked() {
            return self.remove_in_walk(position);
        }
        if !self.has(position) {
            return None;
        }
        // SAFETY: it is initialised (L1), and no walk has lent it.
        let element = unsafe { (*self.slot(position)).take() }?;
        if self.state.get() == 0 && position == self.head.get() {
            self.head.set(position + 1);
        } else if self.state.get() == 0 && position + 1 == self.end.get() {
            self.end.set(position);
        } else {
            self.note_hole(position);
            let is_at_an_end = position == self.head.get() || position + 1 == self.end.get();
            if is_at_an_end || self.holes.get() as usize > self.len() + 8 {
                self.tidy(false);
            }
        }
        Some(element)
    }

    #[inline]
    fn remove_in_walk(&self, position: Position) -> Option<E> {
        let (copy, mut changes) = (self.at(position)?, self.changes());
        changes.removed.reserve(1);
        // SAFETY: `at` found it. A walk may have lent it, so it is kept (L2).
        changes.removed.extend(unsafe { (*self.slot(position)).take() }.map(|it| (position, it)));
        self.note_hole(position);
        Some(copy)
    }

    #[inline(always)]
    fn note_hole(&self, position: Position) {
        self.holes.set(self.holes.get() + 1);
        self.last_hole.set(position);
        self.state.set(self.state.get() | UNTIDY);
    }

    #[inline(always)]
    pub(crate) fn pop_front(&self) -> Option<E> {
        if self.state.get() != 0 {
            return self.remove(self.position(0)?);
        }
        let position = self.head.get();
        if position == self.end.get() {
            return None;
        }
        self.head.set(position + 1);
        // SAFETY: it was initialised (L1), is no longer in the list, and no walk has lent it.
        unsafe { self.slot(position).read() }
    }

    #[inline]
    pub(crate) fn pop_back(&self) -> Option<E> {
        self.remove(self.position(self.len().checked_sub(1)?)?)
    }

    pub(crate) fn clear(&self) {
        if self.is_walked() {
            return (self.head.get()..self.end.get()).for_each(|at| drop(self.remove(at)));
        }
        let mut old = Self::new();
        self.swap_entries(&old);
        old.drop_entries();
        // The buffer goes back, unless a destructor has started a new one.
        if self.low == self.high && !self.is_walked() {
            self.swap_entries(&old);
        }
    }

    /// Lends the entries and holes to `job`, which only changes their order (L4) and uses no list (L3).
    #[inline(always)]
    fn rearrange<R>(&self, job: impl FnOnce(&mut [Option<E>]) -> R) -> R {
        assert!(!self.is_walked());
        // SAFETY: just checked, and L3.
        job(unsafe { self.entries() })
    }

    /// # Safety
    ///
    /// No walk is running, and nothing uses the list while the slice exists (L3).
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "the entries are behind a raw pointer")]
    unsafe fn entries(&self) -> &mut [Option<E>] {
        // SAFETY: the caller's promise, and L1.
        unsafe { slice::from_raw_parts_mut(self.slot(self.head.get()), self.span()) }
    }

    /// Trims the holes at the ends. It closes the others if they outnumber the entries, or once walks have
    /// spent as long stepping over them as closing them would take.
    fn tidy(&self, after_a_whole_walk: bool) {
        assert!(!self.is_walked());
        // SAFETY: just checked, and only the next two lines use the slice.
        let entries = unsafe { &*self.entries() };
        let front = entries.iter().take_while(|entry| entry.is_none()).count();
        let back = entries[front..].iter().rev().take_while(|entry| entry.is_none()).count();
        self.head.update(|head| head + front as Position);
        self.end.update(|end| end - back as Position);
        self.holes.update(|holes| holes - (front + back) as u32);
        let holes = self.holes.get();
        // Stepping over a hole is a mispredicted branch, which takes about as long as moving this many entries.
        let per_hole = 16 * size_of::<usize>() / size_of::<E>();
        // The caller of a walk that stopped early is about to use the position that it found.
        let is_worth_closing = after_a_whole_walk && {
            self.wasted.update(|wasted| wasted + holes);
            self.wasted.get() as usize > self.len() / per_hole
        };
        if is_worth_closing || holes == 0 || holes as usize > self.len() + 8 {
            self.close_holes();
        }
    }

    fn close_holes(&self) {
        assert!(!self.is_walked());
        let hole = self.last_hole.get().wrapping_sub(self.head.get()) as usize;
        let holes = self.holes.replace(0);
        self.state.set(0);
        self.wasted.set(0);
        // SAFETY: no walk is running, and nothing else runs here.
        let entries = unsafe { self.entries() };
        let (first, span) = (entries.as_mut_ptr(), entries.len());
        // SAFETY: each copy stays inside the entries. It moves an element, and the place that it
        // leaves is overwritten later or ends up outside `head..end`.
        unsafe {
            if holes == 1 && hole < span && (*first.add(hole)).is_none() {
                if hole < span / 2 {
                    ptr::copy(first, first.add(1), hole);
                    return self.head.update(|head| head + 1);
                }
                ptr::copy(first.add(hole + 1), first.add(hole), span - hole - 1);
            } else if holes > 0 {
                // Holes are unpredictable, so this copies every slot and has no branch.
                let mut kept = first;
                for at in 0..span {
                    let entry = ManuallyDrop::new(first.add(at).read());
                    ptr::copy_nonoverlapping(&*entry, kept, 1);
                    kept = kept.add(usize::from(entry.is_some()));
                }
            }
        }
        self.end.update(|end| end - holes as Position);
    }

    /// Shows every element that the list has a count of, including removed ones that a walk keeps.
    pub(crate) fn for_each_held(&self, mut show: impl FnMut(&E)) {
        self.scan_all(|_, element| show(element));
        let changes = self.changes.get().and_then(|changes| changes.try_borrow().ok());
        changes.iter().flat_map(|changes| &changes.removed).for_each(|(_, it)| show(it));
    }
}

impl<E> Default for List<E> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<E> Drop for List<E> {
    #[inline]
    fn drop(&mut self) {
        /// Does its job after a destructor's panic too.
        struct Finally<'a, E>(&'a mut List<E>, fn(&mut List<E>));

        impl<E> Drop for Finally<'_, E> {
            #[inline]
            fn drop(&mut self) {
                self.1(self.0);
            }
        }

        let buffer = Finally(self, |list| list.free_buffer());
        let entries = Finally(buffer.0, Self::drop_entries);
        // What a forgotten walk has removed is released first.
        entries.0.changes.take();
    }
}
