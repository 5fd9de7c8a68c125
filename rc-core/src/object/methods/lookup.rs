//! Finding a base's virtual method while types are checked.
//!
//! Generated code calls a method on a [`Lookup`]. That method exists where the class implements
//! [`VirtualMethod`] for the name, and `Deref` leads to the next base, so the compiler takes the
//! nearest. [`Object`] answers for every name, with [`NotVirtual`].

use crate::object::{Object, RefObject};
use std::marker::PhantomData;
use std::ops::Deref;

/// A class whose method with this `HASH` is the `fn` pointer `F`, given `&S` as its `&self`. Every
/// override below it must have that signature.
///
/// # Safety
///
/// Only the macros implement this trait. Where `S` is sized, whatever is an `F` can be called in place
/// of the class's version, or else the crate has an error and never runs.
pub unsafe trait VirtualMethod<const HASH: u64, S: ?Sized, F> {}

/// In place of a signature: no base has a virtual method of this name.
pub struct NotVirtual;

/// In place of a signature: a base has an `update` that is not virtual.
pub struct Unmarked;

// SAFETY: `[()]` is not sized.
unsafe impl<const HASH: u64> VirtualMethod<HASH, [()], NotVirtual> for Object {}

// SAFETY: an override that gets this far is not `Overridable`. Any signature fits, so that is its
// one error.
unsafe impl<const HASH: u64, S, F> VirtualMethod<HASH, S, F> for Object {}

/// A search that has reached the class `T`. The marker only carries the types.
pub struct Lookup<T, const HASH: u64, S: ?Sized, F>(PhantomData<(*mut T, *mut S, *mut F)>);

/// Its result: the class `T` has the method, as `F`.
pub struct Found<T, F>(PhantomData<*mut (T, F)>);

impl<T, const HASH: u64, S: ?Sized, F> Lookup<T, HASH, S, F> {
    pub(super) const START: Self = Self(PhantomData);
}

impl<T: VirtualMethod<HASH, S, F>, const HASH: u64, S: ?Sized, F> Lookup<T, HASH, S, F> {
    /// Ends the search.
    pub fn __rc_find(&self) -> Found<T, F> {
        Found(PhantomData)
    }
}

/// The chain ends where `Deref` does: at `Object`, or at a type parameter.
impl<T, const HASH: u64, S: ?Sized, F> Deref for Lookup<T, HASH, S, F>
where
    T: RefObject + Deref,
{
    type Target = Lookup<T::Base, HASH, S, F>;

    fn deref(&self) -> &Self::Target {
        unreachable!("a search is only type-checked")
    }
}

/// Starts a search above the class `T`, for a check that overrides nothing. No class is unsized, so
/// an impl can tell such a search from an override's.
#[must_use]
pub fn ask_bases<T: RefObject, const HASH: u64, F>() -> Lookup<T::Base, HASH, [()], F> {
    Lookup::START
}

/// What an override needs its search to find.
#[diagnostic::on_unimplemented(
    message = "this overrides nothing: no base has a virtual method of this name",
    label = "not virtual in any base",
    note = "check the spelling; mark the base's method `#[rc(virtual)]` in a `#[methods]` block, or mark this one `#[rc(virtual)]` if it is new"
)]
pub trait Overridable {
    /// The base's method, as a `fn` pointer.
    type Signature;
}

#[diagnostic::do_not_recommend]
impl<T: Deref, F> Overridable for Found<T, F> {
    type Signature = F;
}

/// The method that was found has the type `F`, which is its override's.
#[diagnostic::on_unimplemented(
    message = "this override has another signature than the virtual method",
    label = "differs from the base's",
    note = "copy the parameter and return types from the base's method, with the base's name in place of any `Self`"
)]
pub trait SameSignature<F> {}

impl<T, F> SameSignature<F> for Found<T, F> {}

/// Gives the lifetimes that are elided in `R`, even in a path such as `Cow<str>`, the name `'a`:
/// `<fn(&()) -> R as ResultFor<'a>>::Output`.
pub trait ResultFor<'a> {
    /// `R`, with that lifetime.
    type Output;
}

impl<'a, F: Callable<&'a ()>> ResultFor<'a> for F {
    type Output = F::Output;
}

/// `FnOnce(A)` with any result. To name the result in `ResultFor`'s own impl would be simpler, but
/// the compiler then fails to match its lifetimes.
pub trait Callable<A>: FnOnce(A) -> <Self as Callable<A>>::Result {
    /// What it returns.
    type Result;
}

impl<A, R, F: FnOnce(A) -> R> Callable<A> for F {
    type Result = R;
}
