use super::{Pool, RefCounted, Retained};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

/// Invariant in `'id`, so that one pair's lifetime never passes for another's.
type Brand<'id> = PhantomData<fn(&'id ()) -> &'id ()>;

/// A count that must be released by name. See [`Retain::paired`](crate::Retain::paired).
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let count = object.paired(|held| {
///     let count = held.retain_count();
///     held.release().with(count)
/// });
/// assert_eq!(count, 2);
/// ```
pub struct Held<'id, T: RefCounted> {
    count: Retained<T>,
    brand: Brand<'id>,
}

/// Proof that a [`Held`] was released, carrying the value that `paired` returns.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let answer = object.paired(|held| held.release().with(41).map(|it| it + 1));
/// assert_eq!(answer, 42);
/// ```
#[must_use = "return this proof from the `paired` closure"]
pub struct Released<'id, R = ()> {
    value: R,
    brand: Brand<'id>,
}

pub(super) fn pair<T: RefCounted, R>(
    count: Retained<T>,
    body: impl for<'id> FnOnce(Held<'id, T>) -> Released<'id, R>,
) -> R {
    body(Held { count, brand: PhantomData }).value
}

impl<'id, T: RefCounted> Held<'id, T> {
    /// Gives up the count.
    pub fn release(self) -> Released<'id> {
        Released { value: self.count.release(), brand: self.brand }
    }

    /// Hands the count to `pool`. The proof carries the pool's loan of the object.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// autoreleasepool(|pool| {
    ///     let lent: &Object = object.paired(|held| held.autorelease(pool));
    ///     assert_eq!(lent.retain_count(), 2);
    /// });
    /// ```
    pub fn autorelease(self, pool: &Pool) -> Released<'id, &T> {
        Released { value: self.count.autorelease(pool), brand: self.brand }
    }
}

impl<'id, R> Released<'id, R> {
    /// Makes `paired` return `value`: `held.release().with(score)`.
    pub fn with<V>(self, value: V) -> Released<'id, V> {
        self.map(|_| value)
    }

    /// Changes the value that `paired` returns.
    pub fn map<V>(self, change: impl FnOnce(R) -> V) -> Released<'id, V> {
        Released { value: change(self.value), brand: self.brand }
    }
}

impl<T: RefCounted> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.count
    }
}

impl<T: RefCounted> AsRef<T> for Held<'_, T> {
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T: RefCounted> fmt::Debug for Held<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Held").field(&self.count).finish()
    }
}

impl<T: RefCounted> fmt::Pointer for Held<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.count, f)
    }
}

impl<R: fmt::Debug> fmt::Debug for Released<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Released").field(&self.value).finish()
    }
}
