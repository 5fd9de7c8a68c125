//! A root's whole tree as one array, in drawing order. So drawing it reads no child list and starts no walk.
//!
//! Adding, removing or reordering a node only marks it and its ancestors. The next visit has the
//! [`lister`](super::lister) bring the array up to date.
//!
//! # Invariants
//!
//! - **D1.** Each change to a child list calls [`ChildList::note_change`] before it can release a node. So
//!   while a root is [`Listing::Kept`], its entries are exactly its tree, which keeps their nodes alive.
//! - **D2.** A change in the middle of a visit retains every entry's node until that visit ends.

use super::descent::{Steps, descend, descend_below};
use super::lister::write_entries;
use super::node::{ChildList, DisplayEntry, DisplayList, Node};
use super::phase::Listing;
use super::visit::{DrawVisible, Shown};
use crate::heap::prefetch::{WORTHWHILE, prefetch};
use crate::{Retain, Retained};
use std::cell::Ref;
use std::iter::successors;
use std::{mem, ptr};

/// How many entries ahead a long list prefetches.
const AHEAD: usize = 32;

impl ChildList {
    /// Records that `child` is joining or leaving this list, or changing its place there.
    #[inline]
    pub(super) fn note_change(&self, child: &Node, listing: Listing) {
        // A root that is getting a parent may be in the middle of a visit.
        if child.life.is_kept() && child.siblings.is_empty() {
            child.mark_upwards();
        }
        child.life.mark(listing);
        // SAFETY: it is null or a managed node (B1), and nothing is released meanwhile.
        match unsafe { self.parent.address().as_ref() } {
            Some(parent) if parent.life.is_kept() => parent.mark_upwards(),
            _ => {}
        }
    }
}

impl Node {
    /// Marks this node and its ancestors, and stops the root's visit if one is running.
    ///
    /// This ABI cannot unwind, so D2 holds even if a count is full.
    extern "C" fn mark_upwards(&self) {
        let mut next = Some(self.retain());
        while let Some(node) = next.filter(|it| it.life.is_kept()) {
            node.life.mark(Listing::ChangedBelow);
            next = node.parent();
            if let Some(list) = node.extras.get().and_then(|it| it.display_list.get())
                && !list.end.replace(ptr::null()).is_null()
            {
                let hold = |entry: &DisplayEntry| {
                    // SAFETY: the root was `Kept` until now, and nothing has been released since (D1).
                    let node = unsafe { Retained::share(entry.node) };
                    let world = node.pose.kept_world();
                    (node, world)
                };
                list.held.replace(list.entries.borrow().iter().map(hold).collect());
            }
        }
    }

    /// This node's list, brought up to date. Only a living root has one, and only one visit can use it.
    pub(super) fn display_list(&self) -> Option<Replay<'_>> {
        self.children.get().filter(|own| own.parent.is_set() && self.siblings.is_empty())?;
        let list = self.extras().display_list.get_or_init(Box::default);
        let mut entries = list.entries.try_borrow_mut().ok()?;
        if !self.life.is_kept() {
            let old = mem::replace(&mut *entries, list.spare.take());
            entries.clear();
            write_entries(self, &list.outside, &old, &mut entries);
            list.spare.set(old);
        }
        list.end.set(entries.as_ptr_range().end);
        drop(entries);
        if list.was_cut_short.replace(true) {
            self.pose.forget_world();
        }
        Some(Replay { list, entries: list.entries.borrow() })
    }
}

/// One visit of a display list.
pub(super) struct Replay<'a> {
    list: &'a DisplayList,
    entries: Ref<'a, Vec<DisplayEntry>>,
}

impl Replay<'_> {
    #[inline]
    pub(super) fn draw(self, mut draw: impl FnMut(&Node, Shown)) {
        let stopped_at = self.draw_while_unchanged(&mut draw);
        if self.list.end.get().is_null() {
            self.finish_by_walking(stopped_at - 1, &mut draw);
        } else {
            self.list.was_cut_short.set(false);
        }
    }

    /// Gives the number of entries that it has passed.
    #[inline(never)]
    fn draw_while_unchanged(&self, draw: &mut impl FnMut(&Node, Shown)) -> usize {
        let (mut next, end) = (self.entries.as_ptr(), &self.list.end);
        let is_long = self.entries.len() > 4 * WORTHWHILE;
        let last_to_prefetch = if is_long { end.get().wrapping_sub(AHEAD) } else { next };
        // The entries before this are below a node that has a new world, and so need one too.
        let mut moved_until = next;
        while next < end.get() {
            // SAFETY: `end` is that of the entries for as long as the tree is unchanged. The nodes are alive
            // until then (D1), and after that until this visit ends (D2).
            let (entry, node, parent) =
                unsafe { (&*next, &*(*next).node.as_ptr(), &*(*next).parent.as_ptr()) };
            let world = if (!node.pose.is_stale() && next >= moved_until) || entry.len == 0 {
                node.pose.kept_world()
            } else {
                // Not rare, but this leaves the registers to the loop over still nodes.
                std::hint::cold_path();
                if !node.pose.is_visible() {
                    next = next.wrapping_add(entry.len as usize);
                    continue;
                }
                if next < last_to_prefetch {
                    // SAFETY: that many more entries follow.
                    let coming = unsafe { (*next.add(AHEAD)).node.as_ptr() };
                    prefetch(coming.wrapping_byte_add(mem::offset_of!(Node, pose)), 128);
                }
                moved_until = moved_until.max(next.wrapping_add(entry.len as usize));
                node.pose.keep_world_in(parent)
            };
            next = next.wrapping_add(1);
            if entry.draws {
                draw(node, Shown::new(&world));
            }
        }
        (next.addr() - self.entries.as_ptr().addr()) / size_of::<DisplayEntry>()
    }

    /// Drawing the entry at `last` has changed the tree. The lists that the visit is in the middle of go on as
    /// they were, and the others are walked as they now are. That is what nested walks would do.
    #[cold]
    fn finish_by_walking(&self, last: usize, draw: &mut dyn FnMut(&Node, Shown)) {
        let (entries, held, steps) =
            (&self.entries, self.list.held.borrow(), &mut DrawVisible(draw));
        let after = |at: usize| at + entries[at].len.max(1) as usize;
        if entries[last].len > 0 {
            descend_below(&held[last].0, &held[last].1, steps);
        }
        let mut done = after(last);
        for ancestor in (0..last).rev().filter(|&at| after(at) > last) {
            let ((parent, world), end) = (&held[ancestor], after(ancestor));
            let rest =
                successors(Some(done), |&at| (at < end).then(|| after(at))).filter(|&at| at < end);
            let mut is_undrawn = rest.clone().any(|at| entries[at].len == 0);
            for (child, _) in rest.filter(|&at| entries[at].len > 0).map(|at| &held[at]) {
                let has_stayed = || {
                    child.life.listing.get() != Listing::Unlisted
                        && parent.list_with(child).is_some()
                };
                if has_stayed() && child.z_order() >= 0 && mem::take(&mut is_undrawn) {
                    steps.draw(parent, world);
                }
                if has_stayed() {
                    descend(child, world, steps);
                }
            }
            if is_undrawn {
                steps.draw(parent, world);
            }
            done = end;
        }
    }
}

impl Drop for Replay<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.list.end.replace(ptr::null()).is_null() {
            self.list.held.take();
        }
    }
}
