//! What the compiler knows about `#[interface]` and `implements(…)`.

use crate::object::lineage::{Count, Next, Zero};
use crate::object::{Lists, RefObject};
use std::marker::PhantomData;
use std::ops::Deref;

/// The hidden supertrait of the interface whose mark is `M`. `implements(…)` supplies it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` implements an interface that it does not list, so `as_dyn` would not find it",
    label = "not listed",
    note = "add the trait to `#[rc(implements(…))]` on `{Self}`; only a class can implement an interface"
)]
pub trait Listed<M> {}

/// What a handle may refer to: a class or an interface. Impls that go by `Kind` do not overlap.
pub trait Referent: 'static {
    /// [`AsClass`] or [`AsInterface`].
    type Kind;
}

/// The kind of a class.
pub struct AsClass;
/// The kind of an interface.
pub struct AsInterface;

impl<T: RefObject> Referent for T {
    type Kind = AsClass;
}

/// A trait that a chain of classes implements at most once: every interface but the hooks.
pub trait OncePerChain {}

/// Asks whether `T`, or one of the `N` classes above it, lists `I`. The markers only carry types.
///
/// Method lookup does the search: each `Deref` step is one class up, and the last is `Unlisted`.
pub struct Search<T, I: ?Sized, N = MostBases>(PhantomData<(T, N)>, PhantomData<I>);

type Four<N> = Next<Next<Next<Next<N>>>>;
type MostBases = Four<Four<Four<Next<Next<Zero>>>>>;

impl<T: RefObject, I: ?Sized, N: Count> Deref for Search<T, I, Next<N>> {
    type Target = Search<T::Base, I, N>;

    fn deref(&self) -> &Self::Target {
        &Search(PhantomData, PhantomData)
    }
}

impl<T, I: ?Sized> Deref for Search<T, I, Zero> {
    type Target = Unlisted;

    fn deref(&self) -> &Unlisted {
        &Unlisted
    }
}

impl<T: Lists<I>, I: ?Sized + OncePerChain, N> Search<T, I, N> {
    /// The class that lists `I`.
    pub fn __rc_lister(&self) -> Option<T> {
        None
    }
}

/// Where a [`Search`] ends if it finds nothing.
pub struct Unlisted;

impl Unlisted {
    /// No class.
    pub fn __rc_lister(&self) -> Option<Self> {
        None
    }
}

/// The answer that a class's own `implements(I)` needs from a [`Search`] of its bases.
#[diagnostic::on_unimplemented(
    message = "the base `{Self}` already implements `{I}`, and a chain implements an interface once",
    label = "listed again here",
    note = "remove this class's impl and its listing; have the impl on `{Self}` call an `#[rc(virtual)]` method, and override that here"
)]
pub trait LeavesToSubclass<I: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<I: ?Sized> LeavesToSubclass<I> for Unlisted {}

/// Compiles only if no base lists `I`.
pub fn listed_once<I: ?Sized, Lister: LeavesToSubclass<I>>(_: Option<Lister>) {}
