//! The types that own, lend and observe counts.
//!
//! # Invariants
//!
//! - **G1.** A [`Retained`] owns one count, and its pointer is valid for the whole allocation.
//! - **G2.** A pool gives up the counts in its list only once no `&Pool` to it is left.
//! - **G3.** Each pool in the thread's stack is open. Pools close innermost first.
//! - **G4.** The key in a `Weak<T>` was made from a `T`.

#[cfg(feature = "leak-check")]
pub(crate) mod allocation_log;
mod counted;
mod dynamic;
mod ext;
mod held;
mod retained;
#[cfg(feature = "scene")]
pub(crate) mod shared;
pub(crate) mod singletons;
mod slot;
mod weak;
mod weak_slot;

pub use crate::object::pool::{Pool, autoreleasepool, with_pool};
pub use counted::RefCounted;
pub use dynamic::{RetainedDyn, WeakDyn};
pub use ext::{ObjectExt, Retain};
pub use held::{Held, Released};
pub use retained::Retained;
pub use slot::{Slot, StillRetained};
pub use weak::Weak;
pub use weak_slot::WeakSlot;

/// Without the leak check, nobody asks which line made an object.
#[cfg(not(feature = "leak-check"))]
pub(crate) mod allocation_log {
    #[inline]
    pub(crate) fn credit(_: &crate::Object, _: &'static std::panic::Location<'static>) {}
}
