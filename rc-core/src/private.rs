//! All that generated code may use. None of it is public API.

pub use crate::__with_no_other_traits as with_no_other_traits;
#[cfg(feature = "ccb")]
pub use crate::ccb::{self, glue::*};
pub use crate::class::accessor::{Clear, Get, Set};
pub use crate::class::factory::{Blank, Built, Created, Outcome, SkipsNoInit};
pub use crate::class::fields::{Field, NotASecondBase, NotThroughTheBase, OtherField};
pub use crate::class::hooks::*;
pub use crate::class::interfaces::{
    AsClass, AsInterface, Listed, OncePerChain, Referent, Search, listed_once,
};
pub use crate::class::methods::*;
pub use crate::class::names::{
    IfFfi, IfNode, KindByInit, NoInit, NotACppHook, NotAHook, NotOnAllClasses, NotOnHandles,
    OnlyHandlesHaveThisMethod, ReservedNames, is_function,
};
pub use crate::class::safe_macros::{Buffer, safe_release, safe_retain};
pub use crate::class::shared::{announce, shared};
pub use crate::class::signature::{NoOwnInitialiser, call_declared};
pub use crate::handle::singletons::{Ownership, purge_shared, set_shared, try_shared};
pub use crate::object::lineage::{Initialised, NoInitialiser, StartsTree};
pub use crate::object::methods::*;
pub use crate::object::retains::{Edge, HoldsObjects, Shape, ShapeRef, Tracer, Verdict};
pub use crate::object::{Hooks, Interface, Lists, TraitList};
pub use crate::{Create, Object, Pool, RefObject, Retained, Slot, StillRetained};
/// In the user's crate, `::core` may name something else.
pub use core;
#[cfg(feature = "ffi")]
pub use rc_derive::exported_runtime;

/// What [`Create::try_create`] returns.
pub type CreateResult<'pool, T> = Result<&'pool T, Box<dyn std::error::Error>>;

/// Expands to its first block with the `ccb` feature, and to its second without. The derive cannot
/// tell: one copy of it serves every build of this crate, and has the features of them all.
#[cfg(feature = "ccb")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_ccb {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "ccb"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_ccb {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($without)* };
}

pub use crate::__if_ccb as if_ccb;
