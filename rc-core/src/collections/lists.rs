//! `RefVec`, `RefDeque` and `RefList`, which share one set of methods.

use super::keys::{Keys, ListKey};
use super::sequence::{Sequence, Walk};
use crate::{RefCounted, Retain, Retained};
use std::cmp::Ordering;
use std::iter::FusedIterator;
use std::ops::RangeBounds;
use std::{fmt, ptr, vec};

/// A list that retains its elements. See the [module](super) for the rules of a walk.
#[doc(alias("CAVector", "CCArray", "Vector"))]
pub struct RefVec<T: RefCounted>(pub(crate) Sequence<Retained<T>>);

/// A queue that retains its elements, with O(1) push and pop at both ends.
#[doc(alias = "CADeque")]
pub struct RefDeque<T: RefCounted>(pub(crate) Sequence<Retained<T>>);

/// A queue that retains its elements, and removes from the middle in O(1) by key.
///
/// ```
/// # use rc_core::prelude::*;
/// let list = RefList::new();
/// let key = list.push(&*Retained::new(Object::new()));
/// assert!(list.remove_key(key).is_some());
/// assert!(list.remove_key(key).is_none());
/// ```
#[doc(alias = "CAList")]
pub struct RefList<T: RefCounted>(pub(crate) Sequence<Retained<T>, Keys>);

/// The elements of a collection that has been given up, in order.
pub type IntoIter<T> = vec::IntoIter<Retained<T>>;

macro_rules! iterator {
    ($(#[$doc:meta])* $name:ident, $tracker:ty) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $name<'a, T: RefCounted>(Walk<'a, Retained<T>, $tracker>);

        impl<T: RefCounted> Iterator for $name<'_, T> {
            type Item = Retained<T>;

            #[inline(always)]
            fn next(&mut self) -> Option<Retained<T>> {
                self.0.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<T: RefCounted> DoubleEndedIterator for $name<'_, T> {
            #[inline]
            fn next_back(&mut self) -> Option<Retained<T>> {
                self.0.next_back()
            }
        }

        impl<T: RefCounted> FusedIterator for $name<'_, T> {}
    };
}

iterator! {
    /// A walk over a [`RefVec`] or a [`RefDeque`] that retains each element in turn.
    Iter, ()
}

iterator! {
    /// A walk over a [`RefList`] that retains each element in turn.
    ListIter, Keys
}

#[inline]
fn is<T: RefCounted>(object: &T) -> impl Fn(&Retained<T>) -> bool {
    move |element| ptr::eq(&**element, object)
}

macro_rules! list {
    ($name:ident, $iter:ident $(-> $key:ty)?) => {
        impl<T: RefCounted> $name<T> {
            /// An empty collection.
            #[must_use]
            pub fn new() -> Self {
                Self(Sequence::default())
            }

            /// An empty collection with room for `capacity` elements.
            #[must_use]
            pub fn with_capacity(capacity: usize) -> Self {
                let list = Self::new();
                list.reserve(capacity);
                list
            }

            /// The number of elements.
            #[doc(alias("size", "count"))]
            #[inline]
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// Whether there are no elements.
            #[inline]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// How many entries there is memory for.
            pub fn capacity(&self) -> usize {
                self.0.capacity()
            }

            /// Makes room for `additional` more elements at the back.
            pub fn reserve(&self, additional: usize) {
                self.0.reserve(additional);
            }

            /// Gives back unused memory. During a walk it does nothing.
            pub fn shrink_to_fit(&self) {
                self.0.shrink_to_fit();
            }

            /// Retains `object` and adds it at the back.
            #[doc(alias("pushBack", "addObject"))]
            #[inline]
            #[track_caller]
            pub fn push(&self, object: &T) $(-> $key)? {
                self.0.push_back(object.retain())
            }

            /// Removes the last element.
            #[inline]
            pub fn pop(&self) -> Option<Retained<T>> {
                self.0.pop_back()
            }

            /// Retains `object` and adds it before the element at `index`.
            ///
            /// # Panics
            ///
            /// If `index` is greater than the length.
            #[track_caller]
            pub fn insert(&self, index: usize, object: &T) $(-> $key)? {
                self.0.insert(index, object.retain())
            }

            /// Adds each object at the back. The source may be a walk over this collection.
            #[track_caller]
            pub fn extend(&self, objects: impl IntoIterator<Item: Into<Retained<T>>>) {
                for object in objects {
                    self.0.push_back(object.into());
                }
            }

            /// The element at `index`.
            #[doc(alias("at", "objectAtIndex"))]
            #[inline]
            pub fn get(&self, index: usize) -> Option<Retained<T>> {
                self.0.get(index)
            }

            /// The first element.
            #[inline]
            pub fn first(&self) -> Option<Retained<T>> {
                self.0.get(0)
            }

            /// The last element.
            #[inline]
            pub fn last(&self) -> Option<Retained<T>> {
                self.0.last()
            }

            /// The index at which `object` first appears.
            #[doc(alias("getIndex", "indexOfObject"))]
            pub fn index_of(&self, object: &T) -> Option<usize> {
                self.0.index_of(is(object))
            }

            /// Whether `object` is an element.
            pub fn contains(&self, object: &T) -> bool {
                self.index_of(object).is_some()
            }

            /// Removes the element at `index`, if there is one.
            #[doc(alias("erase", "removeObjectAtIndex"))]
            pub fn remove(&self, index: usize) -> Option<Retained<T>> {
                self.0.remove_index(index)
            }

            /// Removes the elements in `range`.
            ///
            /// # Panics
            ///
            /// If the range goes past the end, or backwards. Nothing is removed.
            #[track_caller]
            pub fn remove_range(&self, range: impl RangeBounds<usize>) {
                self.0.remove_range(range);
            }

            /// Removes `object` once, and says whether it was there.
            ///
            /// If the innermost walk is visiting `object`, that entry goes, in O(1). Otherwise the
            /// first one does.
            #[doc(alias("eraseObject", "removeObject"))]
            #[inline]
            pub fn remove_object(&self, object: &T) -> bool {
                self.0.remove_match(is(object)).is_some()
            }

            /// Removes `object` wherever it appears, and says how often it did.
            pub fn remove_all(&self, object: &T) -> usize {
                let mut removed = 0;
                self.retain(|element| {
                    let same = ptr::eq(element, object);
                    removed += usize::from(same);
                    !same
                });
                removed
            }

            /// Puts `object` at `index` and returns the element that was there.
            ///
            /// To a walk this is a removal and an addition, unless the two are the same object.
            ///
            /// # Panics
            ///
            /// If `index` is out of range.
            #[track_caller]
            pub fn replace(&self, index: usize, object: &T) -> Retained<T> {
                let same = self.get(index).filter(is(object));
                let old = match same {
                    None => self.0.replace(index, object.retain()),
                    same => same,
                };
                old.expect("the index was checked")
            }

            /// Exchanges two elements.
            ///
            /// # Panics
            ///
            /// If an index is out of range.
            #[track_caller]
            pub fn swap(&self, a: usize, b: usize) {
                self.0.swap(a, b);
            }

            /// Reverses the order.
            pub fn reverse(&self) {
                self.0.reverse();
            }

            /// A stable sort. If `compare` panics, the order is unchanged.
            pub fn sort_by(&self, mut compare: impl FnMut(&T, &T) -> Ordering) {
                self.0.sort_by(Retained::clone, |a, b| compare(a, b));
            }

            /// A stable sort by a key, which is read once for each element.
            pub fn sort_by_key<K: Ord>(&self, mut key: impl FnMut(&T) -> K) {
                self.0.sort_by(|element| key(element), K::cmp);
            }

            /// A stable sort in the elements' own order.
            pub fn sort(&self)
            where
                T: Ord,
            {
                self.sort_by(T::cmp);
            }

            /// Walks the elements, and removes those for which `keep` returns `false`.
            pub fn retain(&self, mut keep: impl FnMut(&T) -> bool) {
                self.0.retain(|element| keep(element));
            }

            /// Removes every element.
            #[doc(alias = "removeAllObjects")]
            pub fn clear(&self) {
                self.0.clear();
            }

            /// Lends each element in turn. This is the fastest walk: it changes no count.
            #[doc(alias = "CCARRAY_FOREACH")]
            #[inline]
            pub fn for_each(&self, mut visit: impl FnMut(&T)) {
                self.0.walk().for_each_at(#[inline(always)] |_, element| visit(element));
            }

            /// Starts a walk, which lasts until the iterator is dropped.
            #[inline]
            pub fn iter(&self) -> $iter<'_, T> {
                $iter(self.0.walk())
            }
        }

        impl<T: RefCounted> Default for $name<T> {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        /// The copy retains the same objects.
        impl<T: RefCounted> Clone for $name<T> {
            fn clone(&self) -> Self {
                self.iter().collect()
            }
        }

        /// Equal collections have the same objects in the same order.
        impl<T: RefCounted> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.iter().eq(other)
            }
        }

        impl<T: RefCounted> Eq for $name<T> {}

        impl<T: RefCounted> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }

        /// Collects `&T` or `Retained<T>`.
        impl<T: RefCounted, I: Into<Retained<T>>> FromIterator<I> for $name<T> {
            fn from_iter<Source: IntoIterator<Item = I>>(objects: Source) -> Self {
                let objects = objects.into_iter();
                let list = Self::with_capacity(objects.size_hint().0);
                list.extend(objects);
                list
            }
        }

        impl<T: RefCounted> IntoIterator for $name<T> {
            type Item = Retained<T>;
            type IntoIter = IntoIter<T>;

            fn into_iter(self) -> IntoIter<T> {
                self.0.into_items().into_iter()
            }
        }

        impl<'a, T: RefCounted> IntoIterator for &'a $name<T> {
            type Item = Retained<T>;
            type IntoIter = $iter<'a, T>;

            #[inline]
            fn into_iter(self) -> $iter<'a, T> {
                self.iter()
            }
        }
    };
}

macro_rules! both_ends {
    ($name:ident $(-> $key:ty)?) => {
        impl<T: RefCounted> $name<T> {
            /// Retains `object` and adds it at the front.
            #[doc(alias = "pushFront")]
            #[track_caller]
            pub fn push_front(&self, object: &T) $(-> $key)? {
                self.0.push_front(object.retain())
            }

            /// The same as [`push`](Self::push).
            #[inline]
            #[track_caller]
            pub fn push_back(&self, object: &T) $(-> $key)? {
                self.push(object)
            }

            /// Removes the first element.
            #[inline]
            pub fn pop_front(&self) -> Option<Retained<T>> {
                self.0.remove(self.0.position(0)?)
            }

            /// The same as [`pop`](Self::pop).
            #[inline]
            pub fn pop_back(&self) -> Option<Retained<T>> {
                self.pop()
            }

            /// The same as [`first`](Self::first).
            #[inline]
            pub fn front(&self) -> Option<Retained<T>> {
                self.first()
            }

            /// The same as [`last`](Self::last).
            #[inline]
            pub fn back(&self) -> Option<Retained<T>> {
                self.last()
            }
        }
    };
}

list!(RefVec, Iter);
list!(RefDeque, Iter);
list!(RefList, ListIter -> ListKey);
both_ends!(RefDeque);
both_ends!(RefList -> ListKey);

impl<T: RefCounted> RefList<T> {
    /// The element that `key` names, if its entry is still here.
    #[inline]
    pub fn get_key(&self, key: ListKey) -> Option<Retained<T>> {
        self.0.peek(self.0.tracker.position(key)?, Retained::clone)
    }

    /// Removes the entry that `key` names, if it is still here, in O(1).
    #[inline]
    pub fn remove_key(&self, key: ListKey) -> Option<Retained<T>> {
        self.0.remove(self.0.tracker.position(key)?)
    }
}
