//! Changes that are made during a walk.

use super::{Entry, Position, Sequence, Tracker, next_position};
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::mem;

pub(super) struct Pending<E> {
    /// Their positions continue from the end of the rows.
    pub(super) added: Vec<Entry<E>>,
    /// Entries that are marked as removed and still hold their items.
    removed: Vec<Position>,
    /// The order, once it differs from that of storage. Its two ends are always live.
    pub(super) order: Option<VecDeque<Position>>,
}

impl<E> Default for Pending<E> {
    fn default() -> Self {
        Self { added: Vec::new(), removed: Vec::new(), order: None }
    }
}

impl<E> Pending<E> {
    #[inline]
    pub(super) fn entry<'a>(&'a self, rows: &'a [Entry<E>], at: Position) -> Option<&'a Entry<E>> {
        rows.get(at as usize).or_else(|| self.added.get(at as usize - rows.len()))
    }

    #[inline]
    pub(super) fn is_live(&self, rows: &[Entry<E>], position: Position) -> bool {
        self.entry(rows, position).is_some_and(|entry| entry.live.get())
    }

    #[inline]
    pub(super) fn has_changes(&self) -> bool {
        !self.added.is_empty() || !self.removed.is_empty() || self.order.is_some()
    }
}

impl<E: Clone, K: Tracker<E>> Sequence<E, K> {
    #[inline]
    pub(super) fn pending(&self) -> RefMut<'_, Pending<E>> {
        self.pending.get_or_init(Box::<RefCell<Pending<E>>>::default).borrow_mut()
    }

    /// Whether there is a pending order.
    #[inline(always)]
    pub(super) fn is_reordered(&self) -> bool {
        self.pending.get().is_some_and(|pending| pending.borrow().order.is_some())
    }

    /// The pending order, which may list removed entries between its ends.
    fn order<'a>(&self, pending: &'a mut Pending<E>) -> &'a mut VecDeque<Position> {
        pending.order.get_or_insert_with(|| (self.head.get()..self.tail.get()).collect())
    }

    /// The pending order, with exactly the live entries.
    pub(super) fn exact_order<'a>(
        &self,
        pending: &'a mut Pending<E>,
    ) -> &'a mut VecDeque<Position> {
        let mut order = mem::take(self.order(pending));
        if order.len() != self.len() {
            let rows = self.rows.borrow();
            order.retain(|&position| pending.is_live(&rows, position));
        }
        pending.order.insert(order)
    }

    /// The position of the next entry that is added during a walk.
    pub(super) fn next_in_walk(&self) -> Position {
        next_position(self.rows.borrow().len() + self.pending().added.len())
    }

    #[inline(never)]
    pub(super) fn add_in_walk(&self, item: E, at_front: bool) -> K::Key {
        let (position, mut pending) = (self.next_in_walk(), self.pending());
        if at_front {
            self.order(&mut pending).push_front(position);
        } else if pending.order.is_some() || self.tail.get() != position {
            self.order(&mut pending).push_back(position);
        } else {
            self.tail.set(position + 1);
        }
        let (entry, key) = self.admit(item, position);
        pending.added.push(entry);
        key
    }

    #[inline(never)]
    pub(super) fn remove_in_walk(&self, position: Position) -> Option<E> {
        let (rows, mut pending) = (self.rows.borrow(), self.pending());
        let entry = pending.entry(&rows, position)?;
        let item = entry.get()?.clone();
        self.retire(entry);
        pending.removed.push(position);

        if let Some(mut order) = pending.order.take() {
            while order.pop_front_if(|first| !pending.is_live(&rows, *first)).is_some() {}
            while order.pop_back_if(|last| !pending.is_live(&rows, *last)).is_some() {}
            pending.order = Some(order);
        } else if position == self.head.get() || position + 1 == self.tail.get() {
            let span = self.head.get()..self.tail.get();
            let mut live = span.clone().filter(|&each| pending.is_live(&rows, each));
            let first = live.next();
            self.head.set(first.unwrap_or(span.end));
            self.tail.set(live.next_back().or(first).map_or(span.end, |last| last + 1));
        }
        Some(item)
    }

    /// Applies the changes to the rows, and then drops the removed items.
    #[inline(never)]
    pub(super) fn settle(&self, mut rows: RefMut<'_, Vec<Entry<E>>>) {
        let mut pending = self.pending();
        rows.append(&mut pending.added);
        let removed: Vec<Option<E>> =
            pending.removed.drain(..).map(|at| rows[at as usize].item.take()).collect();
        if let Some(order) = pending.order.take() {
            let take = |at: Position| mem::replace(&mut rows[at as usize], Entry::hole());
            let ordered: Vec<Entry<E>> = order.into_iter().map(take).collect();
            rows.clear();
            rows.extend(ordered);
            self.head.set(0);
            self.track(&rows, 0..rows.len());
        }
        self.tidy(&mut rows);
        // In this order, so that a destructor can use the sequence.
        drop((rows, pending, removed));
    }
}
