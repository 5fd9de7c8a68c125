//! Writing a display list. A subtree that has not changed keeps its old entries, and the rest get new ones.

use super::child_list::SharedList;
use super::node::{ChildList, DisplayEntry, Node};
use super::phase::Listing;
use crate::collections::list::Walk;
use crate::scene::geometry::Pose;
use crate::{Retain, Retained};
use smallvec::SmallVec;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::{mem, process};

/// Fills `new` with the tree of `root`, which is placed in `outside`, and leaves each node [`Listing::Kept`].
/// It runs none of the user's code.
pub(super) fn write_entries(
    root: &Node,
    outside: &Pose,
    old: &[DisplayEntry],
    new: &mut Vec<DisplayEntry>,
) {
    let mut lister = Lister { old, kept: 0..0, new };
    let mut levels = Levels::new();
    lister.begin(root.retain(), NonNull::from(outside), true, &mut levels);
    while let Some(level) = levels.last_mut() {
        if let Some(child) = lister.next_to_list(level) {
            lister.begin(child, NonNull::from(&level.node.pose), level.has_old, &mut levels);
        } else {
            lister.end(level);
            levels.truncate(levels.len() - 1);
        }
    }
}

struct Lister<'a> {
    /// Their nodes may have died, so their addresses are only compared.
    old: &'a [DisplayEntry],
    /// The old entries that come next in `new`. Copying waits until the run ends, and the search for a node's
    /// old entry goes on from there.
    kept: Range<usize>,
    new: &'a mut Vec<DisplayEntry>,
}

/// The innermost is last.
type Levels = SmallVec<[Level; 8]>;

/// A node whose children are being listed.
struct Level {
    children: Walk<SharedList>,
    node: Retained<Node>,
    /// The index of its first new entry.
    first: usize,
    /// Whether its second entry is still to come.
    is_undrawn: bool,
    /// Whether its children's old entries can be used.
    has_old: bool,
}

impl Lister<'_> {
    /// Writes the first entry of `node`, and gives it a level if it has children.
    #[inline(always)]
    fn begin(
        &mut self,
        node: Retained<Node>,
        parent: NonNull<Pose>,
        parent_has_old: bool,
        levels: &mut Levels,
    ) {
        let has_old =
            node.life.listing.replace(Listing::Kept) == Listing::ChangedBelow && parent_has_old;
        if has_old {
            self.seek(&node);
            self.kept = self.kept.end + 1..self.kept.end + 1;
        }
        node.life.entries.set(1);
        let own = node.children.get();
        let (first, is_undrawn) = (self.new.len(), own.is_some_and(|own| own.behind.get() > 0));
        self.new.push(DisplayEntry {
            node: Retained::pointer(&node),
            parent,
            len: 1,
            draws: !is_undrawn,
        });
        if let Some(children) = own.map(ChildList::walk) {
            levels.push(Level { children, node, first, is_undrawn, has_old });
        }
    }

    /// Copies the entries of children that have not changed, as far as one that has.
    #[inline(always)]
    fn next_to_list(&mut self, level: &mut Level) -> Option<Retained<Node>> {
        loop {
            if level.has_old && !level.is_undrawn {
                // Nearly every child of a long list is where it was, right after the one before.
                let (old, mut at) = (self.old, self.kept.end);
                level.children.find(|_, child| match (child.life.entries.get(), old.get(at)) {
                    (len @ 1.., Some(entry)) if ptr::eq(entry.node.as_ptr(), &**child) => {
                        at += len as usize;
                        None
                    }
                    _ => Some(()),
                });
                self.kept.end = at;
            }
            self.copy_kept();
            let child = level.children.lend(false)?.clone();
            if child.z_order() >= 0 {
                self.draw_after_those_behind(level);
            }
            if !level.has_old || !child.life.is_kept() {
                return Some(child);
            }
            self.seek(&child);
            self.kept.end += self.old[self.kept.end].len as usize;
        }
    }

    #[inline(always)]
    fn end(&mut self, level: &mut Level) {
        self.draw_after_those_behind(level);
        // So many nodes would take 800 GiB.
        let len = u32::try_from(self.new.len() - level.first).unwrap_or_else(|_| process::abort());
        self.new[level.first].len = len;
        level.node.life.entries.set(u16::try_from(len).unwrap_or(0));
    }

    #[inline(always)]
    fn draw_after_those_behind(&mut self, level: &mut Level) {
        if mem::take(&mut level.is_undrawn) {
            self.new.push(DisplayEntry { len: 0, draws: true, ..self.new[level.first] });
        }
    }

    #[inline(always)]
    fn copy_kept(&mut self) {
        if !self.kept.is_empty() {
            self.new.extend_from_slice(&self.old[self.kept.clone()]);
            self.kept.start = self.kept.end;
        }
    }

    /// Starts a run at the old entry of `node`, passing over those of subtrees that have gone.
    #[inline]
    fn seek(&mut self, node: &Node) {
        let mut at = self.kept.end;
        while !ptr::eq(self.old[at].node.as_ptr(), node) {
            at += self.old[at].len.max(1) as usize;
        }
        self.kept = at..at;
    }
}
