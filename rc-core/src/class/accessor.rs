//! `#[rc(get, set, clear)]`.

use crate::{RefCounted, RefObject, Retained, Slot, WeakSlot};
use std::cell::{Cell, RefCell};

/// A field that `#[rc(get)]` can read.
#[diagnostic::on_unimplemented(
    message = "`#[rc(get)]` cannot read a field of type `{Self}`",
    note = "use `Slot<T>`, `WeakSlot<T>`, `Cell<T>` of a `Copy` type, or `RefCell<T>` of a `Clone` type"
)]
pub trait Get {
    /// What the derive names to check that the trait is implemented.
    const IMPLEMENTED: () = ();
    /// What the getter returns.
    type Value;
    /// Reads the field.
    fn get(&self) -> Self::Value;
}

/// A field that `#[rc(set)]` can write.
#[diagnostic::on_unimplemented(
    message = "`#[rc(set)]` cannot write a field of type `{Self}`",
    note = "objects are shared, so use `Slot<T>`, `WeakSlot<T>`, `Cell<T>` or `RefCell<T>`"
)]
pub trait Set {
    /// What the derive names to check that the trait is implemented.
    const IMPLEMENTED: () = ();
    /// What the setter takes.
    type Value<'a>;
    /// Writes the field.
    fn set(&self, value: Self::Value<'_>);
}

/// A field that `#[rc(clear)]` can empty.
#[diagnostic::on_unimplemented(
    message = "`#[rc(clear)]` cannot empty a field of type `{Self}`",
    note = "use `Slot<T>` or `WeakSlot<T>`, or remove `clear`"
)]
pub trait Clear {
    /// What the derive names to check that the trait is implemented.
    const IMPLEMENTED: () = ();
    /// Empties the field.
    fn clear(&self);
}

macro_rules! slot_accessors {
    ($slot:ident, $bound:ident) => {
        impl<T: $bound> Get for $slot<T> {
            type Value = Option<Retained<T>>;

            #[inline]
            fn get(&self) -> Self::Value {
                $slot::get(self)
            }
        }

        impl<T: $bound> Set for $slot<T> {
            type Value<'a> = &'a T;

            #[inline]
            #[track_caller]
            fn set(&self, value: &T) {
                $slot::set(self, value);
            }
        }

        impl<T: $bound> Clear for $slot<T> {
            #[inline]
            fn clear(&self) {
                $slot::clear(self);
            }
        }
    };
}

slot_accessors!(Slot, RefCounted);
slot_accessors!(WeakSlot, RefObject);

#[diagnostic::do_not_recommend]
impl<T: Copy> Get for Cell<T> {
    type Value = T;

    #[inline]
    fn get(&self) -> T {
        Cell::get(self)
    }
}

impl<T> Set for Cell<T> {
    type Value<'a> = T;

    #[inline]
    fn set(&self, value: T) {
        Cell::set(self, value);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Get for RefCell<T> {
    type Value = T;

    #[inline]
    fn get(&self) -> T {
        self.borrow().clone()
    }
}

impl<T> Set for RefCell<T> {
    type Value<'a> = T;

    /// The old value drops after the borrow has ended, so its destructor may use the field.
    #[inline]
    fn set(&self, value: T) {
        self.replace(value);
    }
}
