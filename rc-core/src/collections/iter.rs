//! Walks as iterators.

use super::list::{List, Walk};
use crate::{RefCounted, RefObject, Retained, Weak};
use std::vec;

/// The elements of a collection that has been given up, in order.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let list: RefVec<Object> = [&object].into();
/// assert_eq!(list.into_iter().next(), Some(object));
/// ```
pub type IntoIter<T> = vec::IntoIter<Retained<T>>;

/// Makes an iterator of a struct whose field 0 is a walk. `$yielded` gives the item for an entry, or
/// `None` to skip it.
macro_rules! walk_iterator {
    ([$($generics:tt)*] $name:ty, $item:ty, |$entry:ident| $yielded:expr) => {
        impl<$($generics)*> $name {
            #[inline(always)]
            fn next_from(&mut self, backwards: bool) -> Option<$item> {
                loop {
                    let $entry = self.0.lend(backwards)?;
                    if let item @ Some(_) = $yielded {
                        return item;
                    }
                }
            }
        }

        impl<$($generics)*> Iterator for $name {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                self.next_from(false)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (0, Some(self.0.most_left()))
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $name {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                self.next_from(true)
            }
        }

        impl<$($generics)*> std::iter::FusedIterator for $name {}

        impl<$($generics)*> std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct("Walk").field("most_left", &self.0.most_left()).finish()
            }
        }
    };
}
#[cfg(feature = "scene")]
pub(crate) use walk_iterator;

/// A walk over a [`RefVec`](super::RefVec) that retains each element in turn.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
/// let list: RefVec<Object> = [&a, &b].into();
/// assert!(list.iter().rev().eq([b, a]));
/// ```
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T: RefCounted>(pub(super) Walk<&'a List<Retained<T>>>);

/// A walk over a [`RefList`](super::RefList) that retains each element in turn.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
/// let list: RefList<Object> = [&a, &b].into();
/// assert!(list.iter().rev().eq([b, a]));
/// ```
#[must_use = "iterators are lazy"]
pub struct ListIter<'a, T: RefCounted>(pub(super) Walk<&'a List<(Retained<T>, u32)>>);

/// A walk over a [`WeakVec`](super::WeakVec) that retains each living element in turn.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
/// let list: WeakVec<Object> = [&a, &b].into();
/// drop(a);
/// assert!(list.iter().eq([b]));
/// ```
#[must_use = "iterators are lazy"]
pub struct WeakIter<'a, T: 'static>(pub(super) Walk<&'a List<(Weak<T>, u32)>>);

walk_iterator!([T: RefObject] WeakIter<'_, T>, Retained<T>, |entry| entry.0.upgrade());
walk_iterator!([T: RefCounted] Iter<'_, T>, Retained<T>, |entry| Some(entry.clone()));
walk_iterator!([T: RefCounted] ListIter<'_, T>, Retained<T>, |entry| Some(entry.0.clone()));
