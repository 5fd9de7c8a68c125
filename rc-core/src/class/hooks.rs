//! Finds a class's hooks, so that leaving them out of `implements(…)` silences none.
//!
//! The derive names `HooksOf::<Class>::__RC_HOOKS`. The inherent constant answers if the class is
//! [`Hooked`]. Otherwise the compiler falls back on [`NoHooks`].

use crate::RefObject;
use crate::object::Hooks;
use std::marker::PhantomData;

/// A class that has hooks of its own. The tree implements this, and no other crate can name it.
#[diagnostic::on_unimplemented(
    message = "the `NodeEvents` impl of `{Self}` has more bounds than the struct, so its hooks would not fire",
    note = "put the same bounds on the struct, or remove them from the impl"
)]
pub trait Hooked: RefObject {
    /// The class's hooks, in front of its bases'.
    const OWN: Hooks<Self>;
}

/// Asks about the class `T`, which the marker only carries.
pub struct HooksOf<T>(PhantomData<T>);

impl<T: Hooked> HooksOf<T> {
    /// The hooks of `T` and its bases.
    pub const __RC_HOOKS: Hooks<T> = T::OWN;
}

/// The answer for any other class.
pub trait NoHooks<T: RefObject> {
    /// The hooks of its bases.
    const __RC_HOOKS: Hooks<T> = Hooks::INHERITED;
}

impl<T: RefObject> NoHooks<T> for HooksOf<T> {}
