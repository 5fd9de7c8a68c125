use super::sequence::{Sequence, Walk};
use crate::{ObjectExt, RefObject, Retained, Weak};
use std::cell::Cell;
use std::iter::FusedIterator;
use std::{fmt, vec};

/// A list of observers. It retains none of them, and one that dies is simply no longer in it.
///
/// Walks follow the rules of the [module](super). Whatever needs an index takes O(n), because any
/// element may have died.
pub struct WeakVec<T> {
    entries: Sequence<Weak<T>>,
    /// How many entries were left by the last sweep for dead ones.
    swept_to: Cell<usize>,
}

impl<T: RefObject> WeakVec<T> {
    /// An empty list.
    #[must_use]
    pub fn new() -> Self {
        Self { entries: Sequence::default(), swept_to: Cell::new(0) }
    }

    fn swept(&self) -> &Sequence<Weak<T>> {
        self.entries.retain(|weak| weak.is_alive());
        self.swept_to.set(self.entries.len());
        &self.entries
    }

    /// The number of living elements.
    pub fn len(&self) -> usize {
        self.swept().len()
    }

    /// Whether no element is alive.
    pub fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    /// Adds `object` at the back.
    #[track_caller]
    pub fn push(&self, object: &T) {
        // Keeps a list that is never walked from filling with the dead.
        if self.entries.len() >= 2 * self.swept_to.get() + 8 {
            self.swept();
        }
        self.entries.push_back(object.weak());
    }

    /// Removes the last living element.
    pub fn pop(&self) -> Option<Retained<T>> {
        std::iter::from_fn(|| self.entries.pop_back()).find_map(Weak::upgrade)
    }

    /// Adds `object` before the element at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    #[track_caller]
    pub fn insert(&self, index: usize, object: &T) {
        self.swept().insert(index, object.weak());
    }

    /// Adds each object at the back.
    #[track_caller]
    pub fn extend(&self, objects: impl IntoIterator<Item: Into<Retained<T>>>) {
        for object in objects {
            self.push(&object.into());
        }
    }

    /// The element at `index`.
    pub fn get(&self, index: usize) -> Option<Retained<T>> {
        self.iter().nth(index)
    }

    /// The first living element.
    pub fn first(&self) -> Option<Retained<T>> {
        self.iter().next()
    }

    /// The last living element.
    pub fn last(&self) -> Option<Retained<T>> {
        self.iter().next_back()
    }

    /// The index at which `object` first appears.
    pub fn index_of(&self, object: &T) -> Option<usize> {
        self.swept().index_of(|weak| weak.points_to(object))
    }

    /// Whether `object` is an element.
    pub fn contains(&self, object: &T) -> bool {
        self.entries.index_of(|weak| weak.points_to(object)).is_some()
    }

    /// Removes the element at `index`, if there is one.
    pub fn remove(&self, index: usize) -> Option<Retained<T>> {
        self.swept().remove_index(index)?.upgrade()
    }

    /// Removes `object` once, and says whether it was there.
    pub fn remove_object(&self, object: &T) -> bool {
        self.entries.remove_match(|weak| weak.points_to(object)).is_some()
    }

    /// Walks the elements, and removes those for which `keep` returns `false`.
    pub fn retain(&self, mut keep: impl FnMut(&T) -> bool) {
        self.entries.retain(|weak| weak.upgrade().is_some_and(|object| keep(&object)));
    }

    /// Removes every element.
    pub fn clear(&self) {
        self.entries.clear();
    }

    /// Lends each living element in turn, and keeps it alive while it is visited.
    pub fn for_each(&self, mut visit: impl FnMut(&T)) {
        self.retain(|object| {
            visit(object);
            true
        });
    }

    /// Starts a walk, which lasts until the iterator is dropped.
    pub fn iter(&self) -> WeakIter<'_, T> {
        WeakIter(self.entries.walk())
    }
}

/// A walk over a [`WeakVec`] that retains each living element in turn.
#[must_use = "iterators are lazy"]
pub struct WeakIter<'a, T>(Walk<'a, Weak<T>, ()>);

impl<T: RefObject> Iterator for WeakIter<'_, T> {
    type Item = Retained<T>;

    fn next(&mut self) -> Option<Retained<T>> {
        self.0.find_map(Weak::upgrade)
    }
}

impl<T: RefObject> DoubleEndedIterator for WeakIter<'_, T> {
    fn next_back(&mut self) -> Option<Retained<T>> {
        self.0.by_ref().rev().find_map(Weak::upgrade)
    }
}

impl<T: RefObject> FusedIterator for WeakIter<'_, T> {}

impl<T: RefObject> Default for WeakVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: RefObject> Clone for WeakVec<T> {
    fn clone(&self) -> Self {
        self.iter().collect()
    }
}

impl<T: RefObject> fmt::Debug for WeakVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// Collects `&T` or `Retained<T>`.
impl<T: RefObject, I: Into<Retained<T>>> FromIterator<I> for WeakVec<T> {
    fn from_iter<Source: IntoIterator<Item = I>>(objects: Source) -> Self {
        let list = Self::new();
        list.extend(objects);
        list
    }
}

impl<T: RefObject> IntoIterator for WeakVec<T> {
    type Item = Retained<T>;
    type IntoIter = vec::IntoIter<Retained<T>>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(&self).into_iter()
    }
}

impl<'a, T: RefObject> IntoIterator for &'a WeakVec<T> {
    type Item = Retained<T>;
    type IntoIter = WeakIter<'a, T>;

    fn into_iter(self) -> WeakIter<'a, T> {
        self.iter()
    }
}
