//! Writing a display list. A subtree that has not changed keeps its old entries, and the rest get new ones.

use super::descent::{Steps, descend};
use super::node::Node;
use super::phase::Listing;
use crate::RefCounted;
use crate::scene::geometry::Pose;
use smallvec::SmallVec;
use std::ops::Range;
use std::ptr::{self, NonNull};

/// A node has one entry, or two if some of its children are drawn before it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) node: NonNull<Node>,
    pub(super) parent: NonNull<Pose>,
    /// How many entries its subtree has, from this one on. It is 0 in a node's second entry.
    pub(super) len: u32,
    pub(super) draws: bool,
}

/// Fills `new` with the tree of `root`, which is placed in `outside`, and leaves each node [`Listing::Kept`].
/// It runs none of the user's code.
pub(super) fn write_entries(root: &Node, outside: &Pose, old: &[Entry], new: &mut Vec<Entry>) {
    let (open, outside) = (SmallVec::new(), NonNull::from(outside));
    descend(root, &(), &mut Lister { old, kept: 0..0, new, open, fresh: 0, outside });
}

struct Lister<'a> {
    /// Their nodes may have died, so their addresses are only compared.
    old: &'a [Entry],
    /// The old entries that come next in `new`. Copying waits until the run ends, and the search for a node's
    /// old entry goes on from there.
    kept: Range<usize>,
    new: &'a mut Vec<Entry>,
    /// The first entries of the nodes that have begun and not ended.
    open: SmallVec<[(usize, NonNull<Pose>); 8]>,
    /// How many of those have no old entries to go by.
    fresh: usize,
    outside: NonNull<Pose>,
}

impl Lister<'_> {
    #[inline]
    fn copy_kept(&mut self) {
        if !self.kept.is_empty() {
            self.new.extend_from_slice(&self.old[self.kept.clone()]);
            self.kept.start = self.kept.end;
        }
    }

    /// Passes over the old entries of subtrees that have gone.
    fn seek(&mut self, node: &Node) {
        self.copy_kept();
        let mut at = self.kept.end;
        while !ptr::eq(self.old[at].node.as_ptr(), node) {
            at += self.old[at].len.max(1) as usize;
        }
        self.kept = at..at;
    }

    #[inline(never)]
    fn open(&mut self, node: &Node) {
        self.copy_kept();
        if node.life.listing.replace(Listing::Kept) == Listing::ChangedBelow && self.fresh == 0 {
            self.seek(node);
            self.kept = self.kept.end + 1..self.kept.end + 1;
        } else {
            self.fresh += 1;
        }
        let parent = self.open.last().map_or(self.outside, |&(_, pose)| pose);
        self.open.push((self.new.len(), NonNull::from(&node.pose)));
        self.new.push(Entry { node: Node::counted_ptr(node), parent, len: 0, draws: false });
    }
}

impl Steps for Lister<'_> {
    type State = ();
    const DRAWS: bool = true;

    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        if node.life.listing.get() as usize | self.fresh != Listing::Kept as usize {
            self.open(node);
            return true;
        }
        if !ptr::eq(self.old[self.kept.end].node.as_ptr(), node) {
            self.seek(node);
        }
        self.kept.end += self.old[self.kept.end].len as usize;
        false
    }

    #[inline(never)]
    fn draw(&mut self, _: &Node, (): &()) {
        self.copy_kept();
        let (first, _) = self.open[self.open.len() - 1];
        if first + 1 == self.new.len() {
            self.new[first].draws = true;
        } else {
            self.new.push(Entry { draws: true, ..self.new[first] });
        }
    }

    #[inline(never)]
    fn end(&mut self, _: &Node) -> bool {
        self.copy_kept();
        let (first, _) = self.open.pop().expect("it has begun");
        self.new[first].len =
            u32::try_from(self.new.len() - first).unwrap_or_else(|_| std::process::abort());
        self.fresh = self.fresh.saturating_sub(1);
        false
    }
}
