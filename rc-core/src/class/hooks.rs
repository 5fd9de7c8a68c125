//! Finds a class's hooks, which are written away from its struct.
//!
//! The derive names a constant of `Parts::<Class>`. The inherent one answers if the class has
//! hooks. Otherwise the compiler falls back on [`NoParts`].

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
pub struct Parts<T>(PhantomData<T>);

impl<T: Hooked> Parts<T> {
    /// The hooks of `T` and its bases.
    pub const __RC_HOOKS: Hooks<T> = T::OWN;
}

/// The answer for a class that has none.
pub trait NoParts<T: RefObject> {
    /// The hooks of its bases.
    const __RC_HOOKS: Hooks<T> = Hooks::INHERITED;
}

impl<T: RefObject> NoParts<T> for Parts<T> {}
