//! An iterator may stop after one item, so it shares no tree with the map. It copies keys in
//! batches that grow, and so costs no more than what it yields. Like std's, it compares no keys
//! unless the map changes.

use super::{ListKey, MapWalk};
use crate::{RefCounted, Retain, Retained};
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Bound;

/// A walk over a [`RefMap`](super::RefMap) that yields each key, cloned, and its value, retained.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
/// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
/// assert!(map.iter().eq([(1, a), (2, b)]));
/// ```
#[must_use = "iterators are lazy"]
pub struct MapIter<'a, K, T: RefCounted> {
    walk: MapWalk<'a, K, T>,
    /// For the front and for the back: the entries that have been read, nearest first.
    batches: [VecDeque<(K, ListKey)>; 2],
    /// The keys that have not been read, or `None` once there are none.
    unread: Option<[Bound<K>; 2]>,
    /// How many keys have been read from each end.
    read: [usize; 2],
    most_left: usize,
    /// The map's count of changes when the walk began.
    changes: u64,
}

impl<'a, K: Ord + Clone, T: RefCounted> MapIter<'a, K, T> {
    pub(super) fn new(walk: MapWalk<'a, K, T>) -> Self {
        let (unread, most_left) = (Some([Bound::Unbounded, Bound::Unbounded]), walk.map.len());
        Self {
            changes: walk.map.changes.get(),
            walk,
            batches: Default::default(),
            unread,
            read: [0; 2],
            most_left,
        }
    }

    /// `end` is 0 for the front and 1 for the back.
    #[inline]
    fn next_from(&mut self, end: usize) -> Option<(K, Retained<T>)> {
        loop {
            if self.batches[end].is_empty() {
                self.read_batch(end);
            }
            let own = self.batches[end].pop_front();
            let (key, id) = own.or_else(|| self.batches[1 - end].pop_back())?;
            if let Some(object) = self.walk.visit(&key, id) {
                self.most_left = self.most_left.saturating_sub(1);
                return Some((key, object.retain()));
            }
        }
    }

    fn read_batch(&mut self, end: usize) {
        let (Some(bounds), Some(tree)) = (&mut self.unread, self.walk.map.read()) else { return };
        let size = 1 + 3 * self.read[end];
        let (mut range, skipped, most) = if self.walk.map.changes.get() == self.changes {
            (tree.range::<K, _>(..), self.read[end], tree.len() - self.read[0] - self.read[1])
        } else {
            (tree.range((bounds[0].as_ref(), bounds[1].as_ref())), 0, size)
        };
        let entries =
            std::iter::from_fn(|| if end == 0 { range.next() } else { range.next_back() });
        let entries = entries.skip(skipped).take(size.min(most));
        let batch = &mut self.batches[end];
        batch.extend(entries.map(|(key, &id)| (key.clone(), id)));
        self.read[end] += batch.len();
        match batch.get(size - 1) {
            Some((last, _)) => bounds[end] = Bound::Excluded(last.clone()),
            None => self.unread = None,
        }
    }
}

impl<K: Ord + Clone, T: RefCounted> Iterator for MapIter<'_, K, T> {
    type Item = (K, Retained<T>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_from(0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.most_left))
    }
}

impl<K: Ord + Clone, T: RefCounted> DoubleEndedIterator for MapIter<'_, K, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.next_from(1)
    }
}

impl<K: Ord + Clone, T: RefCounted> FusedIterator for MapIter<'_, K, T> {}

impl<K, T: RefCounted> fmt::Debug for MapIter<'_, K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk").field("most_left", &self.most_left).finish()
    }
}
