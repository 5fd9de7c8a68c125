//! The one walk.

use super::{Entry, NOWHERE, Position, Sequence, Tracker};
use std::cell::{Cell, Ref};
use std::ops::Range;

/// Holds the entries in place, and remembers which were there at its start, in what order.
pub(crate) struct Walk<'a, E: Clone, K: Tracker<E>> {
    /// Declared, and so dropped, before `end`.
    rows: Ref<'a, Vec<Entry<E>>>,
    /// Positions, or indices into `order` if there is one.
    turns: Range<u32>,
    order: Option<Box<[Position]>>,
    /// Whether the turns are all positions in `rows`. They are unless the walk began inside
    /// another, after that one added or moved entries.
    is_straight: bool,
    end: End<'a, E, K>,
}

/// Settles the sequence if no other walk is left.
struct End<'a, E: Clone, K: Tracker<E>> {
    sequence: &'a Sequence<E, K>,
    outer_visit: Position,
}

impl<E: Clone, K: Tracker<E>> Sequence<E, K> {
    /// Starts a walk that is expected to go all the way, so it first closes holes if that pays.
    #[inline(always)]
    pub(crate) fn walk(&self) -> Walk<'_, E, K> {
        if let Ok(mut rows) = self.rows.try_borrow_mut()
            && self.holes() > self.len.get() / 8
        {
            self.compact(&mut rows);
        }
        self.hold()
    }

    /// Starts a walk without moving anything.
    #[inline(always)]
    pub(crate) fn hold(&self) -> Walk<'_, E, K> {
        let (rows, mut turns) = (self.rows.borrow(), self.head.get()..self.tail.get());
        let order = self.is_reordered().then(|| self.copy_order());
        if let Some(order) = &order {
            turns = 0..order.len() as u32;
        }
        let is_straight = order.is_none() && turns.end as usize <= rows.len();
        let end = End { sequence: self, outer_visit: self.visiting.get() };
        Walk { rows, turns, order, is_straight, end }
    }

    #[cold]
    fn copy_order(&self) -> Box<[Position]> {
        self.pending().order.iter().flatten().copied().collect()
    }
}

impl<E: Clone, K: Tracker<E>> Walk<'_, E, K> {
    /// Lends each remaining item to `visit`, until that returns a value. This uses up the walk.
    ///
    /// `visit` is called from one place only, so that the compiler inlines it whatever its size.
    #[inline(always)]
    pub(crate) fn find<R>(
        &mut self,
        mut visit: impl FnMut(Position, &E) -> Option<R>,
    ) -> Option<R> {
        let visiting = &self.end.sequence.visiting;
        loop {
            let (first, copy);
            let entries = if self.is_straight {
                first = self.turns.start;
                &self.rows[first as usize..self.turns.end as usize]
            } else {
                let item;
                (first, item) = self.step_after_changes(false)?;
                copy = [Entry { item: Some(item), tag: 0, live: Cell::new(true) }];
                &copy
            };
            let mut position = first;
            for entry in entries {
                if let Some(item) = entry.get() {
                    visiting.set(position);
                    if let found @ Some(_) = visit(position, item) {
                        return found;
                    }
                } else {
                    std::hint::cold_path();
                }
                position = position.wrapping_add(1);
            }
            if self.is_straight {
                return None;
            }
        }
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
    fn step(&mut self, backwards: bool) -> Option<E> {
        if !self.is_straight {
            return Some(self.step_after_changes(backwards)?.1);
        }
        loop {
            let position = self.turn(backwards)?;
            if let Some(item) = self.rows[position as usize].get() {
                self.end.sequence.visiting.set(position);
                return Some(item.clone());
            }
        }
    }

    #[cold]
    fn step_after_changes(&mut self, backwards: bool) -> Option<(Position, E)> {
        loop {
            let turn = self.turn(backwards)?;
            let position = self.order.as_ref().map_or(turn, |order| order[turn as usize]);
            if let Some(item) = self.end.sequence.peek(position, E::clone) {
                self.end.sequence.visiting.set(position);
                return Some((position, item));
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, backwards: bool) -> Option<u32> {
        if backwards { self.turns.next_back() } else { self.turns.next() }
    }
}

impl<E: Clone, K: Tracker<E>> Iterator for Walk<'_, E, K> {
    type Item = E;

    #[inline(always)]
    fn next(&mut self) -> Option<E> {
        self.step(false)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.turns.len()))
    }
}

impl<E: Clone, K: Tracker<E>> DoubleEndedIterator for Walk<'_, E, K> {
    #[inline]
    fn next_back(&mut self) -> Option<E> {
        self.step(true)
    }
}

impl<E: Clone, K: Tracker<E>> Drop for End<'_, E, K> {
    #[inline]
    fn drop(&mut self) {
        let sequence = self.sequence;
        let Ok(rows) = sequence.rows.try_borrow_mut() else {
            return sequence.visiting.set(self.outer_visit);
        };
        sequence.visiting.set(NOWHERE);
        if sequence.pending.get().is_some_and(|pending| pending.borrow().has_changes()) {
            sequence.settle(rows);
        }
    }
}
