//! `RefMap`: a `BTreeMap` from each key to the place of its value.
//!
//! `for_each` lends keys straight from the tree. If its visitor changes the map, the map goes on in
//! a copy of the tree.

mod iter;
mod values;

pub use iter::MapIter;

use super::slab::ListKey;
use crate::object::retains::container;
use crate::{RefCounted, Retain, Retained};
use std::borrow::Borrow;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;
use std::{fmt, mem, vec};
use values::{Loan, Values};

type Tree<K> = BTreeMap<K, ListKey>;

/// A map, ordered by key, that retains its values. See the [module](super) for the rules of a walk.
///
/// As with a `BTreeMap`, keys whose order changes may be found in the wrong place or not at all.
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
    tree: RefCell<Option<Rc<Tree<K>>>>,
    values: Values<T>,
    /// How often the tree has been changed.
    changes: Cell<u64>,
    /// The entry that the innermost walk is at.
    visiting: RefCell<Option<(K, ListKey)>>,
}

impl<K, T: RefCounted> RefMap<K, T> {
    /// An empty map.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            tree: RefCell::new(None),
            values: Values::new(),
            changes: Cell::new(0),
            visiting: RefCell::new(None),
        }
    }

    #[inline]
    fn read(&self) -> Option<Ref<'_, Tree<K>>> {
        Ref::filter_map(self.tree.borrow(), Option::as_deref).ok()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.read().map_or(0, |tree| tree.len())
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

// A key may be a handle too. Whatever is being changed is skipped.
container!([K, T: RefCounted] RefMap<K, T>, |this, visit|
    0: K => if let Ok(tree) = this.tree.try_borrow() {
        tree.iter().flat_map(|tree| tree.keys()).for_each(visit);
    },
    1: Retained<T> => this.values.for_each_held(visit)
);

impl<K: Ord + Clone, T: RefCounted> RefMap<K, T> {
    fn write(&self) -> RefMut<'_, Tree<K>> {
        self.changes.update(|changes| changes + 1);
        RefMut::map(self.tree.borrow_mut(), |tree| Rc::make_mut(tree.get_or_insert_default()))
    }

    fn pair(&self, (key, id): (&K, &ListKey)) -> Option<(K, Retained<T>)> {
        Some((key.clone(), self.values.get(*id)?))
    }

    /// Retains `object` under `key`, and returns the value that was there.
    ///
    /// To a walk this is a removal and an addition, unless the two are the same object.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
    /// assert_eq!(map.insert(1, &b), Some(a));
    /// assert_eq!(map.keys_of(&b), [1, 2]);
    /// ```
    #[doc(alias = "setObject")]
    #[inline]
    #[track_caller]
    pub fn insert(&self, key: K, object: &T) -> Option<Retained<T>> {
        let object = object.retain();
        match self.write().entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(self.values.insert(object));
                None
            }
            Entry::Occupied(entry) if self.values.is(*entry.get(), &object) => Some(object),
            Entry::Occupied(mut entry) => {
                self.values.remove(entry.insert(self.values.insert(object)))
            }
        }
    }

    /// Inserts each pair.
    #[track_caller]
    pub fn extend<V: Into<Retained<T>>>(&self, pairs: impl IntoIterator<Item = (K, V)>) {
        for (key, object) in pairs {
            self.insert(key, &object.into());
        }
    }

    /// The value for `key`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
    /// assert_eq!((map.get(&2), map.get(&3)), (Some(b), None));
    /// ```
    #[doc(alias("at", "objectForKey"))]
    #[inline]
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        self.values.get(*self.read()?.get(key)?)
    }

    /// Whether `key` has a value.
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.read().is_some_and(|tree| tree.contains_key(key))
    }

    /// Whether `object` is a value.
    pub fn contains(&self, object: &T) -> bool {
        self.read().is_some_and(|tree| tree.values().any(|&id| self.values.is(id, object)))
    }

    /// The entry with the least key.
    pub fn first(&self) -> Option<(K, Retained<T>)> {
        self.pair(self.read()?.first_key_value()?)
    }

    /// The entry with the greatest key.
    pub fn last(&self) -> Option<(K, Retained<T>)> {
        self.pair(self.read()?.last_key_value()?)
    }

    /// Removes `key`, and returns its value.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
    /// assert_eq!((map.remove(&1), map.len()), (Some(a), 1));
    /// ```
    #[doc(alias("erase", "removeObjectForKey"))]
    pub fn remove<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        let (key, id) = self.write().remove_entry(key)?;
        let value = self.values.remove(id);
        // Not left to the end of the scope: a value that is being returned leaks if a drop panics.
        drop(key);
        value
    }

    /// Removes `object` once, and says whether it was there.
    ///
    /// If the innermost walk is visiting `object`, that entry goes. Otherwise the first one does.
    pub fn remove_object(&self, object: &T) -> bool {
        let visited = self.visiting.borrow().clone().filter(|(_, id)| self.values.is(*id, object));
        let first = || {
            let tree = self.read()?;
            tree.iter().find(|(_, id)| self.values.is(**id, object)).map(|(key, _)| key.clone())
        };
        visited.map(|(key, _)| key).or_else(first).is_some_and(|key| self.remove(&key).is_some())
    }

    /// Removes `object` wherever it appears, and says how often it did.
    pub fn remove_all(&self, object: &T) -> usize {
        self.keys_of(object).iter().filter_map(|key| self.remove(key)).count()
    }

    /// Walks the entries, and removes those for which `keep` returns `false`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
    /// map.retain(|&key, _| key > 1);
    /// assert!(map.values().eq([b]));
    /// ```
    pub fn retain(&self, mut keep: impl FnMut(&K, &T) -> bool) {
        let (walk, tree) = (MapWalk::new(self), self.tree.borrow().clone());
        for (key, &id) in tree.iter().flat_map(|tree| tree.iter()) {
            // If `keep` has replaced the entry, the new one stays.
            if let Some(object) = walk.visit(key, id)
                && !keep(key, object)
                && self.values.is(id, object)
            {
                self.remove(key);
            }
        }
    }

    /// Removes every entry.
    pub fn clear(&self) {
        self.changes.update(|changes| changes + 1);
        let Some(tree) = self.tree.take() else { return };
        // All leave the map before any is released, so that a destructor finds it empty.
        drop(Vec::from_iter(tree.values().filter_map(|&id| self.values.remove(id))));
    }

    /// Lends each entry in turn, in key order.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let map: RefMap<u32, Object> = [(1, &a), (2, &b)].into();
    /// map.for_each(|&key, _| _ = map.remove(&(key + 1)));
    /// assert!(map.values().eq([a]));
    /// ```
    pub fn for_each(&self, mut visit: impl FnMut(&K, &T)) {
        self.retain(|key, object| {
            visit(key, object);
            true
        });
    }

    /// Starts a walk in key order, which lasts until the iterator is dropped.
    pub fn iter(&self) -> MapIter<'_, K, T> {
        MapIter::new(MapWalk::new(self))
    }

    /// A walk over the keys.
    #[doc(alias = "allKeys")]
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> {
        self.iter().map(|(key, _)| key)
    }

    /// The keys under which `object` is stored, in order.
    #[doc(alias = "allKeysForObject")]
    pub fn keys_of(&self, object: &T) -> Vec<K> {
        let Some(tree) = self.read() else { return Vec::new() };
        tree.iter()
            .filter(|(_, id)| self.values.is(**id, object))
            .map(|(key, _)| key.clone())
            .collect()
    }

    /// A walk over the values, in key order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Retained<T>> {
        self.iter().map(|(key, object)| {
            // As in `remove`.
            drop(key);
            object
        })
    }
}

/// Keeps the values that it lends alive, and tells the map which entry it is at.
struct MapWalk<'a, K, T: RefCounted> {
    map: &'a RefMap<K, T>,
    loan: Loan<'a, T>,
    /// The entry that the walk around this one is at.
    outer_visit: Option<(K, ListKey)>,
}

impl<'a, K: Clone, T: RefCounted> MapWalk<'a, K, T> {
    fn new(map: &'a RefMap<K, T>) -> Self {
        Self { map, outer_visit: map.visiting.borrow().clone(), loan: map.values.loan() }
    }

    /// Lends the value of an entry, if it was there when the walk began and still is.
    #[inline]
    fn visit(&self, key: &K, id: ListKey) -> Option<&T> {
        let object = self.loan.get(id)?;
        match &mut *self.map.visiting.borrow_mut() {
            Some(visiting) => {
                // This reuses the memory of a `String`.
                visiting.0.clone_from(key);
                visiting.1 = id;
            }
            none => *none = Some((key.clone(), id)),
        }
        Some(object)
    }
}

impl<K, T: RefCounted> Drop for MapWalk<'_, K, T> {
    fn drop(&mut self) {
        // Iterators may be dropped in any order, so the outer walk may have ended already.
        let outer_visit = self.outer_visit.take().filter(|_| !self.loan.is_the_only_one());
        self.map.visiting.replace(outer_visit);
    }
}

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

/// Equal maps have the same objects under the same keys.
impl<K: Ord + Clone, T: RefCounted> PartialEq for RefMap<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<K: Ord + Clone, T: RefCounted> Eq for RefMap<K, T> {}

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

impl<K: Ord + Clone, T: RefCounted, V: Into<Retained<T>>, const N: usize> From<[(K, V); N]>
    for RefMap<K, T>
{
    fn from(pairs: [(K, V); N]) -> Self {
        pairs.into_iter().collect()
    }
}

impl<K: Ord + Clone, T: RefCounted, V: Into<Retained<T>>> Extend<(K, V)> for RefMap<K, T> {
    fn extend<Source: IntoIterator<Item = (K, V)>>(&mut self, pairs: Source) {
        Self::extend(self, pairs);
    }
}

impl<K: Ord + Clone, T: RefCounted> IntoIterator for RefMap<K, T> {
    type Item = (K, Retained<T>);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        let tree = mem::take(&mut *self.write());
        let pairs = tree.into_iter().filter_map(|(key, id)| Some((key, self.values.remove(id)?)));
        Vec::from_iter(pairs).into_iter()
    }
}

impl<'a, K: Ord + Clone, T: RefCounted> IntoIterator for &'a RefMap<K, T> {
    type Item = (K, Retained<T>);
    type IntoIter = MapIter<'a, K, T>;

    fn into_iter(self) -> MapIter<'a, K, T> {
        self.iter()
    }
}
