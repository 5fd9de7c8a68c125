//! What the type system can work out from a class's chain of bases.

use super::RefObject;
use std::marker::PhantomData;

/// `Self` is the class `B`, or has it among its bases.
///
/// Generic code knows nothing of the classes in between, so `&T` does not coerce to `&B` there. Call
/// `upcast`.
///
/// ```
/// use rc_core::prelude::*;
///
/// #[derive(RefObject, Default)]
/// struct Unit { base: Object, lives: Cell<u32> }
///
/// fn enlist<T: Inherits<Unit>>(recruit: Retained<T>) -> Retained<Unit> {
///     let unit: &Unit = (*recruit).upcast();
///     unit.lives.set(3);
///     recruit.upcast()
/// }
/// # assert_eq!(enlist(Retained::new(Unit::default())).lives.get(), 3);
/// ```
///
/// # Safety
///
/// The one implementation below is the only one there may be.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not inherit from `{B}`",
    note = "`{B}` must be in the chain of `base` fields; to cast down or across, use `try_cast` or `downcast`"
)]
pub unsafe trait Inherits<B: RefObject>: RefObject + LendsAs<B, Upwards> {}

// SAFETY: `Ancestor` only ever follows `Base`, so `B` is `T` or one of its bases.
#[diagnostic::do_not_recommend]
unsafe impl<T: RefObject, B: RefObject> Inherits<B> for T where Ancestor<T, B>: Same<B> {}

/// A `&Self` can be lent as a `&B`. The compiler infers `How`, which keeps the two impls apart.
///
/// `Create` has the first as a supertrait and [`Inherits`] the second, so that generic code chooses
/// `B` from among its own bounds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not known to be a `{B}`",
    note = "if `{Self}` is a type parameter, add the bound `{Self}: Inherits<{B}>`"
)]
pub trait LendsAs<B, How> {
    /// The `B` in `this`.
    fn __rc_lend(this: &Self) -> &B;
}

/// How a class is lent as itself.
pub enum Unchanged {}
/// How a class is lent as a class of its chain.
pub enum Upwards {}

#[diagnostic::do_not_recommend]
impl<T> LendsAs<T, Unchanged> for T {
    #[inline]
    fn __rc_lend(this: &T) -> &T {
        this
    }
}

#[diagnostic::do_not_recommend]
impl<T: RefObject, B: RefObject> LendsAs<B, Upwards> for T
where
    Ancestor<T, B>: Same<B>,
{
    #[inline]
    fn __rc_lend(this: &T) -> &B {
        // SAFETY: `Ancestor` only ever follows `Base`, so `B` is `T` or one of its bases. Each base is
        // an aligned field, and the two offsets lead to the one header that they share.
        unsafe { &*std::ptr::from_ref(this).byte_add(T::HEADER_OFFSET - B::HEADER_OFFSET).cast() }
    }
}

/// The `B` in `object`.
#[inline]
pub(crate) fn upcast<T: Inherits<B>, B: RefObject>(object: &T) -> &B {
    <T as LendsAs<B, Upwards>>::__rc_lend(object)
}

/// The base of `T` that is as deep as `B`.
type Ancestor<T, B> = <<Depth<B> as Count>::TakenFrom<Depth<T>> as Count>::Above<T>;
type Depth<T> = <<T as RefObject>::Kind as Kind>::Depth<T>;
/// [`Initialised`] if `T` or a base has an initialiser, else [`NoInitialiser`].
pub type Initialisers<T> = <<T as RefObject>::Kind as Kind>::Initialisers<T>;

/// `T` if it is a node class, and otherwise a type with no methods.
#[cfg(feature = "scene")]
pub type IfNode<T> = <<T as RefObject>::Kind as Kind>::IfNode<T, T>;

/// How a class continues its chain.
pub trait Kind {
    /// The number of bases of `T`.
    type Depth<T: RefObject>: Count;
    /// See [`Initialisers`].
    type Initialisers<T: RefObject>;
    /// `X` if `T` is a node class, else `()`.
    #[cfg(feature = "scene")]
    type IfNode<T: RefObject, X>;
}

/// The kind of `Object`.
pub enum Root {}
/// The kind of a class that has no initialiser.
pub enum NoInitialiser {}
/// The kind of a class that declares one, or has an `init`.
pub enum Initialised {}
/// The kind of the class that all nodes descend from. It has no initialiser and no interfaces.
#[cfg(feature = "scene")]
pub enum StartsTree {}

impl Kind for Root {
    type Depth<T: RefObject> = Zero;
    type Initialisers<T: RefObject> = NoInitialiser;
    #[cfg(feature = "scene")]
    type IfNode<T: RefObject, X> = ();
}

impl Kind for NoInitialiser {
    type Depth<T: RefObject> = Next<Depth<T::Base>>;
    type Initialisers<T: RefObject> = Initialisers<T::Base>;
    #[cfg(feature = "scene")]
    type IfNode<T: RefObject, X> = <<T::Base as RefObject>::Kind as Kind>::IfNode<T::Base, X>;
}

impl Kind for Initialised {
    type Depth<T: RefObject> = Next<Depth<T::Base>>;
    type Initialisers<T: RefObject> = Self;
    #[cfg(feature = "scene")]
    type IfNode<T: RefObject, X> = <<T::Base as RefObject>::Kind as Kind>::IfNode<T::Base, X>;
}

#[cfg(feature = "scene")]
impl Kind for StartsTree {
    type Depth<T: RefObject> = Next<Depth<T::Base>>;
    type Initialisers<T: RefObject> = NoInitialiser;
    type IfNode<T: RefObject, X> = X;
}

/// A number, as a type. Subtraction stops at zero.
pub trait Count {
    /// One less.
    type Previous: Count;
    /// `N` minus this number.
    type TakenFrom<N: Count>: Count;
    /// The class this many bases above `T`.
    type Above<T: RefObject>: RefObject;
}

/// The number 0.
pub enum Zero {}
/// The number after `N`, which the marker only carries.
pub struct Next<N>(PhantomData<N>);

impl Count for Zero {
    type Previous = Self;
    type TakenFrom<N: Count> = N;
    type Above<T: RefObject> = T;
}

impl<M: Count> Count for Next<M> {
    type Previous = M;
    type TakenFrom<N: Count> = M::TakenFrom<N::Previous>;
    type Above<T: RefObject> = M::Above<T::Base>;
}

/// `Self` is `T`.
pub trait Same<T> {}
impl<T> Same<T> for T {}

/// `Self` has the interface `I` in its own `implements(…)`.
pub trait Lists<I: ?Sized> {}

/// `Self`, or one of its bases, has the interface `I` in its `implements(…)`.
///
/// The compiler infers `N`, which says how far up that class is.
pub trait Implements<I: ?Sized, N>: RefObject {}

#[diagnostic::do_not_recommend]
impl<T: RefObject + Lists<I>, I: ?Sized> Implements<I, Zero> for T {}

#[diagnostic::do_not_recommend]
impl<T: RefObject, I: ?Sized, N> Implements<I, Next<N>> for T where
    (T::Kind, T::Base): BaseImplements<I, N>
{
}

/// A class's kind and its base. The kinds of `Object` and `Node` are left out, which ends the search.
pub trait BaseImplements<I: ?Sized, N> {}
impl<B: Implements<I, N>, I: ?Sized, N> BaseImplements<I, N> for (NoInitialiser, B) {}
impl<B: Implements<I, N>, I: ?Sized, N> BaseImplements<I, N> for (Initialised, B) {}
