//! `RefVec`, `RefDeque` and `RefList`, which share one set of methods.

use super::iter::{IntoIter, Iter, ListIter};
use super::keys::{Entries, Keyed, ListKey, Unkeyed};
use crate::object::retains::{Handle, Tracer};
use crate::{RefCounted, RefObject, Retain, Retained};
use std::cmp::Ordering;
use std::ops::RangeBounds;
use std::{fmt, ptr};

/// A list that retains its elements. See the [module](super) for the rules of a walk.
///
/// ```
/// # use rc_core::prelude::*;
/// let enemies: RefVec<Node> = RefVec::new();
/// autoreleasepool(|pool| enemies.push(Node::create(pool)));
/// enemies.for_each(|enemy| _ = enemies.remove_object(enemy));
/// assert!(enemies.is_empty());
/// ```
#[doc(alias("CAVector", "CCArray", "Vector"))]
pub struct RefVec<T: RefCounted>(pub(super) Unkeyed<T>);

/// A queue that retains its elements, with O(1) push and pop at both ends.
///
/// ```
/// # use rc_core::prelude::*;
/// let (waiting, first) = (RefDeque::new(), Retained::new(Object::new()));
/// waiting.push_back(&*first);
/// waiting.push_back(&Retained::new(Object::new()));
/// assert_eq!(waiting.pop_front(), Some(first));
/// ```
#[doc(alias = "CADeque")]
pub struct RefDeque<T: RefCounted>(pub(super) Unkeyed<T>);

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
pub struct RefList<T: RefCounted>(pub(super) Keyed<T>);

macro_rules! list {
    ($name:ident, $entries:ident, $iter:ident $(-> $key:ty)?) => {
        impl<T: RefCounted> $name<T> {
            /// An empty collection.
            #[must_use]
            pub const fn new() -> Self {
                Self($entries::new())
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
                self.0.list.len()
            }

            /// Whether there are no elements.
            #[inline]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// How many entries there is memory for.
            pub fn capacity(&self) -> usize {
                self.0.list.capacity()
            }

            /// Makes room for `additional` more elements at the back.
            pub fn reserve(&self, additional: usize) {
                self.0.list.reserve(additional);
            }

            /// Gives back unused memory. During a walk it does nothing.
            pub fn shrink_to_fit(&self) {
                self.0.list.shrink_to_fit();
            }

            /// Retains `object` and adds it at the back.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let node = Retained::new(Node::new());
            #[doc = concat!("let list = ", stringify!($name), "::<Node>::new();")]
            /// list.push(&node);
            /// assert_eq!((list.len(), node.retain_count()), (1, 2));
            /// ```
            #[doc(alias("pushBack", "addObject"))]
            #[inline]
            #[track_caller]
            pub fn push(&self, object: &T) $(-> $key)? {
                self.0.add(object.retain(), |list, entry| list.push_back(entry))
            }

            /// Removes the last element.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// assert_eq!((list.pop(), list.len()), (Some(b), 1));
            /// ```
            #[inline]
            pub fn pop(&self) -> Option<Retained<T>> {
                Some(self.0.dismiss(self.0.list.pop_back()?))
            }

            /// Retains `object` and adds it before the element at `index`.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a].into();")]
            /// list.insert(0, &b);
            /// assert_eq!(list.index_of(&a), Some(1));
            /// ```
            ///
            /// # Panics
            ///
            /// If `index` is greater than the length.
            #[track_caller]
            pub fn insert(&self, index: usize, object: &T) $(-> $key)? {
                self.0.list.check_insertion(index);
                self.0.add(object.retain(), |list, entry| list.insert(index, entry))
            }

            /// Adds each object at the back. The source may be a walk over this collection.
            #[track_caller]
            pub fn extend(&self, objects: impl IntoIterator<Item: Into<Retained<T>>>) {
                for object in objects {
                    self.0.add(object.into(), |list, entry| list.push_back(entry));
                }
            }

            /// The element at `index`.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// assert_eq!((list.get(1), list.get(2)), (Some(b), None));
            /// ```
            #[doc(alias("at", "objectAtIndex"))]
            #[inline]
            pub fn get(&self, index: usize) -> Option<Retained<T>> {
                self.0.list.get(index).map($entries::into_handle)
            }

            /// The first element.
            #[inline]
            pub fn first(&self) -> Option<Retained<T>> {
                self.get(0)
            }

            /// The last element.
            #[inline]
            pub fn last(&self) -> Option<Retained<T>> {
                self.0.list.last().map($entries::into_handle)
            }

            /// The index at which `object` first appears.
            #[doc(alias("getIndex", "indexOfObject"))]
            pub fn index_of(&self, object: &T) -> Option<usize> {
                self.0.list.index_of($entries::is(object))
            }

            /// Whether `object` is an element.
            pub fn contains(&self, object: &T) -> bool {
                self.index_of(object).is_some()
            }

            /// Removes the element at `index`, if there is one.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// assert_eq!((list.remove(0), list.first()), (Some(a), Some(b)));
            /// ```
            #[doc(alias("erase", "removeObjectAtIndex"))]
            pub fn remove(&self, index: usize) -> Option<Retained<T>> {
                Some(self.0.dismiss(self.0.list.remove(self.0.list.position(index)?)?))
            }

            /// Removes the elements in `range`.
            ///
            /// # Panics
            ///
            /// If the range goes past the end, or backwards. Nothing is removed.
            #[track_caller]
            pub fn remove_range(&self, range: impl RangeBounds<usize>) {
                self.0.list.remove_range(range, |entry| drop(self.0.dismiss(entry)));
            }

            /// Removes `object` once, and says whether it was there.
            ///
            /// If the innermost walk is visiting `object`, that entry goes, in O(1). Otherwise the
            /// first one does.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// assert!(list.remove_object(&a));
            /// assert!(!list.contains(&a));
            /// ```
            #[doc(alias("eraseObject", "removeObject"))]
            #[inline]
            pub fn remove_object(&self, object: &T) -> bool {
                self.0.list.remove_match($entries::is(object)).map(|it| self.0.dismiss(it)).is_some()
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
                self.0.list.check_index(index);
                let same = self.get(index).filter(|old| ptr::eq(&**old, object));
                let replace = || {
                    self.push(object);
                    self.swap(index, self.len() - 1);
                    self.pop()
                };
                same.or_else(replace).expect("the index was checked")
            }

            /// Exchanges two elements.
            ///
            /// # Panics
            ///
            /// If an index is out of range.
            #[track_caller]
            pub fn swap(&self, a: usize, b: usize) {
                self.0.list.swap(a, b);
            }

            /// Reverses the order.
            pub fn reverse(&self) {
                self.0.list.reverse();
            }

            /// A stable sort. If `compare` panics, the order is unchanged.
            pub fn sort_by(&self, mut compare: impl FnMut(&T, &T) -> Ordering) {
                self.0.list.sort_by(|it| $entries::handle(it).clone(), |a, b| compare(a, b));
            }

            /// A stable sort by a key, which is read once for each element.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// b.set_z_order(-1);
            /// list.sort_by_key(Node::z_order);
            /// assert_eq!(list.first(), Some(b));
            /// ```
            pub fn sort_by_key<K: Ord>(&self, mut key: impl FnMut(&T) -> K) {
                self.0.list.sort_by(|it| key($entries::handle(it)), K::cmp);
            }

            /// A stable sort in the elements' own order.
            pub fn sort(&self)
            where
                T: Ord,
            {
                self.sort_by(T::cmp);
            }

            /// Walks the elements, and removes those for which `keep` returns `false`.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// b.set_tag(7);
            /// list.retain(|node| node.tag() == 7);
            /// assert_eq!(Vec::from(list), [b]);
            /// ```
            pub fn retain(&self, mut keep: impl FnMut(&T) -> bool) {
                self.0.list.walk().for_each(|position, entry| {
                    if !keep($entries::handle(entry)) {
                        self.0.list.remove(position).map(|it| self.0.dismiss(it));
                    }
                });
            }

            /// Removes every element.
            #[doc(alias = "removeAllObjects")]
            pub fn clear(&self) {
                self.0.dismiss_all();
                self.0.list.clear();
            }

            /// Lends each element in turn. This is the fastest walk: it changes no count.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// list.for_each(|node| node.set_tag(7));
            /// assert_eq!((a.tag(), b.tag()), (7, 7));
            /// ```
            #[doc(alias = "CCARRAY_FOREACH")]
            #[inline]
            pub fn for_each(&self, mut visit: impl FnMut(&T)) {
                self.0.list.walk().for_each(#[inline(always)] |_, it| visit($entries::handle(it)));
            }

            /// Starts a walk, which lasts until the iterator is dropped.
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a, &b].into();")]
            /// b.set_tag(7);
            /// assert_eq!(list.iter().find(|node| node.tag() == 7), Some(b));
            /// ```
            #[inline]
            pub fn iter(&self) -> $iter<'_, T> {
                $iter(self.0.list.walk())
            }
        }

        impl<T: RefObject> Handle for $name<T> {
            type Class = T;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                self.0.list.for_each_held(|entry| $entries::<T>::handle(entry).trace(tracer));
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

        impl<T: RefCounted, I: Into<Retained<T>>, const N: usize> From<[I; N]> for $name<T> {
            fn from(objects: [I; N]) -> Self {
                objects.into_iter().collect()
            }
        }

        impl<T: RefCounted> From<Vec<Retained<T>>> for $name<T> {
            fn from(objects: Vec<Retained<T>>) -> Self {
                objects.into_iter().collect()
            }
        }

        impl<T: RefCounted> From<$name<T>> for Vec<Retained<T>> {
            fn from(list: $name<T>) -> Self {
                list.iter().collect()
            }
        }

        impl<T: RefCounted, I: Into<Retained<T>>> Extend<I> for $name<T> {
            fn extend<Source: IntoIterator<Item = I>>(&mut self, objects: Source) {
                Self::extend(self, objects);
            }
        }

        impl<T: RefCounted> IntoIterator for $name<T> {
            type Item = Retained<T>;
            type IntoIter = IntoIter<T>;

            fn into_iter(self) -> IntoIter<T> {
                Vec::from_iter(&self).into_iter()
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
            ///
            /// ```
            /// # use rc_core::prelude::*;
            /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
            #[doc = concat!("let list: ", stringify!($name), "<Node> = [&a].into();")]
            /// list.push_front(&b);
            /// assert_eq!((list.pop_front(), list.pop_front()), (Some(b), Some(a)));
            /// ```
            #[doc(alias = "pushFront")]
            #[track_caller]
            pub fn push_front(&self, object: &T) $(-> $key)? {
                self.0.add(object.retain(), |list, entry| list.push_front(entry))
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
                Some(self.0.dismiss(self.0.list.pop_front()?))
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

list!(RefVec, Unkeyed, Iter);
list!(RefDeque, Unkeyed, Iter);
list!(RefList, Keyed, ListIter -> ListKey);
both_ends!(RefDeque);
both_ends!(RefList -> ListKey);

impl<T: RefCounted> RefList<T> {
    /// The element that `key` names, if its entry is still here.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let node = Retained::new(Node::new());
    /// let list = RefList::<Node>::new();
    /// let key = list.push(&node);
    /// assert_eq!(list.get_key(key), Some(node));
    /// ```
    #[inline]
    pub fn get_key(&self, key: ListKey) -> Option<Retained<T>> {
        self.0.list.at(self.0.position(key)?).map(Keyed::into_handle)
    }

    /// Removes the entry that `key` names, if it is still here, in O(1).
    #[inline]
    pub fn remove_key(&self, key: ListKey) -> Option<Retained<T>> {
        Some(self.0.dismiss(self.0.list.remove(self.0.position(key)?)?))
    }
}
