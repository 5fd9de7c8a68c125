//! Finds the parts of a class that are written away from its struct: its hooks and its methods.
//!
//! The derive names a constant of `Parts::<Class>`. The inherent one answers if the class has that
//! part. Otherwise the compiler falls back on [`NoParts`].

use crate::RefObject;
use crate::object::Hooks;
use crate::object::methods::{Methods, OneMethodsBlock};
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

/// A class that has a `#[methods]` block. It differs from [`OneMethodsBlock`] only in its message.
#[diagnostic::on_unimplemented(
    message = "the `#[methods]` block of `{Self}` has more bounds than the struct, so its methods would not be virtual",
    note = "put the same bounds on the struct, or move the methods that need them to another `impl`"
)]
pub trait HasMethods: OneMethodsBlock {}

#[diagnostic::do_not_recommend]
impl<T: OneMethodsBlock> HasMethods for T {}

/// Asks about the class `T`, which the marker only carries.
pub struct Parts<T>(PhantomData<T>);

impl<T: Hooked> Parts<T> {
    /// The hooks of `T` and its bases.
    pub const __RC_HOOKS: Hooks<T> = T::OWN;
}

impl<T: HasMethods> Parts<T> {
    /// The virtual methods of `T` and its bases.
    pub const __RC_METHODS: Methods<T> = T::OWN;
}

/// The answers for a class that lacks the part.
pub trait NoParts<T: RefObject> {
    /// The hooks of its bases.
    const __RC_HOOKS: Hooks<T> = Hooks::INHERITED;
    /// The virtual methods of its bases.
    const __RC_METHODS: Methods<T> = Methods::INHERITED;
}

impl<T: RefObject> NoParts<T> for Parts<T> {}
