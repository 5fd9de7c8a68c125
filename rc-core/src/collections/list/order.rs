//! Indices, and changes of order.
//!
//! Outside a walk, holes are closed as soon as an index is needed, and entries simply move. During
//! a walk they cannot, so a list of their positions stands in for them until the last walk ends.

#![forbid(unsafe_code)]

use super::{Element, List, Position, UNTIDY};
use std::cell::{Cell, RefCell, RefMut};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::mem;
use std::ops::{Bound, Range, RangeBounds};
use std::rc::Rc;

/// What has happened since the outermost walk began.
pub(super) struct Changes<E> {
    pub(super) removed: Vec<(Position, E)>,
    /// Made when an index is first needed.
    order: Option<Order>,
}

impl<E> Default for Changes<E> {
    fn default() -> Self {
        Self { removed: Vec::new(), order: None }
    }
}

/// The position of each index, during a walk. Pushes and removals are applied to it when it is next used.
struct Order {
    /// Shared with the walks that began in this order.
    positions: Rc<VecDeque<Position>>,
    /// The positions, and the number of removals, that have been applied.
    known: Range<Position>,
    removals: usize,
    /// Whether it differs from the order of storage.
    is_changed: bool,
}

#[derive(Clone, Copy)]
enum Move {
    Swap(usize, usize),
    /// From one index to another.
    Shift(usize, usize),
    Reverse,
}

impl Move {
    fn apply<T>(self, all: &mut [T]) {
        match self {
            Self::Swap(a, b) => all.swap(a, b),
            Self::Shift(from, to) if from < to => all[from..=to].rotate_left(1),
            Self::Shift(from, to) => all[to..=from].rotate_right(1),
            Self::Reverse => all.reverse(),
        }
    }
}

impl<E: Element> List<E> {
    #[inline]
    pub(super) fn changes(&self) -> RefMut<'_, Changes<E>> {
        self.changes.get_or_init(Box::<RefCell<Changes<E>>>::default).borrow_mut()
    }

    pub(crate) fn is_reordered(&self) -> bool {
        let order =
            |changes: &RefCell<Changes<E>>| Some(changes.borrow().order.as_ref()?.is_changed);
        self.changes.get().and_then(|changes| order(changes)).unwrap_or(false)
    }

    /// The order during a walk, brought up to date.
    fn order(&self) -> RefMut<'_, Order> {
        self.state.update(|state| state | UNTIDY);
        let (head, end) = (self.head.get(), self.end.get());
        let is_there = |&position: &Position| self.is_entry(position);
        RefMut::map(self.changes(), |Changes { removed, order }| {
            let order = order.get_or_insert_with(|| Order {
                positions: Rc::default(),
                known: head..head,
                removals: removed.len(),
                is_changed: false,
            });
            let removals = &removed[mem::replace(&mut order.removals, removed.len())..];
            let known = mem::replace(&mut order.known, head..end);
            if known != order.known || !removals.is_empty() {
                let positions = Rc::make_mut(&mut order.positions);
                let mut gone = removals.iter().map(|it| it.0).filter(|it| known.contains(it));
                if removals.len() > 16 || !gone.all(|gone| forget(positions, gone)) {
                    positions.retain(is_there);
                }
                (head..known.start).rev().filter(is_there).for_each(|it| positions.push_front(it));
                positions.extend((known.end..end).filter(is_there));
            }
            order
        })
    }

    /// The order during a walk, if it is not that of storage.
    pub(super) fn changed_order(&self) -> Option<Rc<VecDeque<Position>>> {
        self.is_reordered().then(|| self.order().positions.clone())
    }

    #[inline(always)]
    pub(crate) fn position(&self, index: usize) -> Option<Position> {
        if self.state.get() & UNTIDY != 0 {
            return self.position_among_changes(index);
        }
        (index < self.span()).then(|| self.head.get() + index as Position)
    }

    #[inline(never)]
    pub(super) fn position_among_changes(&self, index: usize) -> Option<Position> {
        let from_back = self.len().checked_sub(index)?.checked_sub(1)?;
        if index.min(from_back) == 0 && !self.is_reordered() {
            // The first or last entry is nearly always within a few holes of the end, so look there first.
            let (all, is_there) = (self.head.get()..self.end.get(), |&at: &_| self.is_entry(at));
            let near = if index == 0 {
                all.take(8).find(is_there)
            } else {
                all.rev().take(8).find(is_there)
            };
            if near.is_some() {
                return near;
            }
        }
        if self.is_walked() {
            return Some(self.order().positions[index]);
        }
        self.close_holes();
        Some(self.head.get() + index as Position)
    }

    #[inline]
    pub(crate) fn last(&self) -> Option<E> {
        self.get(self.len().checked_sub(1)?)
    }

    /// The index of the first element that `matches`.
    #[inline]
    pub(crate) fn index_of(&self, matches: impl Fn(&E) -> bool) -> Option<usize> {
        let mut indices = 0..;
        self.scan(|_, element| indices.next().filter(|_| matches(element)))
    }

    /// Removes the entry being visited if it matches, or else the first that does.
    #[inline(always)]
    pub(crate) fn remove_match(&self, matches: impl Fn(&E) -> bool) -> Option<E> {
        let first = || self.scan(|position, element| matches(element).then_some(position));
        self.remove(self.visited(&matches).or_else(first)?)
    }

    /// Finds an element, given the position `hint` at which it was last seen.
    ///
    /// Entries move when holes are closed, so this may have to search. `searched` adds up how far. Once that
    /// is half the list, `update_hint` is called with each element's present position.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        hint: Position,
        matches: impl Fn(&E) -> bool,
        searched: &Cell<u32>,
        update_hint: impl FnMut(&E, Position),
    ) -> Option<Position> {
        match self.visited(&matches) {
            None if self.is_at(hint, &matches) => Some(hint),
            None => self.search(hint, matches, searched, update_hint),
            visited => visited,
        }
    }

    /// Searches outwards from `hint`.
    #[inline(never)]
    fn search(
        &self,
        hint: Position,
        matches: impl Fn(&E) -> bool,
        searched: &Cell<u32>,
        mut update_hint: impl FnMut(&E, Position),
    ) -> Option<Position> {
        let (head, end) = (self.head.get(), self.end.get());
        let is_it = |&position: &Position| self.is_at(position, &matches);
        let (mut near, mut reach) = (hint.clamp(head, end)..hint.clamp(head, end), 8);
        let found = loop {
            let wider =
                near.start.saturating_sub(reach).max(head)..near.end.saturating_add(reach).min(end);
            let below = (wider.start..near.start).rev().find(is_it);
            if let Some(found) = below.or_else(|| (near.end..wider.end).find(is_it)) {
                break found;
            } else if wider == near {
                return None;
            }
            (near, reach) = (wider, reach.saturating_mul(2));
        };
        searched.update(|so_far| {
            so_far.saturating_add(8 + found.abs_diff(hint).min(self.span() as u32))
        });
        if searched.get() as usize > self.span() / 2 + 64 {
            searched.set(0);
            for position in head..end {
                self.peek(position, |element| update_hint(element, position));
            }
        }
        Some(found)
    }

    #[track_caller]
    pub(crate) fn check_insertion(&self, index: usize) {
        let len = self.len();
        assert!(index <= len, "cannot insert at index {index}: the length is {len}");
    }

    #[track_caller]
    pub(crate) fn check_index(&self, index: usize) {
        let len = self.len();
        assert!(index < len, "index {index} is out of range: the length is {len}");
    }

    /// Adds `element` at the nearer end, and moves it from there.
    #[track_caller]
    pub(crate) fn insert(&self, index: usize, element: E) -> Position {
        self.check_insertion(index);
        let len = self.len();
        let (from, position) = if index < len - index {
            (0, self.push_front(element))
        } else {
            (len, self.push_back(element))
        };
        if from == index {
            return position;
        }
        self.shift(from, index);
        self.position(index).unwrap_or(position)
    }

    #[track_caller]
    pub(crate) fn remove_range(&self, range: impl RangeBounds<usize>, removed: impl FnMut(E)) {
        let len = self.len();
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => len,
        };
        assert!(start <= end && end <= len, "cannot remove {start}..{end}: the length is {len}");
        // Finding one position may close holes, which must not move those that were found before it.
        if !self.is_walked() {
            self.close_holes();
        }
        let positions: Vec<Position> = (start..end).filter_map(|at| self.position(at)).collect();
        let _walk = self.walk();
        positions.into_iter().filter_map(|position| self.remove(position)).for_each(removed);
    }

    #[track_caller]
    pub(crate) fn swap(&self, a: usize, b: usize) {
        self.check_index(a.max(b));
        self.make(Move::Swap(a, b));
    }

    /// Moves the entry at the index `from` to the index `to`.
    #[inline]
    pub(crate) fn shift(&self, from: usize, to: usize) {
        self.make(Move::Shift(from, to));
    }

    pub(crate) fn reverse(&self) {
        self.make(Move::Reverse);
    }

    #[inline]
    fn make(&self, change: Move) {
        if self.is_walked() {
            let mut order = self.order();
            order.is_changed = true;
            change.apply(Rc::make_mut(&mut order.positions).make_contiguous());
        } else {
            if !self.is_at_rest() {
                self.close_holes();
            }
            self.rearrange(|entries| change.apply(entries));
        }
    }

    /// A stable sort that reads each element's key once. What the two functions add meanwhile goes
    /// last, and if one panics the order is unchanged.
    pub(crate) fn sort_by<Key>(
        &self,
        mut key: impl FnMut(&E) -> Key,
        mut compare: impl FnMut(&Key, &Key) -> Ordering,
    ) {
        let _walk = self.walk();
        let (known, holes) = (self.head.get()..self.end.get(), self.holes.get());
        let mut keys: Vec<(Key, u32, Position)> = Vec::with_capacity(self.len());
        self.scan_all(|position, element| {
            keys.push((key(element), keys.len() as u32, position));
        });
        keys.sort_unstable_by(|a, b| compare(&a.0, &b.0).then(a.1.cmp(&b.1)));

        let mut positions: VecDeque<Position> = keys.into_iter().map(|(.., at)| at).collect();
        let now = self.head.get()..self.end.get();
        if (&known, holes) != (&now, self.holes.get()) {
            positions.retain(|&position| self.is_entry(position));
            positions.extend(self.order().positions.iter().filter(|at| !known.contains(at)));
        }
        let mut changes = self.changes();
        let (positions, removals) = (Rc::new(positions), changes.removed.len());
        changes.order = Some(Order { positions, known: now, removals, is_changed: true });
        self.state.update(|state| state | UNTIDY);
    }

    /// Sorts a list by `key`, where only `count` marked elements are out of place. Those go after their
    /// equals, in the order of their marks. `take_mark` clears a mark, and gives 0 if there is none.
    /// Neither function may use the list.
    #[cfg(feature = "scene")]
    pub(crate) fn sort_marked(
        &self,
        count: usize,
        take_mark: impl Fn(&E) -> u32,
        key: impl Fn(&E) -> i32,
    ) {
        if self.is_walked() {
            let mut order = self.order();
            order.is_changed = true;
            let positions = Rc::make_mut(&mut order.positions).make_contiguous();
            let take_mark = |&at: &Position| self.at(at).map_or(0, |it| take_mark(&it));
            merge_marked(positions, count, take_mark, |&at| self.at(at).map_or(0, |it| key(&it)));
        } else {
            self.close_holes();
            let take_mark = |entry: &Option<E>| entry.as_ref().map_or(0, &take_mark);
            self.rearrange(|all| {
                merge_marked(all, count, take_mark, |it| it.as_ref().map_or(0, &key))
            });
        }
    }

    /// When the last walk ends: applies the changes, and then releases what was removed.
    #[cold]
    pub(super) fn settle(&self, went_all_the_way: bool) {
        let Some(changes) = self.changes.get() else { return self.tidy(went_all_the_way) };
        if let Some(order) = self.changed_order() {
            let head = self.head.get();
            self.rearrange(|entries| {
                let take = |&at: &Position| entries[(at - head) as usize].take();
                let ordered: Vec<Option<E>> = order.iter().map(take).collect();
                entries.iter_mut().zip(ordered).for_each(|(place, entry)| *place = entry);
            });
        }
        let mut removed = {
            let mut changes = changes.borrow_mut();
            changes.order = None;
            mem::take(&mut changes.removed)
        };
        self.tidy(went_all_the_way);
        // The list is whole again, so a destructor can use it.
        if !removed.is_empty() {
            removed.clear();
        }
        let mut changes = changes.borrow_mut();
        if changes.removed.capacity() == 0 {
            changes.removed = removed;
        }
    }
}

/// Takes `gone` out of `positions`, and says whether it was there.
fn forget(positions: &mut VecDeque<Position>, gone: Position) -> bool {
    let index = match positions.back() {
        Some(&last) if last == gone => Some(positions.len() - 1),
        // They are in ascending order unless the walk has changed that.
        _ if positions.front() == Some(&gone) => Some(0),
        _ => (positions.binary_search(&gone).ok())
            .or_else(|| positions.iter().position(|&it| it == gone)),
    };
    index.and_then(|index| positions.remove(index)).is_some()
}

/// See [`List::sort_marked`]. It works from the back, and reads no further than the first element that
/// moves. So placing a new element near the end is quick, however long the list is.
#[cfg(feature = "scene")]
fn merge_marked<T: Default>(
    all: &mut [T],
    count: usize,
    take_mark: impl Fn(&T) -> u32,
    key: impl Fn(&T) -> i32,
) {
    use crate::collections::gaps;
    // Take the marked ones out. The unmarked ones after the first of them close up, towards the front.
    let mut marked: smallvec::SmallVec<[(i32, u32, usize, T); 16]> = smallvec::SmallVec::new();
    for (at, each) in all.iter_mut().enumerate().rev() {
        match take_mark(each) {
            _ if marked.len() == count => break,
            0 => {}
            mark => marked.push((key(each), mark, at, mem::take(each))),
        }
    }
    gaps::move_to_end(all, marked.iter().rev().map(|&(_, _, at, _)| at));
    // Put them back, the greatest first. The unmarked ones that belong after each move up to make room.
    marked.sort_unstable_by_key(|&(key, mark, ..)| (key, mark));
    let mut unplaced = all.len() - marked.len();
    // All the places are found before anything moves, so that the searches overlap in the processor.
    let mut last = None;
    for (own, _, place, _) in &mut marked {
        *place = match last {
            Some((same, place)) if same == *own => place,
            _ => all[..unplaced].partition_point(|it| key(it) <= *own),
        };
        last = Some((*own, *place));
    }
    while let Some((.., place, element)) = marked.pop() {
        let gap = marked.len() + 1;
        gaps::move_to_start(&mut all[place..unplaced + gap], gap);
        all[place + gap - 1] = element;
        unplaced = place;
    }
}
