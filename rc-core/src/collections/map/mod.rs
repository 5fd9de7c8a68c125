//! `RefMap`: one `BTreeMap`.
//!
//! `for_each` lends keys straight from the tree. If its visitor changes the map, the map goes on in
//! a copy of the keys, and the walk looks each of its remaining keys up there.

mod iter;

pub use iter::MapIter;

use crate::object::retains::container;
use crate::{RefCounted, Retain, Retained, Slot};
use std::borrow::Borrow;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::{fmt, mem, vec};

/// A slot is empty only in a tree that the map has left to a walk.
type Tree<K, T> = BTreeMap<K, Slot<T>>;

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
    tree: RefCell<Option<Rc<Tree<K, T>>>>,
    walks: Cell<usize>,
    /// Counts the changes that are made during walks.
    changes: Cell<u64>,
    /// The number of the change that added each key, for the keys that were added during walks.
    added: RefCell<BTreeMap<K, u64>>,
    /// What was removed during walks. It is released when the last one ends.
    removed: RefCell<Vec<Retained<T>>>,
    /// The key that the innermost walk is at, and when that walk started.
    visiting: RefCell<Option<(K, u64)>>,
}

impl<K, T: RefCounted> RefMap<K, T> {
    /// An empty map.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            tree: RefCell::new(None),
            walks: Cell::new(0),
            changes: Cell::new(0),
            added: RefCell::new(BTreeMap::new()),
            removed: RefCell::new(Vec::new()),
            visiting: RefCell::new(None),
        }
    }

    #[inline]
    fn read(&self) -> Option<Ref<'_, Tree<K, T>>> {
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
    0: K => if let (Ok(tree), Ok(added)) = (this.tree.try_borrow(), this.added.try_borrow()) {
        tree.iter().flat_map(|tree| tree.keys()).chain(added.keys()).for_each(visit);
    },
    1: Retained<T> => if let (Ok(tree), Ok(removed)) = (this.tree.try_borrow(), this.removed.try_borrow()) {
        let values = tree.iter().flat_map(|tree| tree.values()).filter_map(Slot::get);
        values.chain(removed.iter().cloned()).for_each(|value| visit(&value));
    }
);

impl<K: Ord + Clone, T: RefCounted> RefMap<K, T> {
    #[inline]
    fn write(&self) -> RefMut<'_, Tree<K, T>> {
        RefMut::map(self.tree.borrow_mut(), |tree| {
            let tree = tree.get_or_insert_default();
            if Rc::strong_count(tree) > 1 {
                *tree = Rc::new(Self::take_values(tree));
            }
            Rc::get_mut(tree).expect("no walk has this tree")
        })
    }

    /// The keys are copied first, since that may panic.
    #[cold]
    fn take_values(old: &Tree<K, T>) -> Tree<K, T> {
        let new: Tree<K, T> = old.keys().map(|key| (key.clone(), Slot::new())).collect();
        new.values().zip(old.values()).for_each(|(new, old)| drop(new.replace(old.take())));
        new
    }

    /// Hands on a value that has just left the tree. A walk may have lent it, and so keeps it too.
    #[inline]
    fn part_with(&self, value: Slot<T>) -> Option<Retained<T>> {
        if self.walks.get() > 0 {
            self.changes.update(|changes| changes + 1);
            self.removed.borrow_mut().extend(value.get());
        }
        value.take()
    }

    /// Retains `object` under `key`, and returns the value that was there.
    ///
    /// To a walk this is a removal and an addition, unless the two are the same object.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let map: RefMap<u32, Node> = [(1, &a), (2, &b)].into();
    /// assert_eq!(map.insert(1, &b), Some(a));
    /// assert_eq!(map.keys_of(&b), [1, 2]);
    /// ```
    #[doc(alias = "setObject")]
    #[inline]
    #[track_caller]
    pub fn insert(&self, key: K, object: &T) -> Option<Retained<T>> {
        let object = object.retain();
        if self.walks.get() > 0 {
            if self.get(&key).is_some_and(|old| old == object) {
                return Some(object);
            }
            self.changes.update(|changes| changes + 1);
            self.added.borrow_mut().insert(key.clone(), self.changes.get());
        }
        let old = self.write().insert(key, object.into());
        self.part_with(old?)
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
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let map: RefMap<u32, Node> = [(1, &a), (2, &b)].into();
    /// assert_eq!((map.get(&2), map.get(&3)), (Some(b), None));
    /// ```
    #[doc(alias("at", "objectForKey"))]
    #[inline]
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        self.read()?.get(key)?.get()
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
        self.read().is_some_and(|tree| tree.values().any(|value| holds(value, object)))
    }

    /// The entry with the least key.
    pub fn first(&self) -> Option<(K, Retained<T>)> {
        self.read()?.first_key_value().and_then(pair)
    }

    /// The entry with the greatest key.
    pub fn last(&self) -> Option<(K, Retained<T>)> {
        self.read()?.last_key_value().and_then(pair)
    }

    /// Removes `key`, and returns its value.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let map: RefMap<u32, Node> = [(1, &a), (2, &b)].into();
    /// assert_eq!((map.remove(&1), map.len()), (Some(a), 1));
    /// ```
    #[doc(alias("erase", "removeObjectForKey"))]
    pub fn remove<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Retained<T>>
    where
        K: Borrow<Q>,
    {
        let (key, value) = self.write().remove_entry(key)?;
        let value = self.part_with(value);
        drop(key);
        value
    }

    /// Removes `object` once, and says whether it was there.
    ///
    /// If the innermost walk is visiting `object`, that entry goes. Otherwise the first one does.
    pub fn remove_object(&self, object: &T) -> bool {
        let is_it = |(key, start): &(K, u64)| {
            self.survivor(key, *start).is_some_and(|value| ptr::eq(value.as_ptr(), object))
        };
        let visited = self.visiting.borrow().clone().filter(is_it).map(|(key, _)| key);
        let first = || Some(self.read()?.iter().find(|(_, it)| holds(it, object))?.0.clone());
        visited.or_else(first).is_some_and(|key| self.remove(&key).is_some())
    }

    /// Removes `object` wherever it appears, and says how often it did.
    pub fn remove_all(&self, object: &T) -> usize {
        self.keys_of(object).iter().filter_map(|key| self.remove(key)).count()
    }

    /// Walks the entries, and removes those for which `keep` returns `false`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let map: RefMap<u32, Node> = [(1, &a), (2, &b)].into();
    /// map.retain(|&key, _| key > 1);
    /// assert!(map.values().eq([b]));
    /// ```
    pub fn retain(&self, mut keep: impl FnMut(&K, &T) -> bool) {
        let start = self.changes.get();
        self.for_each(|key, object| {
            if !keep(key, object) && self.survivor(key, start).is_some() {
                self.remove(key);
            }
        });
    }

    /// Removes every entry.
    pub fn clear(&self) {
        if self.walks.get() == 0 {
            return drop(self.tree.take());
        }
        let old = mem::take(&mut *self.write());
        let (keys, values): (Vec<K>, Vec<Slot<T>>) = old.into_iter().unzip();
        values.into_iter().for_each(|value| drop(self.part_with(value)));
        drop(keys);
    }

    /// Lends each entry in turn, in key order.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let map: RefMap<u32, Node> = [(1, &a), (2, &b)].into();
    /// map.for_each(|&key, node| node.set_tag(key as i32));
    /// assert_eq!(b.tag(), 2);
    /// ```
    pub fn for_each(&self, mut visit: impl FnMut(&K, &T)) {
        let (walk, tree) = (MapWalk::new(self), self.tree.borrow().clone());
        for (key, value) in tree.iter().flat_map(|tree| tree.iter()) {
            if let Some(object) = walk.arrive(key, address(value)) {
                visit(key, object);
            }
        }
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
        tree.iter().filter(|(_, value)| holds(value, object)).map(|(key, _)| key.clone()).collect()
    }

    /// A walk over the values, in key order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Retained<T>> {
        self.iter().map(|(_, object)| object)
    }

    /// The value for `key`, if it has been there since the change `start`.
    fn survivor(&self, key: &K, start: u64) -> Option<NonNull<T>> {
        let is_newer = self.added.borrow().get(key).is_some_and(|&change| change > start);
        if is_newer { None } else { address(self.read()?.get(key)?) }
    }
}

#[inline(always)]
fn address<T: RefCounted>(value: &Slot<T>) -> Option<NonNull<T>> {
    Some(Retained::pointer(&value.get()?))
}

fn holds<T: RefCounted>(value: &Slot<T>, object: &T) -> bool {
    address(value).is_some_and(|value| ptr::eq(value.as_ptr(), object))
}

fn pair<K: Clone, T: RefCounted>((key, value): (&K, &Slot<T>)) -> Option<(K, Retained<T>)> {
    Some((key.clone(), value.get()?))
}

/// While one exists, the map releases no value.
struct MapWalk<'a, K, T: RefCounted> {
    map: &'a RefMap<K, T>,
    /// The map's count of changes when the walk began.
    start: u64,
    outer_visit: Option<(K, u64)>,
}

impl<'a, K: Ord + Clone, T: RefCounted> MapWalk<'a, K, T> {
    fn new(map: &'a RefMap<K, T>) -> Self {
        let outer_visit = map.visiting.borrow().clone();
        map.walks.set(map.walks.get().checked_add(1).expect("too many forgotten iterators"));
        Self { map, start: map.changes.get(), outer_visit }
    }

    #[inline(always)]
    fn is_unchanged(&self) -> bool {
        self.map.changes.get() == self.start
    }

    /// Lends the value for `key`, if it is this walk's to visit. `seen` is what the map had for that
    /// key at some time during the walk.
    #[inline(always)]
    fn arrive(&self, key: &K, seen: Option<NonNull<T>>) -> Option<&T> {
        let seen = seen.filter(|_| self.is_unchanged());
        let value = seen.or_else(|| self.map.survivor(key, self.start))?;
        match &mut *self.map.visiting.borrow_mut() {
            Some((old, start)) => {
                old.clone_from(key);
                *start = self.start;
            }
            none => *none = Some((key.clone(), self.start)),
        }
        // SAFETY: the map had a count of it during this walk, and keeps one until the walk ends.
        #[allow(unsafe_code)]
        Some(unsafe { value.as_ref() })
    }
}

impl<K, T: RefCounted> Drop for MapWalk<'_, K, T> {
    fn drop(&mut self) {
        let map = self.map;
        map.walks.update(|walks| walks - 1);
        if map.walks.get() == 0 {
            // All are taken before any is dropped, so that a destructor can use the map.
            drop((map.visiting.take(), map.added.take(), map.removed.take()));
        } else {
            map.visiting.replace(self.outer_visit.take());
        }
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
        let tree = self.read().map(|tree| Rc::new(tree.clone()));
        Self { tree: RefCell::new(tree), ..Self::new() }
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
        Vec::from_iter(tree.into_iter().filter_map(|(key, value)| Some((key, value.take()?))))
            .into_iter()
    }
}

impl<'a, K: Ord + Clone, T: RefCounted> IntoIterator for &'a RefMap<K, T> {
    type Item = (K, Retained<T>);
    type IntoIter = MapIter<'a, K, T>;

    fn into_iter(self) -> MapIter<'a, K, T> {
        self.iter()
    }
}
