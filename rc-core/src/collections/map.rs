use super::keys::{Keys, ListKey};
use super::sequence::{Sequence, Walk};
use crate::{RefCounted, Retain, Retained};
use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::iter::FusedIterator;
use std::{fmt, mem, ptr, vec};

type Pair<K, T> = (K, Retained<T>);

/// A map, ordered by key, that retains its values. See the [module](super) for the rules of a walk.
///
/// ```
/// # use rc_core::prelude::*;
/// let cache: RefMap<String, Object> = RefMap::new();
/// cache.insert("hero.png".into(), &Retained::new(Object::new()));
/// assert!(cache.get("hero.png").is_some());
/// cache.retain(|_, texture| texture.retain_count() > 1); // removeUnusedTextures
/// assert!(cache.is_empty());
/// ```
#[doc(alias("CAMap", "CCDictionary", "Map"))]
pub struct RefMap<K, T: RefCounted> {
    pub(super) index: RefCell<BTreeMap<K, ListKey>>,
    pub(crate) entries: Sequence<Pair<K, T>, Keys>,
    /// Whether `entries` must be put in key order before the next walk.
    unsorted: Cell<bool>,
}

impl<K, T: RefCounted> RefMap<K, T> {
    /// An empty map.
    #[must_use]
    pub fn new() -> Self {
        Self { index: RefCell::default(), entries: Sequence::default(), unsorted: Cell::new(false) }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.index.borrow().len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<K: Ord + Clone, T: RefCounted> RefMap<K, T> {
    /// Retains `object` under `key`, and returns the value that was there.
    ///
    /// To a walk this is a removal and an addition, unless the two are the same object.
    #[doc(alias = "setObject")]
    #[track_caller]
    pub fn insert(&self, key: K, object: &T) -> Option<Retained<T>> {
        let pair = (key.clone(), object.retain());
        let mut index = self.index.borrow_mut();
        let is_in_order = index.last_key_value().is_none_or(|(last, _)| *last <= key);
        let entry = index.entry(key).or_default();
        if self.peek(*entry, |(_, old)| *old == pair.1) == Some(true) {
            drop(index);
            return Some(pair.1);
        }
        self.unsorted.update(|unsorted| unsorted || !is_in_order);
        let old = mem::replace(entry, self.entries.push_back(pair));
        drop(index);
        self.remove_entry(old)
    }

    /// Inserts each pair.
    #[track_caller]
    pub fn extend<V: Into<Retained<T>>>(&self, pairs: impl IntoIterator<Item = (K, V)>) {
        for (key, object) in pairs {
            self.insert(key, &object.into());
        }
    }

    /// The value for `key`.
    #[doc(alias("at", "objectForKey"))]
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        let entry = *self.index.borrow().get(key)?;
        self.peek(entry, |(_, object)| object.clone())
    }

    /// Whether `key` has a value.
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.index.borrow().contains_key(key)
    }

    /// Whether `object` is a value.
    pub fn contains(&self, object: &T) -> bool {
        self.entries.index_of(|(_, value)| ptr::eq(&**value, object)).is_some()
    }

    /// The entry with the least key.
    pub fn first(&self) -> Option<(K, Retained<T>)> {
        let entry = *self.index.borrow().first_key_value()?.1;
        self.peek(entry, Pair::clone)
    }

    /// The entry with the greatest key.
    pub fn last(&self) -> Option<(K, Retained<T>)> {
        let entry = *self.index.borrow().last_key_value()?.1;
        self.peek(entry, Pair::clone)
    }

    /// Removes `key`, and returns its value.
    #[doc(alias("erase", "removeObjectForKey"))]
    pub fn remove<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        let entry = self.index.borrow_mut().remove(key);
        self.remove_entry(entry?)
    }

    #[inline]
    fn peek<R>(&self, entry: ListKey, read: impl FnOnce(&Pair<K, T>) -> R) -> Option<R> {
        self.entries.peek(self.entries.tracker.position(entry)?, read)
    }

    fn remove_entry(&self, entry: ListKey) -> Option<Retained<T>> {
        Some(self.entries.remove(self.entries.tracker.position(entry)?)?.1)
    }

    /// Removes `object` once, and says whether it was there.
    ///
    /// If the innermost walk is visiting `object`, that entry goes. Otherwise the first one does.
    pub fn remove_object(&self, object: &T) -> bool {
        self.sort();
        let removed = self.entries.remove_match(|(_, value)| ptr::eq(&**value, object));
        removed.is_some_and(|(key, _)| self.index.borrow_mut().remove(&key).is_some())
    }

    /// Walks the entries, and removes those for which `keep` returns `false`.
    pub fn retain(&self, mut keep: impl FnMut(&K, &T) -> bool) {
        self.walk().for_each_at(|position, (key, object)| {
            if !keep(key, object) && self.entries.remove(position).is_some() {
                self.index.borrow_mut().remove(key);
            }
        });
    }

    /// Removes every entry.
    pub fn clear(&self) {
        self.index.take();
        self.entries.clear();
    }

    /// Lends each entry in turn, in key order.
    pub fn for_each(&self, mut visit: impl FnMut(&K, &T)) {
        self.walk().for_each_at(|_, (key, object)| visit(key, object));
    }

    /// Starts a walk in key order, which lasts until the iterator is dropped.
    pub fn iter(&self) -> MapIter<'_, K, T> {
        MapIter(self.walk())
    }

    /// A walk over the keys.
    #[doc(alias = "allKeys")]
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> {
        self.iter().map(|(key, _)| key)
    }

    /// The keys under which `object` is stored, in order.
    #[doc(alias = "allKeysForObject")]
    pub fn keys_of(&self, object: &T) -> Vec<K> {
        self.iter().filter(|(_, value)| ptr::eq(&**value, object)).map(|(key, _)| key).collect()
    }

    /// A walk over the values, in key order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Retained<T>> {
        self.iter().map(|(_, object)| object)
    }

    fn walk(&self) -> Walk<'_, Pair<K, T>, Keys> {
        self.sort();
        self.entries.walk()
    }

    fn sort(&self) {
        if self.unsorted.take() {
            let position = |entry: &ListKey| self.entries.tracker.position(*entry);
            self.entries.reorder(|| self.index.borrow().values().filter_map(position).collect());
        }
    }
}

/// A walk over a [`RefMap`] that yields each key, cloned, and its value, retained.
#[must_use = "iterators are lazy"]
pub struct MapIter<'a, K: Clone, T: RefCounted>(Walk<'a, Pair<K, T>, Keys>);

impl<K: Clone, T: RefCounted> Iterator for MapIter<'_, K, T> {
    type Item = (K, Retained<T>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<K: Clone, T: RefCounted> DoubleEndedIterator for MapIter<'_, K, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back()
    }
}

impl<K: Clone, T: RefCounted> FusedIterator for MapIter<'_, K, T> {}

impl<K, T: RefCounted> Default for RefMap<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The copy retains the same objects.
impl<K: Ord + Clone, T: RefCounted> Clone for RefMap<K, T> {
    fn clone(&self) -> Self {
        self.iter().collect()
    }
}

impl<K: Ord + Clone + fmt::Debug, T: RefCounted> fmt::Debug for RefMap<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

/// Collects pairs of a key and a `&T` or `Retained<T>`.
impl<K: Ord + Clone, T: RefCounted, V: Into<Retained<T>>> FromIterator<(K, V)> for RefMap<K, T> {
    fn from_iter<Source: IntoIterator<Item = (K, V)>>(pairs: Source) -> Self {
        let map = Self::new();
        map.extend(pairs);
        map
    }
}

impl<K: Ord + Clone, T: RefCounted> IntoIterator for RefMap<K, T> {
    type Item = (K, Retained<T>);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.sort();
        self.entries.into_items().into_iter()
    }
}

impl<'a, K: Ord + Clone, T: RefCounted> IntoIterator for &'a RefMap<K, T> {
    type Item = (K, Retained<T>);
    type IntoIter = MapIter<'a, K, T>;

    fn into_iter(self) -> MapIter<'a, K, T> {
        self.iter()
    }
}
