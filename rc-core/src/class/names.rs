//! Makes it an error for a class to have a method that one of this crate's would hide.
//!
//! The names, and how they are checked, are in rc-derive's `reserved` module.

use crate::object::lineage::{Initialised, NoInitialiser};
use crate::object::methods::lookup::{Found, NotVirtual};

/// What a reserved name is on a class that has no such method.
pub struct Free;

/// What a search of the bases gives for a name that none of them has as a virtual method.
pub type NotFound<T> = Found<T, NotVirtual>;

rc_derive::__fallbacks_for_reserved_names!();

// Nothing implements `OnlyHandlesHaveThisMethod`, or the compiler would suggest importing it to mend a
// call to `release`. The method that holds its checks assumes it in a bound, and is never called.
impl<T> ReservedNames for T {}

/// A class has no method with the name of a handle's.
#[diagnostic::on_unimplemented(
    message = "handles have a method of this name, so a call through one would not reach `{Self}`",
    label = "this class has such a method",
    note = "give the method another name; for an accessor, write `get = other_name`"
)]
pub trait NotOnHandles {}

#[diagnostic::do_not_recommend]
impl NotOnHandles for Free {}

/// A base has no method with the name of one that all classes have.
#[diagnostic::on_unimplemented(
    message = "rc-core gives this subclass a method of this name, so a call on it would not reach `{Self}`",
    label = "this base has such a method",
    note = "give the base's method another name; for an accessor, write `get = other_name`"
)]
pub trait NotOnAllClasses {}

#[diagnostic::do_not_recommend]
impl NotOnAllClasses for Free {}

/// A node has no method of its own with the name of a hook.
#[cfg(feature = "scene")]
#[diagnostic::on_unimplemented(
    message = "the tree would never call `{Self}`, because it is not in an `impl NodeEvents`",
    label = "this class has a method with the name of a hook",
    note = "move it to `impl NodeEvents for` the class, or give it another name if it is no hook"
)]
pub trait NotAHook {}

#[cfg(feature = "scene")]
#[diagnostic::do_not_recommend]
impl NotAHook for Free {}

/// A node has no method of its own with the name that a hook has in cocos2d-x.
#[cfg(feature = "scene")]
#[diagnostic::on_unimplemented(
    message = "the tree would never call `{Self}`, because that hook has another name here",
    label = "this class has a method with the name of a cocos2d-x hook",
    note = "move it to `impl NodeEvents for` the class: `onEnterTransitionDidFinish` is `on_ready`, and `onExitTransitionDidStart` is `on_leaving`"
)]
pub trait NotACppHook {}

#[cfg(feature = "scene")]
#[diagnostic::do_not_recommend]
impl NotACppHook for Free {}

/// What `Class::init` is on a class that has no such method.
#[allow(non_upper_case_globals)]
pub trait NoInit {
    /// Stands in for the method.
    const init: u8 = 0;
}

impl<T> NoInit for T {}

/// Tells a function, which has no size, from [`NoInit::init`].
pub const fn is_function<T>(_: &T) -> bool {
    size_of::<T>() == 0
}

/// The kind of a class that declares no factory, by whether it has an `init` all the same.
pub type KindByInit<const HAS_INIT: bool> = <() as ByInit<HAS_INIT>>::Kind;

/// Chooses the type for [`KindByInit`].
pub trait ByInit<const HAS_INIT: bool> {
    /// See [`KindByInit`].
    type Kind;
}

impl ByInit<true> for () {
    type Kind = Initialised;
}

impl ByInit<false> for () {
    type Kind = NoInitialiser;
}

/// Compiles `$checks` where [`ReservedNames`] is the only trait in scope that has a reserved name.
/// `$has_init` names a constant that says whether the class has a function called `init`.
///
/// A module cannot name a class that is declared inside a function, so an impl carries it in. The
/// function is never called, which is why the names start with `_`. It assumes that the base is a
/// class, so that one which is not gives no second error.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_no_other_traits {
    ($class:ty, [$($has_init:ident)?], { $($checks:tt)* }) => {
        impl __names::_Carries for __names::_Carrier {
            type _Class = $class;
        }

        #[no_implicit_prelude]
        mod __names {
            use $crate::__private::{self as __rc, ReservedNames as _};

            pub(super) struct _Carrier;
            pub(super) trait _Carries {
                type _Class;
            }

            type _Class = <_Carrier as _Carries>::_Class;
            type _Base = <_Class as __rc::RefObject>::Base;

            $(pub(super) const $has_init: bool = {
                use __rc::NoInit as _;
                __rc::is_function(&_Class::init)
            };)?

            fn _checks()
            where
                for<'any> _Base: __rc::RefObject,
            {
                $($checks)*
            }
        }
    };
}
