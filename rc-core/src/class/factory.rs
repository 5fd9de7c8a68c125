//! `create` and `create_with_*`.

use crate::handle::allocation_log::credit;
use crate::object::lineage::{Initialisers, LendsAs, NoInitialiser, Unchanged};
use crate::{Object, ObjectExt, Pool, RefObject, Retain, Retained, autoreleasepool};
use std::error::Error;
use std::panic::Location;

/// A class whose `create(pool)` takes no other argument.
///
/// Generic code, singletons, the CocosBuilder reader and the default of a [`Retained`] make objects
/// through it. The derive implements it for a `Default` class with no initialiser in its chain, and for a class
/// whose declared `init` takes nothing but `&self` and the pool. If that `init` returns a `Result`,
/// its error must convert to `Box<dyn Error>`.
///
/// A class that has `#[rc(create = …)]` implements it by hand, if it needs it:
///
/// ```
/// use rc_core::prelude::*;
///
/// #[derive(RefObject, Default)]
/// #[rc(create = blank, shared)]
/// struct Audio { base: Object, volume: Cell<u8> }
///
/// impl Audio {
///     fn create(pool: &Pool) -> &Self {
///         let audio = Self::blank(pool);
///         audio.volume.set(7);
///         audio
///     }
/// }
///
/// impl Create for Audio {
///     fn try_create(pool: &Pool) -> Result<&Self, Box<dyn std::error::Error>> {
///         Ok(Self::create(pool))
///     }
/// }
///
/// assert_eq!(Audio::shared().volume.get(), 7);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `create(pool)` that takes no other argument",
    note = "derive `Default`; also declare an `init` of its own with `#[rc(factory = fn init(&self))]`, or a base's with `#[rc(inherit = fn init(&self))]`",
    note = "a `Retained<{Self}>` has no `Default` without it; use a `Slot` and fill it in an initialiser",
    note = "a class that writes its own `create` implements `Create` by hand"
)]
pub trait Create: RefObject + LendsAs<Self, Unchanged> {
    /// Calls the class's `create(pool)`.
    ///
    /// # Errors
    ///
    /// If its initialiser fails.
    #[cfg_attr(feature = "leak-check", track_caller)]
    fn try_create(pool: &Pool) -> Result<&Self, Box<dyn Error>>;

    /// The same for generic code that expects no failure. It gives a `&Self`, or a reference to any
    /// base that the code's bounds name, whichever is wanted. So a variable needs its type.
    ///
    /// ```
    /// use rc_core::prelude::*;
    ///
    /// #[derive(RefObject, Default)]
    /// struct Unit { base: Object }
    ///
    /// fn recruit<'pool, T: Create + Inherits<Unit>>(army: &RefVec<Unit>, pool: &'pool Pool) -> &'pool T {
    ///     army.push(T::create(pool));
    ///     let reserve: &T = T::create(pool);
    ///     reserve
    /// }
    /// # let army = RefVec::new();
    /// # autoreleasepool(|pool| _ = recruit::<Unit>(&army, pool));
    /// # assert_eq!(army.len(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// If the initialiser fails.
    #[track_caller]
    fn create<SelfOrBase, How>(pool: &Pool) -> &SelfOrBase
    where
        Self: LendsAs<SelfOrBase, How>,
    {
        match Self::try_create(pool) {
            Ok(object) => <Self as LendsAs<SelfOrBase, How>>::__rc_lend(object),
            Err(error) => panic!("could not create a `{}`: {error}", Self::CLASS_NAME),
        }
    }
}

/// A new object, made as its `create` makes it, so that no initialiser is skipped.
///
/// # Panics
///
/// If the initialiser fails.
impl<T: Create> Default for Retained<T> {
    #[track_caller]
    fn default() -> Self {
        match autoreleasepool(|pool| T::try_create(pool).map(T::retain)) {
            Ok(object) => {
                credit(object.as_object(), Location::caller());
                object
            }
            Err(error) => panic!("could not make a default `{}`: {error}", T::CLASS_NAME),
        }
    }
}

/// What a factory returns, as a `Result`.
pub trait Created<'pool, T> {
    /// Converts it.
    fn into_result(self) -> Result<&'pool T, Box<dyn Error>>;
}

impl<'pool, T> Created<'pool, T> for &'pool T {
    fn into_result(self) -> Result<&'pool T, Box<dyn Error>> {
        Ok(self)
    }
}

impl<'pool, T> Created<'pool, T> for Option<&'pool T> {
    fn into_result(self) -> Result<&'pool T, Box<dyn Error>> {
        self.ok_or_else(|| "its `init` reported failure".into())
    }
}

impl<'pool, T, E: Into<Box<dyn Error>>> Created<'pool, T> for Result<&'pool T, E> {
    fn into_result(self) -> Result<&'pool T, Box<dyn Error>> {
        self.map_err(E::into)
    }
}

/// A class that may be made without running an initialiser.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `create`, because it would skip an initialiser of the class or of a base",
    note = "to run the class's own `init`, repeat its signature on the struct, as in `#[rc(factory = fn init(&self) -> bool)]`; if it is no initialiser, rename it",
    note = "to run a base's, put its signature on `{Self}`, as in `#[rc(inherit = fn init(&self))]`; or declare one with `factory`, and call the base's from it"
)]
pub trait SkipsNoInit {}

/// The answer that [`SkipsNoInit`] needs from [`Initialisers`].
pub trait NoneDeclared {}
impl NoneDeclared for NoInitialiser {}

#[diagnostic::do_not_recommend]
impl<T: RefObject> SkipsNoInit for T where Initialisers<T>: NoneDeclared {}

/// The value that an initialiser which takes `&self` starts from.
#[diagnostic::on_unimplemented(
    message = "`{Self}` needs `Default`, which its factory starts from",
    note = "add `#[derive(Default)]`, or declare an initialiser that returns `Self`: `#[rc(factory = fn init(…) -> Self)]`"
)]
pub trait Blank: RefObject {
    /// `Self::default()`.
    fn blank() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: RefObject + Default> Blank for T {
    #[inline(always)]
    fn blank() -> Self {
        T::default()
    }
}

/// What an initialiser that takes `&self` returns.
#[diagnostic::on_unimplemented(
    message = "an initialiser that takes `&self` cannot return `{Self}`",
    note = "return nothing, `bool` or `Result<(), E>`"
)]
pub trait Outcome<T: RefObject> {
    /// What the derive names to check that the trait is implemented.
    const IMPLEMENTED: () = ();
    /// What the factory returns.
    type Created<'pool>;
    /// Autoreleases `object` on success, and releases it on failure.
    fn finish(self, object: Retained<T>, pool: &Pool) -> Self::Created<'_>;
}

impl<T: RefObject> Outcome<T> for () {
    type Created<'pool> = &'pool T;

    #[inline(always)]
    fn finish(self, object: Retained<T>, pool: &Pool) -> &T {
        object.autorelease(pool)
    }
}

impl<T: RefObject> Outcome<T> for bool {
    type Created<'pool> = Option<&'pool T>;

    #[inline]
    fn finish(self, object: Retained<T>, pool: &Pool) -> Option<&T> {
        self.then(|| object.autorelease(pool))
    }
}

impl<T: RefObject, E> Outcome<T> for Result<(), E> {
    type Created<'pool> = Result<&'pool T, E>;

    #[inline]
    fn finish(self, object: Retained<T>, pool: &Pool) -> Result<&T, E> {
        self.map(|()| object.autorelease(pool))
    }
}

/// What an initialiser without `&self` returns.
#[diagnostic::on_unimplemented(
    message = "an initialiser without `&self` cannot return `{Self}`",
    note = "return `Self`, `Option<Self>` or `Result<Self, E>`, or take `&self`"
)]
pub trait Built<T: RefObject> {
    /// What the derive names to check that the trait is implemented.
    const IMPLEMENTED: () = ();
    /// What the factory returns.
    type Created<'pool>;
    /// Places and autoreleases the value, if there is one.
    #[cfg_attr(feature = "leak-check", track_caller)]
    fn finish(self, pool: &Pool) -> Self::Created<'_>;
}

impl<T: RefObject> Built<T> for T {
    type Created<'pool> = &'pool T;

    #[inline(always)]
    fn finish(self, pool: &Pool) -> &T {
        Retained::new(self).autorelease(pool)
    }
}

impl<T: RefObject> Built<T> for Option<T> {
    type Created<'pool> = Option<&'pool T>;

    #[inline]
    fn finish(self, pool: &Pool) -> Option<&T> {
        Some(Retained::new(self?).autorelease(pool))
    }
}

impl<T: RefObject, E> Built<T> for Result<T, E> {
    type Created<'pool> = Result<&'pool T, E>;

    #[inline]
    fn finish(self, pool: &Pool) -> Result<&T, E> {
        Ok(Retained::new(self?).autorelease(pool))
    }
}

impl Object {
    /// Makes a bare object and autoreleases it into `pool`.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create(pool: &Pool) -> &Self {
        Retained::new(Self::new()).autorelease(pool)
    }
}

impl Create for Object {
    fn try_create(pool: &Pool) -> Result<&Self, Box<dyn Error>> {
        Ok(Self::create(pool))
    }
}
