//! Finds a class's `NodeEvents` impl, so that leaving it out of `implements(…)` silences no hook.
//!
//! The inherent constants answer where they apply. Otherwise the compiler falls back on [`NoHooks`].

use crate::object::Interface;
use crate::{NodeEvents, RefObject};
use std::marker::PhantomData;
use std::ptr;

/// Asks about a class or a trait object, which the marker only carries.
pub struct Hooks<T: ?Sized>(PhantomData<T>);

impl<T: RefObject + NodeEvents> Hooks<T> {
    /// The class's entry for its hooks, linked in front of its base's interfaces.
    pub const ENTRY: Option<Interface> = Some(Interface::new::<T, dyn NodeEvents>(
        ptr::null::<T>(),
        &<T::Base as RefObject>::INTERFACES,
    ));
}

impl Hooks<dyn NodeEvents> {
    /// Whether a listed trait is `NodeEvents`, under whatever name.
    pub const IS_LISTED: bool = true;
}

/// The answers for any other type.
pub trait NoHooks {
    /// No entry.
    const ENTRY: Option<Interface> = None;
    /// Another trait.
    const IS_LISTED: bool = false;
}

impl<T: ?Sized> NoHooks for Hooks<T> {}

/// What comes after the traits that `T` lists.
#[must_use]
pub const fn unlisted<T: RefObject>(hooks: Option<Interface>, are_listed: bool) -> Interface {
    match hooks {
        Some(entry) if !are_listed => entry,
        _ => <T::Base as RefObject>::INTERFACES,
    }
}
