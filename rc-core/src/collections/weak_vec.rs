use super::list::{Element, List, Walk};
use super::{IntoIter, walk_iterator};
use crate::handle::observer::{Observer, Roll};
use crate::{RefObject, Retained};
use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::RangeBounds;
use std::{fmt, ptr};

/// A list of observers. It retains none of them, and one that dies is simply no longer in it.
///
/// Walks follow the rules of the [module](super). `len` and indices take O(1), except that the first
/// use after an observer's death makes one pass to find it.
///
/// ```
/// # use rc_core::prelude::*;
/// let (listeners, hud) = (WeakVec::new(), Retained::new(Node::default()));
/// listeners.push(&*hud);
/// listeners.for_each(|listener| listener.set_tag(1));
/// drop(hud);
/// assert!(listeners.is_empty());
/// ```
pub struct WeakVec<T> {
    entries: List<Observer<T>>,
    /// When every entry was last known to be alive.
    swept: Cell<Roll>,
    /// How many entries that sweep left.
    swept_to: Cell<usize>,
}

// SAFETY: it is `Copy`, and owns nothing.
#[allow(unsafe_code)]
unsafe impl<T: 'static> Element for Observer<T> {}

impl<T: RefObject> WeakVec<T> {
    /// An empty list.
    #[must_use]
    pub const fn new() -> Self {
        Self { entries: List::new(), swept: Cell::new(Roll::NEVER), swept_to: Cell::new(0) }
    }

    /// An empty list with room for `capacity` elements.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        let list = Self::new();
        list.reserve(capacity);
        list
    }

    /// The entries, without the dead.
    #[inline]
    fn living(&self) -> &List<Observer<T>> {
        if self.swept.get() != Roll::now() {
            self.sweep();
        }
        &self.entries
    }

    #[cold]
    fn sweep(&self) {
        self.entries.scan_all(|position, observer| {
            if !observer.is_alive() {
                self.entries.remove(position);
            }
        });
        self.swept.set(Roll::now());
        self.swept_to.set(self.entries.len());
    }

    /// The number of living elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.living().len()
    }

    /// Whether no element is alive.
    pub fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    /// How many entries there is memory for.
    pub fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    /// Makes room for `additional` more elements at the back.
    pub fn reserve(&self, additional: usize) {
        self.entries.reserve(additional);
    }

    /// Gives back unused memory. During a walk it does nothing.
    pub fn shrink_to_fit(&self) {
        self.living().shrink_to_fit();
    }

    /// Adds `object` at the back.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let node = Retained::new(Node::new());
    /// let list = WeakVec::<Node>::new();
    /// list.push(&node);
    /// assert_eq!((list.len(), node.retain_count()), (1, 1));
    /// ```
    #[track_caller]
    pub fn push(&self, object: &T) {
        // Keeps a list that is never walked from filling with the dead.
        if self.entries.len() >= 2 * self.swept_to.get() + 8 {
            self.sweep();
        }
        self.entries.push_back(Observer::of(object));
    }

    /// Removes the last living element.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// assert_eq!((list.pop(), list.len()), (Some(b), 1));
    /// ```
    pub fn pop(&self) -> Option<Retained<T>> {
        std::iter::from_fn(|| self.entries.pop_back()).find_map(Observer::upgrade)
    }

    /// Adds `object` before the element at `index`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a].into();
    /// list.insert(0, &b);
    /// assert_eq!(list.index_of(&a), Some(1));
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    #[track_caller]
    pub fn insert(&self, index: usize, object: &T) {
        self.living().insert(index, Observer::of(object));
    }

    /// Adds each object at the back.
    #[track_caller]
    pub fn extend(&self, objects: impl IntoIterator<Item: Into<Retained<T>>>) {
        for object in objects {
            self.push(&object.into());
        }
    }

    /// The element at `index`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// assert_eq!((list.get(1), list.get(2)), (Some(b), None));
    /// ```
    #[inline]
    pub fn get(&self, index: usize) -> Option<Retained<T>> {
        self.living().get(index)?.upgrade()
    }

    /// The first living element.
    pub fn first(&self) -> Option<Retained<T>> {
        loop {
            match self.entries.get(0)?.upgrade() {
                None => self.entries.pop_front(),
                living => return living,
            };
        }
    }

    /// The last living element.
    pub fn last(&self) -> Option<Retained<T>> {
        loop {
            match self.entries.last()?.upgrade() {
                None => self.entries.pop_back(),
                living => return living,
            };
        }
    }

    /// The index at which `object` first appears.
    pub fn index_of(&self, object: &T) -> Option<usize> {
        self.living().index_of(|observer| observer.is(object))
    }

    /// Whether `object` is an element.
    pub fn contains(&self, object: &T) -> bool {
        self.entries.index_of(|observer| observer.is(object)).is_some()
    }

    /// Removes the element at `index`, if there is one.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// assert_eq!((list.remove(0), list.first()), (Some(a), Some(b)));
    /// ```
    pub fn remove(&self, index: usize) -> Option<Retained<T>> {
        self.entries.remove(self.living().position(index)?)?.upgrade()
    }

    /// Removes the elements in `range`.
    ///
    /// # Panics
    ///
    /// If the range goes past the end, or backwards. Nothing is removed.
    #[track_caller]
    pub fn remove_range(&self, range: impl RangeBounds<usize>) {
        self.living().remove_range(range, drop);
    }

    /// Removes `object` once, and says whether it was there.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// assert!(list.remove_object(&a));
    /// assert!(!list.contains(&a));
    /// ```
    pub fn remove_object(&self, object: &T) -> bool {
        self.entries.remove_match(|observer| observer.is(object)).is_some()
    }

    /// Removes `object` wherever it appears, and says how often it did.
    pub fn remove_all(&self, object: &T) -> usize {
        let before = self.len();
        self.retain(|element| !ptr::eq(element, object));
        before - self.len()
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
        self.living().check_index(index);
        let old = self.get(index).expect("the index was checked");
        if !ptr::eq(&*old, object) {
            self.push(object);
            self.swap(index, self.len() - 1);
            self.pop();
        }
        old
    }

    /// Exchanges two elements.
    ///
    /// # Panics
    ///
    /// If an index is out of range.
    #[track_caller]
    pub fn swap(&self, a: usize, b: usize) {
        self.living().swap(a, b);
    }

    /// Reverses the order.
    pub fn reverse(&self) {
        self.living().reverse();
    }

    /// A stable sort, during which every element stays alive. If `compare` panics, the order is
    /// unchanged.
    pub fn sort_by(&self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let retain = |observer: &Observer<T>| observer.upgrade().expect("the dead were just swept");
        self.living().sort_by(retain, |a, b| compare(a, b));
    }

    /// A stable sort by a key, which is read once for each element.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// b.set_z_order(-1);
    /// list.sort_by_key(Node::z_order);
    /// assert_eq!(list.first(), Some(b));
    /// ```
    pub fn sort_by_key<K: Ord>(&self, mut key: impl FnMut(&T) -> K) {
        self.living().sort_by(|observer| observer.upgrade().map(|it| key(&it)), Ord::cmp);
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
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// b.set_tag(7);
    /// list.retain(|node| node.tag() == 7);
    /// assert_eq!(Vec::from(list), [b]);
    /// ```
    #[inline]
    pub fn retain(&self, mut keep: impl FnMut(&T) -> bool) {
        let (mut walk, roll_call) = (self.living().walk(), Roll::call());
        walk.for_each(
            #[inline(always)]
            |position, observer| {
                // SAFETY: `living` has just swept, so all were alive when the roll call began.
                #[allow(unsafe_code)]
                let object = unsafe { roll_call.upgrade(*observer) };
                if object.is_some_and(|object| !keep(&object)) {
                    self.entries.remove(position);
                }
            },
        );
    }

    /// Removes every element.
    pub fn clear(&self) {
        self.entries.clear();
    }

    /// Lends each living element in turn, and keeps it alive while it is visited.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// list.for_each(|node| node.set_tag(7));
    /// assert_eq!((a.tag(), b.tag()), (7, 7));
    /// ```
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(&T)) {
        self.retain(|object| {
            visit(object);
            true
        });
    }

    /// Starts a walk, which lasts until the iterator is dropped.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let list: WeakVec<Node> = [&a, &b].into();
    /// b.set_tag(7);
    /// assert_eq!(list.iter().find(|node| node.tag() == 7), Some(b));
    /// ```
    pub fn iter(&self) -> WeakIter<'_, T> {
        // Or each walk that stops early would pass the same dead entries.
        drop((self.first(), self.last()));
        WeakIter(self.entries.walk())
    }
}

/// A walk over a [`WeakVec`] that retains each living element in turn.
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
/// let list: WeakVec<Node> = [&a, &b].into();
/// drop(a);
/// assert!(list.iter().eq([b]));
/// ```
#[must_use = "iterators are lazy"]
pub struct WeakIter<'a, T: 'static>(Walk<&'a List<Observer<T>>>);

walk_iterator!([T: RefObject] WeakIter<'_, T>, Retained<T>, |observer| observer.upgrade());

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

/// Equal lists have the same living objects in the same order.
impl<T: RefObject> PartialEq for WeakVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<T: RefObject> Eq for WeakVec<T> {}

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

impl<T: RefObject, I: Into<Retained<T>>, const N: usize> From<[I; N]> for WeakVec<T> {
    fn from(objects: [I; N]) -> Self {
        objects.into_iter().collect()
    }
}

impl<T: RefObject> From<WeakVec<T>> for Vec<Retained<T>> {
    fn from(list: WeakVec<T>) -> Self {
        list.iter().collect()
    }
}

impl<T: RefObject, I: Into<Retained<T>>> Extend<I> for WeakVec<T> {
    fn extend<Source: IntoIterator<Item = I>>(&mut self, objects: Source) {
        Self::extend(self, objects);
    }
}

impl<T: RefObject> IntoIterator for WeakVec<T> {
    type Item = Retained<T>;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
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
