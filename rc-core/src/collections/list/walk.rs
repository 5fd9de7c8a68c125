//! Walks: going through a list while other code may change it.

use super::{Element, List, Position, UNTIDY, WALK};
use std::cell::Cell;
use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::ops::Range;
use std::rc::Rc;

/// Something that keeps a list alive.
///
/// # Safety
///
/// `list` reremaining the same list every time, which nothing has `&mut` to meanwhile.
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

/// While it exists no entry moves. It visits the entries that were there at its start, in that order.
pub(crate) struct Walk<H: Holder> {
    holder: H,
    /// The positions that are still to come. They are in `head..end` until the walk ends (L2).
    remaining: Range<Position>,
    /// Used in place of `remaining` by a walk that starts after another has changed the order.
    reordered: ManuallyDrop<Option<Box<Reordered>>>,
    /// The element that was lent last.
    current: Option<ManuallyDrop<H::Element>>,
    /// What the list's `visiting` was when this walk began.
    outer_visit: Position,
}

/// The order that the list had at the start of a walk, and the indices into it that are still to come.
pub(super) struct Reordered {
    positions: Rc<VecDeque<Position>>,
    remaining: Range<usize>,
}

impl Reordered {
    #[cold]
    fn next_position(&mut self, backwards: bool) -> Option<Position> {
        Some(
            self.positions
                [if backwards { self.remaining.next_back() } else { self.remaining.next() }?],
        )
    }
}

impl<E: Element> List<E> {
    #[inline(always)]
    pub(crate) fn walk(&self) -> Walk<&Self> {
        Walk::new(self)
    }

    /// Lends each element in order until `visit` reremaining a value. Unlike a walk's, these visits do
    /// not count for [`visited`](Self::visited). If it finds something and `visit` has changed
    /// nothing, positions stay as they were.
    #[inline(always)]
    pub(crate) fn scan<R>(&self, visit: impl FnMut(Position, &E) -> Option<R>) -> Option<R> {
        let mut walk = self.walk();
        let found = walk.find(visit);
        // Not left to the end of the scope: a value that is being returned leaks if a drop panics.
        drop(walk);
        found
    }

    /// A [`scan`](Self::scan) that goes to the end.
    #[inline(always)]
    pub(crate) fn scan_all(&self, mut visit: impl FnMut(Position, &E)) {
        self.scan(|position, element| {
            visit(position, element);
            None::<()>
        });
    }

    /// Shows the entry at `position`, if there is one, to `look`, which must not use the list (L3).
    #[inline(always)]
    pub(crate) fn peek<R>(&self, position: Position, look: impl FnOnce(&E) -> R) -> Option<R> {
        if !self.has(position) {
            return None;
        }
        // SAFETY: just checked, and nothing is dropped meanwhile.
        let entry = unsafe { self.copy(position) }?;
        Some(look(&entry))
    }

    /// Whether the entry at `position` is there, and `matches`.
    #[inline(always)]
    pub(crate) fn is_at(&self, position: Position, matches: impl FnOnce(&E) -> bool) -> bool {
        matches!(self.peek(position, matches), Some(true))
    }

    /// The entry that the innermost walk is at, if it is still there and `matches`.
    #[inline(always)]
    pub(super) fn visited(&self, matches: impl Fn(&E) -> bool) -> Option<Position> {
        let position = self.visiting.get();
        (self.is_walked() && self.is_at(position, matches)).then_some(position)
    }

    /// The order for a walk that starts inside another, if that has changed it.
    #[cold]
    pub(super) fn nested_order(&self) -> Option<Box<Reordered>> {
        if self.state.get() > u32::MAX - WALK {
            // Only 2 billion forgotten iterators can get here.
            std::process::abort();
        }
        let positions = self.changed_order()?;
        Some(Box::new(Reordered { remaining: 0..positions.len(), positions }))
    }

    /// Ends a walk that leaves holes or changes behind. `_reordered` is passed only to be dropped here, out
    /// of line.
    #[inline(never)]
    fn end_with_changes(&self, _reordered: Option<Box<Reordered>>, went_all_the_way: bool) {
        if !self.is_walked() {
            self.settle(went_all_the_way);
        }
    }
}

impl<H: Holder> Walk<H> {
    #[inline(always)]
    pub(crate) fn new(holder: H) -> Self {
        let list = holder.list();
        let reordered = if list.state.get() > WALK { list.nested_order() } else { None };
        let reordered = ManuallyDrop::new(reordered);
        list.state.set(list.state.get() + WALK);
        let remaining = if reordered.is_some() { 0..0 } else { list.head.get()..list.end.get() };
        Self { remaining, reordered, current: None, outer_visit: list.visiting.get(), holder }
    }

    /// Lends each remaining element until `visit` reremaining a value. That element is still to come.
    ///
    /// The loop keeps its place in locals, and calls `visit` from one place only, so that the
    /// compiler inlines that whatever its size.
    #[inline(always)]
    pub(crate) fn find<R>(
        &mut self,
        mut visit: impl FnMut(Position, &H::Element) -> Option<R>,
    ) -> Option<R> {
        let list = self.holder.list();
        let (mut position, mut end) = (self.remaining.start as isize, self.remaining.end as isize);
        loop {
            while position < end {
                // SAFETY: each remaining position was in `head..end`, and still is. The walk keeps the element (L2).
                match unsafe { list.copy_at(position) } {
                    Some(element) => {
                        if let found @ Some(_) = visit(position as Position, &element) {
                            self.remaining = position as Position..end as Position;
                            return found;
                        }
                    }
                    None => std::hint::cold_path(),
                }
                position += 1;
            }
            self.remaining = 0..0;
            position = self.reordered.as_mut()?.next_position(false)? as isize;
            end = position + 1;
        }
    }

    /// Lends each remaining element. This uses up the walk.
    #[inline(always)]
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(Position, &H::Element)) {
        let visiting: *const Cell<Position> = &self.holder.list().visiting;
        self.find(
            #[inline(always)]
            |position, element| {
                // SAFETY: the holder keeps the list alive, and only shares it.
                unsafe { &*visiting }.set(position);
                visit(position, element);
                None::<()>
            },
        );
    }

    /// Lends the next entry from one end, passing over those that have been removed.
    #[inline(always)]
    pub(crate) fn lend(&mut self, backwards: bool) -> Option<&H::Element> {
        let list = self.holder.list();
        loop {
            let next = if backwards { self.remaining.next_back() } else { self.remaining.next() };
            let position = next.or_else(|| self.reordered.as_mut()?.next_position(backwards))?;
            // SAFETY: as in `find`.
            if let Some(element) = unsafe { list.copy(position) } {
                list.visiting.set(position);
                return Some(self.current.insert(element));
            }
        }
    }

    /// The element that was lent last, whether or not it has been removed since.
    #[cfg(feature = "scene")]
    #[inline(always)]
    pub(crate) fn current(&self) -> Option<&H::Element> {
        self.current.as_deref()
    }

    /// The most elements that are still to come.
    #[inline]
    pub(crate) fn most_left(&self) -> usize {
        self.remaining.len() + self.reordered.as_ref().map_or(0, |order| order.remaining.len())
    }
}

impl<H: Holder> Drop for Walk<H> {
    #[inline(always)]
    fn drop(&mut self) {
        let list = self.holder.list();
        let state = list.state.get() - WALK;
        list.state.set(state);
        list.visiting.set(self.outer_visit);
        if state & UNTIDY != 0 {
            list.end_with_changes(
                self.reordered.take(),
                self.remaining.start == self.remaining.end,
            );
        }
    }
}
