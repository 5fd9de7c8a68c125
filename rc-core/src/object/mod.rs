//! The object header, the class vtable, and an object's life from placement to teardown.
//!
//! # Invariants
//!
//! - **O1.** A header is *managed* from [`ObjectPtr::place`] until its count reaches zero. Then, and
//!   only then, its count is not zero and its class is that of the whole value on the heap. Every
//!   other header is *unmanaged*: count 0, no weak key, and a class that matches no cast.
//! - **O2.** Nothing gives out `&mut` to a value with a managed header, or moves it. So an owned
//!   value is always unmanaged.
//! - **O3.** In a managed object whose class is `T` or descends from it, the `T` starts
//!   `T::HEADER_OFFSET` bytes before the header.
//! - **O4.** An [`ObjectPtr`] has the provenance of the whole allocation, never that of a reference.
//! - **O5.** A key that is in the weak table leads to a managed header. No key is issued twice.
//! - **O6.** Headers, and all that refers to them, stay on the thread that made them.
//! - **O7.** A virtual method has one slot, in the class that declares it and in every subclass.
//!   Each version there has the declared signature, and takes as `&self` a class of that chain.
//!
//! The global allocator is assumed not to call into this crate.

#[cfg(feature = "ffi")]
pub(crate) mod c_api;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
mod class;
mod header;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
mod interface;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
pub(crate) mod lineage;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
pub(crate) mod methods;
pub(crate) mod observers;
pub(crate) mod pool;
mod ptr;
mod ref_object;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
pub(crate) mod retains;
pub(crate) mod teardown;
pub(crate) mod weak_table;

pub use class::Class;
#[cfg(feature = "scene")]
pub(crate) use header::ExactClass;
pub use header::Object;
#[cfg(feature = "scene")]
pub use interface::hooks::Hooks;
pub use interface::{Entries, Interface, TraitList};
pub use lineage::{Implements, Inherits, Lists};
pub use ref_object::RefObject;

pub(crate) use interface::Implementation;
pub(crate) use ptr::ObjectPtr;
pub(crate) use weak_table::WeakKey;
