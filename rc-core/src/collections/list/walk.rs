//! The one walk.

use super::{Element, List, Position, UNTIDY, WALK};
use crate::Retained;
use crate::handle::shared::Shared;
use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::ops::Range;
use std::rc::Rc;

/// Something that keeps a list alive.
///
/// # Safety
///
/// `list` returns the same list every time, which nothing has `&mut` to meanwhile.
pub(crate) unsafe trait Holder {
    type Element: Element;
    fn list(&self) -> &List<Self::Element>;
}

// SAFETY: it is a shared reference.
unsafe impl<E: Element> Holder for &List<E> {
    type Element = E;

    #[inline(always)]
    fn list(&self) -> &List<E> {
        self
    }
}

/// A list and what its owner keeps beside it.
pub(crate) struct ListWith<E, More> {
    pub(crate) list: List<E>,
    pub(crate) more: More,
}

// SAFETY: the handle keeps the value alive, and only ever shares it.
unsafe impl<E: Element, More: 'static> Holder for Retained<Shared<ListWith<E, More>>> {
    type Element = E;

    #[inline(always)]
    fn list(&self) -> &List<E> {
        &self.list
    }
}

/// Holds the entries in place, and remembers which were there at its start, in what order.
pub(crate) struct Walk<H: Holder> {
    holder: H,
    /// The positions that are still to come. They are in `head..end` until the walk ends (L2).
    turns: Range<Position>,
    /// Used in place of `turns` by a walk that starts after another has changed the order.
    reordered: Option<Box<Reordered>>,
    /// The element that was lent last.
    current: Option<ManuallyDrop<H::Element>>,
    outer_visit: Position,
}

struct Reordered {
    positions: Rc<VecDeque<Position>>,
    turns: Range<usize>,
}

impl Reordered {
    #[cold]
    fn turn(&mut self, backwards: bool) -> Option<Position> {
        Some(self.positions[if backwards { self.turns.next_back() } else { self.turns.next() }?])
    }
}

impl<E: Element> List<E> {
    #[inline(always)]
    pub(crate) fn walk(&self) -> Walk<&Self> {
        Walk::new(self)
    }

    /// Lends each element in order until `visit` returns a value. Unlike a walk's, these visits do
    /// not count for [`visited`](Self::visited). If it finds something and `visit` has changed
    /// nothing, positions stay as they were.
    #[inline(always)]
    pub(crate) fn scan<R>(&self, mut visit: impl FnMut(Position, &E) -> Option<R>) -> Option<R> {
        let mut walk = self.walk();
        loop {
            let (position, element) = walk.step(false)?;
            if let Some(found) = visit(position, &element) {
                walk.stop_early();
                return Some(found);
            }
        }
    }

    /// Whether the entry at `position` is there, and `matches`.
    #[inline(always)]
    pub(crate) fn is_at(&self, position: Position, matches: impl Fn(&E) -> bool) -> bool {
        self.at(position).is_some_and(|element| matches(&element))
    }

    /// The entry that the innermost walk is at, if it is still there and `matches`.
    #[inline(always)]
    pub(crate) fn visited(&self, matches: impl Fn(&E) -> bool) -> Option<Position> {
        let position = self.visiting.get();
        (self.is_walked() && self.is_at(position, matches)).then_some(position)
    }

    /// Searches outwards from `hint`, where the entry was before others moved it. Returns its
    /// position, and how many entries that took.
    pub(crate) fn search_from(
        &self,
        hint: Position,
        matches: impl Fn(&E) -> bool,
    ) -> Option<(Position, usize)> {
        let walk = self.walk();
        let (head, end) = (self.head.get(), self.end.get());
        // SAFETY: the positions are in `head..end`, and the walk keeps each element alive (L2).
        let is_it = |&at: &Position| unsafe { self.copy(at) }.is_some_and(|it| matches(&it));
        let (mut searched, mut reach) = (hint.clamp(head, end)..hint.clamp(head, end), 8);
        let found = loop {
            let wider = searched.start.saturating_sub(reach).max(head)
                ..searched.end.saturating_add(reach).min(end);
            let found = (wider.start..searched.start).rev().find(is_it);
            match found.or_else(|| (searched.end..wider.end).find(is_it)) {
                None if wider != searched => (searched, reach) = (wider, reach.saturating_mul(2)),
                found => break found.map(|found| (found, wider.len())),
            }
        };
        walk.stop_early();
        found
    }

    #[cold]
    fn reordered_turns(&self) -> Option<Box<Reordered>> {
        let positions = self.changed_order()?;
        Some(Box::new(Reordered { turns: 0..positions.len(), positions }))
    }
}

impl<H: Holder> Walk<H> {
    #[inline(always)]
    pub(crate) fn new(holder: H) -> Self {
        let list = holder.list();
        let state = list.state.get();
        let reordered =
            if state > WALK && state & UNTIDY != 0 { list.reordered_turns() } else { None };
        let Some(state) = state.checked_add(WALK) else {
            // Only 2 billion forgotten iterators can get here.
            std::process::abort();
        };
        list.state.set(state);
        let turns = if reordered.is_some() { 0..0 } else { list.head.get()..list.end.get() };
        Self { turns, reordered, current: None, outer_visit: list.visiting.get(), holder }
    }

    /// Takes turns from one end until it reaches an entry that is still there. The copy is valid
    /// until the walk ends.
    #[inline(always)]
    fn step(&mut self, backwards: bool) -> Option<(Position, ManuallyDrop<H::Element>)> {
        loop {
            let turns = &mut self.turns;
            let position = if turns.start >= turns.end {
                self.reordered.as_mut()?.turn(backwards)?
            } else if backwards {
                turns.end -= 1;
                turns.end
            } else {
                turns.start += 1;
                turns.start - 1
            };
            // SAFETY: every turn was in `head..end`, and still is. The walk keeps the element (L2).
            match unsafe { self.holder.list().copy(position) } {
                Some(element) => return Some((position, element)),
                None => std::hint::cold_path(),
            }
        }
    }

    /// Lends the next element from one end.
    #[inline(always)]
    pub(crate) fn lend(&mut self, backwards: bool) -> Option<(Position, &H::Element)> {
        let (position, element) = self.step(backwards)?;
        self.holder.list().visiting.set(position);
        Some((position, self.current.insert(element)))
    }

    /// The element that was lent last, whether or not it has been removed since.
    #[inline(always)]
    pub(crate) fn current(&self) -> Option<&H::Element> {
        self.current.as_deref()
    }

    #[inline(always)]
    pub(crate) fn for_each(mut self, mut visit: impl FnMut(Position, &H::Element)) {
        while let Some((position, element)) = self.lend(false) {
            visit(position, element);
        }
    }

    /// The most elements that are still to come.
    #[inline]
    pub(crate) fn most_left(&self) -> usize {
        self.turns.len() + self.reordered.as_ref().map_or(0, |order| order.turns.len())
    }

    /// Ends the walk as one that stopped early, which closes holes only if there are too many.
    #[inline(always)]
    pub(super) fn stop_early(mut self) {
        self.turns = 0..1;
    }
}

impl<H: Holder> Drop for Walk<H> {
    #[inline(always)]
    fn drop(&mut self) {
        let list = self.holder.list();
        let state = list.state.get() - WALK;
        list.state.set(state);
        list.visiting.set(self.outer_visit);
        if state == UNTIDY {
            list.settle(self.turns.is_empty());
        }
    }
}
