use super::{Pool, RefCounted, Retained};
use std::marker::PhantomData;
use std::ops::Deref;

/// Invariant in `'id`, so that one pair's lifetime never passes for another's.
type Brand<'id> = PhantomData<fn(&'id ()) -> &'id ()>;

/// A count that must be released by name. See [`Retain::paired`](crate::Retain::paired).
pub struct Held<'id, T: RefCounted> {
    count: Retained<T>,
    brand: Brand<'id>,
}

/// Proof that a [`Held`] was released, carrying the value that `paired` returns.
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
