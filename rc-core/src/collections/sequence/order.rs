//! Indices, and changes of order.

use super::{Position, Sequence, Tracker};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::{Bound, RangeBounds};

impl<E: Clone, K: Tracker<E>> Sequence<E, K> {
    /// The holes between the first entry and the last, when there is no pending order.
    #[inline]
    pub(super) fn holes(&self) -> u32 {
        self.tail.get() - self.head.get() - self.len.get()
    }

    #[inline(always)]
    pub(crate) fn position(&self, index: usize) -> Option<Position> {
        if index >= self.len() {
            None
        } else if !self.is_reordered() && (self.holes() == 0 || index == 0) {
            Some(self.head.get() + index as Position)
        } else {
            Some(self.position_after_changes(index))
        }
    }

    #[cold]
    fn position_after_changes(&self, index: usize) -> Position {
        let is_last = index + 1 == self.len();
        if let Some(pending) = self.pending.get()
            && let Some(order) = &pending.borrow().order
        {
            if index == 0 || is_last {
                return order[if is_last { order.len() - 1 } else { 0 }];
            }
        } else if is_last {
            return self.tail.get() - 1;
        }
        match self.rows.try_borrow_mut() {
            Ok(mut rows) => {
                self.compact(&mut rows);
                index as Position
            }
            Err(_) => self.exact_order(&mut self.pending())[index],
        }
    }

    pub(crate) fn index_of(&self, matches: impl Fn(&E) -> bool) -> Option<usize> {
        let mut indices = 0..;
        self.hold().find(|_, item| indices.next().filter(|_| matches(item)))
    }

    #[track_caller]
    pub(crate) fn check_insertion(&self, index: usize) {
        let len = self.len();
        assert!(index <= len, "cannot insert at index {index}: the length is {len}");
    }

    #[track_caller]
    pub(crate) fn insert(&self, index: usize, item: E) -> K::Key {
        self.check_insertion(index);
        if index == 0 {
            return self.push_front(item);
        }
        let key = self.push_back(item);
        self.shift(self.len() - 1, index);
        key
    }

    #[inline]
    pub(crate) fn pop_back(&self) -> Option<E> {
        self.remove(self.position(self.len().checked_sub(1)?)?)
    }

    /// Closes the gap at once, because a caller who works by index will need that next.
    pub(crate) fn remove_index(&self, index: usize) -> Option<E> {
        let last = self.len().checked_sub(1).filter(|&last| index <= last)?;
        let end = if index <= last / 2 { 0 } else { last };
        self.shift(index, end);
        self.remove(self.position(end)?)
    }

    #[track_caller]
    pub(crate) fn remove_range(&self, range: impl RangeBounds<usize>) {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        let len = self.len();
        assert!(start <= end && end <= len, "cannot remove {start}..{end}: the length is {len}");
        let _hold = self.hold();
        let positions: Vec<Position> = (start..end).filter_map(|at| self.position(at)).collect();
        for position in positions {
            self.remove(position);
        }
    }

    #[track_caller]
    pub(crate) fn check_index(&self, index: usize) {
        let len = self.len();
        assert!(index < len, "index {index} is out of range: the length is {len}");
    }

    /// Removes the entry at `index`, and adds `item` as a new entry in its place.
    #[track_caller]
    pub(crate) fn replace(&self, index: usize, item: E) -> Option<E> {
        self.check_index(index);
        self.push_back(item);
        self.swap(index, self.len() - 1);
        self.pop_back()
    }

    #[track_caller]
    pub(crate) fn swap(&self, a: usize, b: usize) {
        self.check_index(a.max(b));
        let Ok(mut rows) = self.rows.try_borrow_mut() else {
            return self.exact_order(&mut self.pending()).swap(a, b);
        };
        let head = self.close_holes(&mut rows);
        rows.swap(head + a, head + b);
        self.track(&rows, head + a..head + a + 1);
        self.track(&rows, head + b..head + b + 1);
    }

    /// Moves the entry at index `from` to index `to`.
    fn shift(&self, from: usize, to: usize) {
        if from == to {
            return;
        }
        let Ok(mut rows) = self.rows.try_borrow_mut() else {
            let mut pending = self.pending();
            let order = self.exact_order(&mut pending);
            if let Some(position) = order.remove(from) {
                order.insert(to, position);
            }
            return;
        };
        let head = self.close_holes(&mut rows);
        let moved = head + from.min(to)..head + from.max(to) + 1;
        if from < to {
            rows[moved.clone()].rotate_left(1);
        } else {
            rows[moved.clone()].rotate_right(1);
        }
        self.track(&rows, moved);
    }

    /// Returns the position of index 0.
    fn close_holes(&self, rows: &mut Vec<super::Entry<E>>) -> usize {
        if self.holes() != 0 {
            self.compact(rows);
        }
        self.head.get() as usize
    }

    /// Adopts the order that `arrange` gives, which lists every live position once.
    pub(crate) fn reorder(&self, arrange: impl FnOnce() -> VecDeque<Position>) {
        let _hold = self.hold();
        let order = arrange();
        self.pending().order = Some(order);
    }

    fn positions(&self) -> Vec<Position> {
        let mut positions = Vec::with_capacity(self.len());
        self.hold().for_each_at(|position, _| positions.push(position));
        positions
    }

    pub(crate) fn reverse(&self) {
        self.reorder(|| self.positions().into_iter().rev().collect());
    }

    /// A stable sort that reads each item's key once. What the two functions add meanwhile goes last.
    pub(crate) fn sort_by<Key>(
        &self,
        mut key: impl FnMut(&E) -> Key,
        mut compare: impl FnMut(&Key, &Key) -> Ordering,
    ) {
        self.reorder(|| {
            let before = (self.next_in_walk(), self.len());
            let mut keys: Vec<(Position, Key)> = Vec::with_capacity(self.len());
            self.hold().for_each_at(|position, item| keys.push((position, key(item))));
            keys.sort_by(|(_, a), (_, b)| compare(a, b));

            let mut order: VecDeque<Position> = keys.into_iter().map(|(at, _)| at).collect();
            if before != (self.next_in_walk(), self.len()) {
                order.retain(|&position| self.peek(position, |_| ()).is_some());
                order.extend(self.positions().into_iter().filter(|&position| position >= before.0));
            }
            order
        });
    }

    /// A faster stable sort, for a `key` that neither panics nor uses the sequence.
    pub(crate) fn sort_by_plain_key<Key: Ord>(&self, key: impl Fn(&E) -> Key) {
        let Ok(mut rows) = self.rows.try_borrow_mut() else {
            return self.sort_by(key, Key::cmp);
        };
        let head = self.close_holes(&mut rows);
        rows[head..].sort_by_key(|entry| entry.item.as_ref().map(&key));
        self.track(&rows, head..rows.len());
    }
}
