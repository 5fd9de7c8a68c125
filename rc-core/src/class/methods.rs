//! The rules of `#[methods]`, as bounds that explain themselves when they fail.
//!
//! Generated code asks its bases about a name, and passes what it has [`Found`] to a rule.

use crate::object::methods::lookup::{Found, NotVirtual, Overridable};

/// Declares traits whose `check` compiles only if its argument has the given type.
macro_rules! rules {
    ($(
        $(#[$doc:meta])*
        $rule:ident([$($generics:tt)*] $answer:ty) { $($diagnostic:tt)* }
    )*) => {$(
        $(#[$doc])*
        #[diagnostic::on_unimplemented($($diagnostic)*)]
        pub trait $rule: Sized {
            /// Does nothing.
            fn check(self) {}
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $rule for $answer {}
    )*};
}
pub(super) use rules;

rules! {
    /// A method that is not an override has the name of no base's virtual method.
    HidesNothing([T] Found<T, NotVirtual>) {
        message = "this would hide a base's virtual method, so calls through the base would not reach it",
        label = "a base has a virtual method of this name",
        note = "make it an `#[rc(override)]` in a `#[methods]` block, or give it another name"
    }

    /// The same, for a method that a macro call in a block writes.
    MacroHidesNothing([T] Found<T, NotVirtual>) {
        message = "this macro writes a method that would hide a base's virtual method, so calls through the base would not reach it",
        label = "a base has a virtual method of the same name",
        note = "`#[methods]` cannot see what a macro inside it writes: have the macro write a whole `#[methods] impl` block, with `#[rc(override)]` on the method"
    }

    /// Of two classes in a chain that have an `update`, the base declares it virtual.
    UpdateIsVirtual([T] Found<T, NotVirtual>) {
        message = "this would hide a base's `update`, so the base's `schedule_update` would not reach it",
        label = "a base has an `update` that is not virtual",
        note = "`update` is virtual in cocos2d-x: mark the base's `#[rc(virtual)]`, and this one `#[rc(override)]`"
    }

    /// A call that is aimed at a base is not virtual.
    ReachesTheBase([T] Found<T, NotVirtual>) {
        message = "this call is virtual, so it would not reach the base's version",
        label = "a virtual method",
        note = "write `super.method(…)` for the base's version, or `self.method(…)` for the object's own"
    }

    /// `super` is followed by a virtual method.
    FollowsSuper([A: Overridable] A) {
        message = "`super` is for virtual methods, and no base has a virtual method of this name",
        label = "not virtual in any base",
        note = "call a base's other methods through its field: `self.base.method(…)`"
    }
}

/// Implemented for nothing. The missing body of an abstract method requires it.
#[diagnostic::on_unimplemented(
    message = "this method is abstract in `{Self}`, so `super` has no version to call",
    label = "abstract",
    note = "remove this call, or give the base's method a body"
)]
pub trait HasBody {}
