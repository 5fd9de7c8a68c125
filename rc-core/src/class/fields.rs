//! A field whose type is a class is a base. Any other such value would never become an object.

use super::methods::rules;
use crate::RefObject;
use std::marker::PhantomData;

/// Asks about a field of the type `F`, which the marker only carries. The inherent items answer if
/// that is a class. Otherwise the compiler falls back on [`OtherField`].
pub struct Field<F: ?Sized>(PhantomData<F>);

/// The answer for a class.
pub struct IsClass;
/// The answer for any other type.
pub struct IsOther;

impl<F: ?Sized> Field<F> {
    /// Asks about `field`.
    pub const fn of(_field: &F) -> Self {
        Self(PhantomData)
    }
}

impl<F: RefObject> Field<F> {
    /// The answer.
    pub const __RC_KIND: IsClass = IsClass;

    /// The answer, where the type is inferred.
    pub fn __rc_kind(self) -> IsClass {
        IsClass
    }
}

/// The answers for a field that is not a class.
pub trait OtherField: Sized {
    /// The answer.
    const __RC_KIND: IsOther = IsOther;

    /// The answer, where the type is inferred.
    fn __rc_kind(self) -> IsOther {
        IsOther
    }
}

impl<F: ?Sized> OtherField for Field<F> {}

rules! {
    /// A field that is not the base is not a class.
    NotASecondBase([] IsOther) {
        message = "a class has one base, and another field of a class's type would never be an object: casts of it would fail, and `retain` would panic",
        label = "a class, held by value",
        note = "for an object that this one owns, use `Retained<T>` or `Slot<T>`; for a second base, make its methods an `#[interface]` and its data a struct without `RefObject`"
    }

    /// A call to an overridden method is not aimed at the base's field.
    NotThroughTheBase([] IsOther) {
        message = "this call is virtual, so it would not reach the base's version",
        label = "a virtual method",
        note = "write `super.method(…)` for the base's version, or `self.method(…)` for the object's own"
    }
}
