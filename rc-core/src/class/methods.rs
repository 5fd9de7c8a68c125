//! The rules of `#[methods]`, as bounds that explain themselves when they fail.
//!
//! Generated code asks its base about a name by calling a hidden method. `Deref` finds that in the
//! class that declares the name virtual, or else in `Object`, which answers [`NotVirtual`].

use crate::Object;
use crate::object::methods::{Answer, Virtual};

/// The answer for a name that no base declares virtual.
pub struct NotVirtual;

impl Answer for NotVirtual {
    type Class = Object;
    const PLACE: usize = usize::MAX;
}

/// The answer of a base whose `update` is not virtual.
pub struct Unmarked;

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
    HidesNothing([] NotVirtual) {
        message = "this would hide a base's virtual method, so calls through the base would not reach it",
        label = "a base has a virtual method of this name",
        note = "make it an `#[rc(override)]` in the class's `#[methods]` block, or give it another name"
    }

    /// Of two classes in a chain that have an `update`, the base declares it virtual.
    UpdateIsVirtual([] NotVirtual) {
        message = "this would hide a base's `update`, so the base's `schedule_update` would not reach it",
        label = "a base has an `update` that is not virtual",
        note = "`update` is virtual in cocos2d-x: mark the base's `#[rc(virtual)]`, and this one `#[rc(override)]`"
    }

    /// A call that is aimed at a base is not virtual.
    ReachesTheBase([] NotVirtual) {
        message = "this call is virtual, so it would not reach the base's version",
        label = "a virtual method",
        note = "write `super.method(…)` for the base's version, or `self.method(…)` for the object's own"
    }

    /// `super` is followed by a virtual method.
    FollowsSuper([T, const INDEX: usize, F] Virtual<T, INDEX, F>) {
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

/// What a call to an abstract method does in a destructor.
#[cold]
#[track_caller]
pub fn call_abstract(class: &str, method: &str) -> ! {
    panic!(
        "`{method}` was called on a `{class}` that is being destroyed, and is abstract there: call \
         it from the destructor of a subclass that overrides it"
    );
}
