//! Virtual methods (O7).
//!
//! A method has one *slot* in the vtable of the class that declares it and of every subclass. A
//! class's own methods take the slots after its bases'. A *version* is one class's body for a method.
//!
//! Generated code names a method by a hash of its name. An override finds its declaration twice by
//! that hash: among types, to check its signature ([`lookup`]), and among constants, to get its slot
//! ([`list`]). Both start at the base and take the nearest.
//!
//! Generated code can name only what is `pub use`d here. The other types cannot be forged.

mod block;
mod dispatch;
mod entry;
mod gather;
mod list;
pub(crate) mod lookup;
mod tracked;
mod vtable;

pub use block::OneOfEightMethodsBlocks;
pub use entry::{HandlerEntry, MethodEntry};
pub use gather::{BlockOf, NoBlock, gather_blocks};
pub use list::VirtualMethods;
pub use lookup::{NotVirtual, ResultFor, Unmarked, VirtualMethod, ask_bases};
pub use tracked::{TrackedCall, TrackedVersion};

pub(super) use vtable::MethodTable;
#[cfg(feature = "scene")]
pub(crate) use vtable::method_bit;
