//! Makes it an error for a class to have a method that one of this crate's would hide.
//!
//! The names, and how they are checked, are in rc-derive's `reserved` module.

use super::methods::rules;
use crate::RefObject;
use crate::object::lineage::Kind;

/// What a reserved name is on a class that has no such method.
pub struct Free;

rc_derive::__fallbacks_for_reserved_names!();

impl<T> ReservedNames for T {}
impl<T> OnlyHandlesHaveThisMethod for T {}

rules! {
    /// A class has no method with the name of a handle's.
    NotOnHandles([] Free) {
        message = "handles have a method of this name, so a call through one would not reach `{Self}`",
        label = "this class has such a method",
        note = "give the method another name; for an accessor, write `get = other_name`"
    }

    /// A base has no method with the name of one that all classes have.
    NotOnAllClasses([] Free) {
        message = "rc-core gives this subclass a method of this name, so a call on it would not reach `{Self}`",
        label = "this base has such a method",
        note = "give the base's method another name; for an accessor, write `get = other_name`"
    }

    /// A node has no method of its own with the name of a hook.
    NotAHook([] Free) {
        message = "the tree would never call `{Self}`, because it is not in an `impl NodeEvents`",
        label = "this class has a method with the name of a hook",
        note = "move it to `impl NodeEvents for` the class, or give it another name if it is no hook"
    }
}

/// `T` if it is a node class, and otherwise a type with no methods.
pub type IfNode<T> = <<T as RefObject>::Kind as Kind>::IfNode<T, T>;

/// `T` if handles have the methods of the `ffi` module, and otherwise a type with no methods.
pub type IfFfi<T> = <T as Ffi>::IfOn;

/// Lets [`IfFfi`] leave its parameter unused.
pub trait Ffi {
    /// See [`IfFfi`].
    type IfOn;
}

impl<T> Ffi for T {
    #[cfg(feature = "ffi")]
    type IfOn = T;
    #[cfg(not(feature = "ffi"))]
    type IfOn = ();
}

/// Compiles `$checks` where [`ReservedNames`] is the only trait in scope that has a reserved name.
///
/// A module cannot name a class that is declared inside a function, so an impl carries it in.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_no_other_traits {
    ($class:ty, $($checks:tt)*) => {
        impl __names::Carries for __names::Carrier {
            type Class = $class;
        }

        #[no_implicit_prelude]
        mod __names {
            use $crate::__private::{IfFfi, IfNode, RefObject, ReservedNames as _};
            use $crate::__private::{NotAHook, NotOnAllClasses, NotOnHandles};

            pub(super) struct Carrier;
            pub(super) trait Carries {
                type Class;
            }

            type Class = <Carrier as Carries>::Class;
            type Base = <Class as RefObject>::Base;
            type ClassIfFfi = IfFfi<Class>;
            type ClassIfNode = IfNode<Class>;
            type BaseIfNode = IfNode<Base>;

            const _: fn() = || {
                let _ = Carrier;
                $($checks)*
            };
        }
    };
}
