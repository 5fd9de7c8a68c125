//! `RefVec`, `RefList` and `WeakVec`, which share one set of methods.

use super::iter::{IntoIter, Iter, ListIter, WeakIter};
use super::slab::ListKey;
use super::storage::{Keyed, Observed, Plain, Storage};
use crate::object::retains::{Handle, Tracer};
use crate::{RefCounted, RefObject, Retain, Retained};
use std::cmp::Ordering;
use std::ops::RangeBounds;
use std::{fmt, ptr};

/// A list that retains its elements, with O(1) push and pop at both ends. See the [module](super) for
/// the rules of a walk.
///
/// ```
/// # use rc_core::prelude::*;
/// let enemies: RefVec<Object> = RefVec::new();
/// autoreleasepool(|pool| enemies.push(Object::create(pool)));
/// enemies.for_each(|enemy| _ = enemies.remove_object(enemy));
/// assert!(enemies.is_empty());
/// ```
#[doc(alias("CAVector", "CCArray", "Vector"))]
pub struct RefVec<T: RefCounted>(Plain<T>);

/// A [`RefVec`] that is used as a queue.
///
/// ```
/// # use rc_core::prelude::*;
/// let (waiting, first) = (RefDeque::new(), Retained::new(Object::new()));
/// waiting.push_back(&*first);
/// waiting.push_back(&Retained::new(Object::new()));
/// assert_eq!(waiting.pop_front(), Some(first));
/// ```
#[doc(alias = "CADeque")]
pub type RefDeque<T> = RefVec<T>;

/// A list that retains its elements, and removes from the middle in O(1) by key.
///
/// ```
/// # use rc_core::prelude::*;
/// let list = RefList::new();
/// let key = list.push(&*Retained::new(Object::new()));
/// assert!(list.remove_key(key).is_some());
/// assert!(list.remove_key(key).is_none());
/// ```
#[doc(alias = "CAList")]
pub struct RefList<T: RefCounted>(Keyed<Retained<T>>);

/// A list of observers. It retains none of them, and one that dies is simply no longer in it.
///
/// Walks follow the rules of the [module](super), and keep each element alive while they visit it.
///
/// ```
/// # use rc_core::prelude::*;
/// let (listeners, hud) = (WeakVec::new(), Retained::new(Object::new()));
/// listeners.push(&*hud);
/// assert_eq!((listeners.len(), hud.retain_count()), (1, 1));
/// drop(hud);
/// assert!(listeners.is_empty());
/// ```
pub struct WeakVec<T>(Observed<T>);

/// The start of a method's example: two objects, and a `list` of them.
macro_rules! example {
    ($name:ident) => {
        concat!(
            "```\n# use rc_core::prelude::*;\n",
            "let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));\n",
            "let list: ",
            stringify!($name),
            "<Object> = [&a, &b].into();"
        )
    };
}

/// The methods and traits of one list. `$key` is what adding an element returns.
macro_rules! list {
    ($name:ident<T: $bound:ident>, $storage:ident, $iter:ident $(-> $key:ty)?) => {
        impl<T: $bound> $name<T> {
            /// An empty collection.
            #[must_use]
            pub const fn new() -> Self {
                Self($storage::new())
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
                self.0.list().len()
            }

            /// Whether there are no elements.
            #[inline]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// How many entries there is memory for.
            pub fn capacity(&self) -> usize {
                self.0.list().capacity()
            }

            /// Makes room for `additional` more elements at the back.
            pub fn reserve(&self, additional: usize) {
                self.0.list().reserve(additional);
            }

            /// Gives back unused memory. During a walk it does nothing.
            pub fn shrink_to_fit(&self) {
                self.0.list().shrink_to_fit();
            }

            /// Adds `object` at the back.
            ///
            #[doc = example!($name)]
            /// list.push(&a);
            /// assert_eq!((list.len(), list.last()), (3, Some(a)));
            /// ```
            #[doc(alias("pushBack", "addObject"))]
            #[inline]
            #[track_caller]
            pub fn push(&self, object: &T) $(-> $key)? {
                self.0.add(object.retain(), |list, entry| list.push_back(entry))
            }

            /// Removes the last element.
            ///
            #[doc = example!($name)]
            /// assert_eq!((list.pop(), list.len()), (Some(b), 1));
            /// ```
            #[inline]
            pub fn pop(&self) -> Option<Retained<T>> {
                self.0.removed(self.0.list().pop_back()?)
            }

            /// Adds `object` at the front.
            ///
            #[doc = example!($name)]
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
                self.0.removed(self.0.list().pop_front()?)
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

            /// Adds `object` before the element at `index`.
            ///
            #[doc = example!($name)]
            /// list.insert(0, &b);
            /// assert_eq!(list.index_of(&a), Some(1));
            /// ```
            ///
            /// # Panics
            ///
            /// If `index` is greater than the length.
            #[track_caller]
            pub fn insert(&self, index: usize, object: &T) $(-> $key)? {
                self.0.list().check_insertion(index);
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
            #[doc = example!($name)]
            /// assert_eq!((list.get(1), list.get(2)), (Some(b), None));
            /// ```
            #[doc(alias("at", "objectAtIndex"))]
            #[inline]
            pub fn get(&self, index: usize) -> Option<Retained<T>> {
                $storage::into_handle(self.0.list().get(index)?)
            }

            /// The first element.
            #[inline]
            pub fn first(&self) -> Option<Retained<T>> {
                self.get(0)
            }

            /// The last element.
            #[inline]
            pub fn last(&self) -> Option<Retained<T>> {
                $storage::into_handle(self.0.list().last()?)
            }

            /// The index at which `object` first appears.
            #[doc(alias("getIndex", "indexOfObject"))]
            pub fn index_of(&self, object: &T) -> Option<usize> {
                self.0.list().index_of($storage::is(object))
            }

            /// Whether `object` is an element.
            pub fn contains(&self, object: &T) -> bool {
                self.index_of(object).is_some()
            }

            /// Removes the element at `index`, if there is one.
            ///
            #[doc = example!($name)]
            /// assert_eq!((list.remove(0), list.first()), (Some(a), Some(b)));
            /// ```
            #[doc(alias("erase", "removeObjectAtIndex"))]
            pub fn remove(&self, index: usize) -> Option<Retained<T>> {
                let list = self.0.list();
                self.0.removed(list.remove(list.position(index)?)?)
            }

            /// Removes the elements in `range`.
            ///
            /// # Panics
            ///
            /// If the range goes past the end, or backwards. Nothing is removed.
            #[track_caller]
            pub fn remove_range(&self, range: impl RangeBounds<usize>) {
                self.0.list().remove_range(range, |entry| drop(self.0.removed(entry)));
            }

            /// Removes `object` once, and says whether it was there.
            ///
            /// If the innermost walk is visiting `object`, that entry goes, in O(1). Otherwise the
            /// first one does.
            ///
            #[doc = example!($name)]
            /// assert!(list.remove_object(&a));
            /// assert!(!list.contains(&a));
            /// ```
            #[doc(alias("eraseObject", "removeObject"))]
            #[inline]
            pub fn remove_object(&self, object: &T) -> bool {
                let entry = self.0.list().remove_match($storage::is(object));
                entry.map(|entry| self.0.removed(entry)).is_some()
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
                self.0.list().check_index(index);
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
                self.0.list().swap(a, b);
            }

            /// Reverses the order.
            pub fn reverse(&self) {
                self.0.list().reverse();
            }

            /// A stable sort. If `compare` panics, the order is unchanged.
            pub fn sort_by(&self, mut compare: impl FnMut(&T, &T) -> Ordering) {
                let retain = |entry: &_| $storage::lend(entry, &mut T::retain).expect("it is alive");
                self.0.list().sort_by(retain, |a, b| compare(a, b));
            }

            /// A stable sort by a key, which is read once for each element.
            ///
            #[doc = example!($name)]
            /// list.sort_by_key(|each| each.is_same(&a));
            /// assert_eq!(list.first(), Some(b));
            /// ```
            pub fn sort_by_key<K: Ord>(&self, mut key: impl FnMut(&T) -> K) {
                self.0.list().sort_by(|entry| $storage::lend(entry, &mut key), Ord::cmp);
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
            #[doc = example!($name)]
            /// list.retain(|each| each.is_same(&b));
            /// assert_eq!(Vec::from(list), [b]);
            /// ```
            pub fn retain(&self, mut keep: impl FnMut(&T) -> bool) {
                let list = self.0.list();
                list.walk().for_each(|position, entry| {
                    if $storage::lend(entry, &mut keep) == Some(false)
                        && let Some(entry) = list.remove(position)
                    {
                        self.0.removed(entry);
                    }
                });
            }

            /// Removes every element.
            #[doc(alias = "removeAllObjects")]
            pub fn clear(&self) {
                self.0.clear();
            }

            /// Lends each element in turn. This is the fastest walk: a list that retains its elements
            /// changes no count for it.
            ///
            #[doc = example!($name)]
            /// list.for_each(|each| _ = list.push(each));
            /// assert_eq!(list.len(), 4);
            /// ```
            #[doc(alias = "CCARRAY_FOREACH")]
            #[inline]
            pub fn for_each(&self, mut visit: impl FnMut(&T)) {
                self.0.list().walk().for_each(
                    #[inline(always)]
                    |_, entry| _ = $storage::lend(entry, &mut visit),
                );
            }

            /// Starts a walk, which lasts until the iterator is dropped.
            ///
            #[doc = example!($name)]
            /// assert_eq!(list.iter().find(|each| *each != a), Some(b));
            /// ```
            #[inline]
            pub fn iter(&self) -> $iter<'_, T> {
                $iter(self.0.list().walk())
            }
        }

        impl<T: $bound> Default for $name<T> {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        /// The copy retains the same objects.
        impl<T: $bound> Clone for $name<T> {
            fn clone(&self) -> Self {
                self.iter().collect()
            }
        }

        /// Equal collections have the same objects in the same order.
        impl<T: $bound> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.iter().eq(other)
            }
        }

        impl<T: $bound> Eq for $name<T> {}

        impl<T: $bound> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }

        /// Collects `&T` or `Retained<T>`.
        impl<T: $bound, I: Into<Retained<T>>> FromIterator<I> for $name<T> {
            fn from_iter<Source: IntoIterator<Item = I>>(objects: Source) -> Self {
                let objects = objects.into_iter();
                let list = Self::with_capacity(objects.size_hint().0);
                list.extend(objects);
                list
            }
        }

        impl<T: $bound, I: Into<Retained<T>>, const N: usize> From<[I; N]> for $name<T> {
            fn from(objects: [I; N]) -> Self {
                objects.into_iter().collect()
            }
        }

        impl<T: $bound> From<$name<T>> for Vec<Retained<T>> {
            fn from(list: $name<T>) -> Self {
                list.iter().collect()
            }
        }

        impl<T: $bound, I: Into<Retained<T>>> Extend<I> for $name<T> {
            fn extend<Source: IntoIterator<Item = I>>(&mut self, objects: Source) {
                Self::extend(self, objects);
            }
        }

        impl<T: $bound> IntoIterator for $name<T> {
            type Item = Retained<T>;
            type IntoIter = IntoIter<T>;

            fn into_iter(self) -> IntoIter<T> {
                Vec::from_iter(&self).into_iter()
            }
        }

        impl<'a, T: $bound> IntoIterator for &'a $name<T> {
            type Item = Retained<T>;
            type IntoIter = $iter<'a, T>;

            #[inline]
            fn into_iter(self) -> $iter<'a, T> {
                self.iter()
            }
        }
    };
}

list!(RefVec<T: RefCounted>, Plain, Iter);
list!(RefList<T: RefCounted>, Keyed, ListIter -> ListKey);
list!(WeakVec<T: RefObject>, Observed, WeakIter);

/// What only the lists that retain their elements have.
macro_rules! retaining {
    ($($name:ident: $storage:ident),*) => {$(
        impl<T: RefObject> Handle for $name<T> {
            type Class = T;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                let mut show = |object: &T| tracer.show(object);
                self.0.list().for_each_held(|entry| _ = $storage::lend(entry, &mut show));
            }
        }

        impl<T: RefCounted> From<Vec<Retained<T>>> for $name<T> {
            fn from(objects: Vec<Retained<T>>) -> Self {
                objects.into_iter().collect()
            }
        }
    )*};
}

retaining!(RefVec: Plain, RefList: Keyed);

impl<T: RefCounted> RefList<T> {
    /// The element that `key` names, if its entry is still here.
    ///
    #[doc = example!(RefList)]
    /// let key = list.push(&a);
    /// assert_eq!(list.get_key(key), Some(a));
    /// ```
    #[inline]
    pub fn get_key(&self, key: ListKey) -> Option<Retained<T>> {
        Keyed::into_handle(self.0.list().at(self.0.position(key)?)?)
    }

    /// Removes the entry that `key` names, if it is still here, in O(1).
    #[inline]
    pub fn remove_key(&self, key: ListKey) -> Option<Retained<T>> {
        self.0.removed(self.0.list().remove(self.0.position(key)?)?)
    }
}
