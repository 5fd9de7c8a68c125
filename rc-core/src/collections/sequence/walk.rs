//! The one walk.

use super::{Entry, NOWHERE, Position, Sequence, Tracker};
use std::cell::Ref;
use std::ops::Range;

/// Holds the entries in place, and remembers which were there at its start, in what order.
pub(crate) struct Walk<'a, E: Clone, K: Tracker<E>> {
    /// Declared, and so dropped, before `end`.
    rows: Ref<'a, Vec<Entry<E>>>,
    /// Positions, or indices into `order` if there is one.
    turns: Range<u32>,
    order: Option<Box<[Position]>>,
    end: End<'a, E, K>,
}

/// Settles the sequence if no other walk is left.
struct End<'a, E: Clone, K: Tracker<E>> {
    sequence: &'a Sequence<E, K>,
    outer_visit: Position,
}

impl<E: Clone, K: Tracker<E>> Sequence<E, K> {
    /// Starts a walk that is expected to go all the way, so it first closes holes if that pays.
    #[inline]
    pub(crate) fn walk(&self) -> Walk<'_, E, K> {
        if let Ok(mut rows) = self.rows.try_borrow_mut()
            && self.holes() > self.len.get() / 8
        {
            self.compact(&mut rows);
        }
        self.hold()
    }

    /// Starts a walk without moving anything.
    #[inline]
    pub(crate) fn hold(&self) -> Walk<'_, E, K> {
        let order: Option<Box<[Position]>> = self.pending.get().and_then(|pending| {
            pending.borrow().order.as_ref().map(|order| order.iter().copied().collect())
        });
        Walk {
            rows: self.rows.borrow(),
            turns: match &order {
                Some(order) => 0..order.len() as u32,
                None => self.head.get()..self.tail.get(),
            },
            order,
            end: End { sequence: self, outer_visit: self.visiting.get() },
        }
    }
}

impl<E: Clone, K: Tracker<E>> Walk<'_, E, K> {
    /// Lends each remaining item to `visit`, until that returns a value. This uses up the walk.
    #[inline(always)]
    pub(crate) fn find<R>(
        &mut self,
        mut visit: impl FnMut(Position, &E) -> Option<R>,
    ) -> Option<R> {
        let visiting = &self.end.sequence.visiting;
        let stored = self.turns.start as usize..self.turns.end as usize;
        if self.order.is_none()
            && let Some(entries) = self.rows.get(stored)
        {
            let mut position = self.turns.start;
            for entry in entries {
                if let Some(item) = entry.get() {
                    visiting.set(position);
                    if let found @ Some(_) = visit(position, item) {
                        return found;
                    }
                }
                position = position.wrapping_add(1);
            }
            return None;
        }
        self.find_after_changes(&mut visit)
    }

    /// The same, for a walk that began inside another, after that one added or moved entries.
    #[cold]
    fn find_after_changes<R>(
        &mut self,
        visit: &mut dyn FnMut(Position, &E) -> Option<R>,
    ) -> Option<R> {
        while let Some((position, item)) = self.step(Range::next) {
            if let found @ Some(_) = visit(position, &item) {
                return found;
            }
        }
        None
    }

    #[inline(always)]
    pub(crate) fn for_each_at(mut self, mut visit: impl FnMut(Position, &E)) {
        self.find(
            #[inline(always)]
            |position, item| {
                visit(position, item);
                None::<()>
            },
        );
    }

    /// Takes turns from one end until it reaches an entry that is still there.
    #[inline(always)]
    fn step(&mut self, take: impl Fn(&mut Range<u32>) -> Option<u32>) -> Option<(Position, E)> {
        let sequence = self.end.sequence;
        loop {
            let turn = take(&mut self.turns)?;
            let position = self.order.as_ref().map_or(turn, |order| order[turn as usize]);
            let item = match self.rows.get(position as usize) {
                Some(entry) => entry.get().cloned(),
                None => sequence.peek(position, E::clone),
            };
            if let Some(item) = item {
                sequence.visiting.set(position);
                return Some((position, item));
            }
        }
    }
}

impl<E: Clone, K: Tracker<E>> Iterator for Walk<'_, E, K> {
    type Item = E;

    #[inline(always)]
    fn next(&mut self) -> Option<E> {
        Some(self.step(Range::next)?.1)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.turns.len()))
    }
}

impl<E: Clone, K: Tracker<E>> DoubleEndedIterator for Walk<'_, E, K> {
    #[inline]
    fn next_back(&mut self) -> Option<E> {
        Some(self.step(Range::next_back)?.1)
    }
}

impl<E: Clone, K: Tracker<E>> Drop for End<'_, E, K> {
    #[inline]
    fn drop(&mut self) {
        let sequence = self.sequence;
        let Ok(mut rows) = sequence.rows.try_borrow_mut() else {
            return sequence.visiting.set(self.outer_visit);
        };
        sequence.visiting.set(NOWHERE);
        if sequence.pending.get().is_some_and(|pending| pending.borrow().has_changes()) {
            let removed = sequence.settle(&mut rows);
            drop(rows);
            drop(removed);
        }
    }
}
