//! All that generated code may use. None of it is public API.

pub use crate::__with_no_other_traits as with_no_other_traits;
#[cfg(feature = "ccb")]
pub use crate::ccb::{self, glue::*};
pub use crate::class::accessor::{Clear, Get, Set};
pub use crate::class::factory::{Blank, Built, Created, Outcome, SkipsNoInit};
pub use crate::class::fields::{Field, IsOther, NotASecondBase, NotThroughTheBase, OtherField};
#[cfg(feature = "scene")]
pub use crate::class::hooks::{NoParts, Parts};
pub use crate::class::interfaces::{
    AsClass, AsInterface, Listed, OncePerChain, Referent, Search, listed_once,
};
pub use crate::class::methods::*;
pub use crate::class::names::*;
pub use crate::class::safe_macros::{Buffer, safe_release, safe_retain};
pub use crate::class::shared::{announce, shared};
pub use crate::class::signature::{NoOwnInitialiser, call_declared};
pub use crate::handle::singletons::{Ownership, purge_shared, set_shared, try_shared};
#[cfg(feature = "scene")]
pub use crate::object::Hooks;
#[cfg(feature = "scene")]
pub use crate::object::lineage::{IfNode, StartsTree};
pub use crate::object::lineage::{Initialised, NoInitialiser};
pub use crate::object::methods::*;
pub use crate::object::retains::{Edge, HoldsObjects, Shape, ShapeRef, Tracer, Verdict};
pub use crate::object::{Interface, Lists, TraitList};
pub use crate::{Create, Object, Pool, RefObject, Retained, Slot, StillRetained};
/// In the user's crate, `::core` may name something else.
pub use core;
#[cfg(feature = "ffi")]
pub use rc_derive::exported_runtime;

/// What [`Create::try_create`] returns.
pub type CreateResult<'pool, T> = Result<&'pool T, Box<dyn std::error::Error>>;

/// Defines a macro that expands to its first block with a feature, and to its second without. The
/// derive cannot tell: one copy of it serves every build of this crate, and has the features of them all.
macro_rules! if_feature {
    ($_:tt $($feature:literal: $exported:ident as $name:ident,)*) => {$(
        #[cfg(feature = $feature)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $exported {
            ({ $_($with:tt)* } else { $_($without:tt)* }) => { $_($with)* };
        }

        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $exported {
            ({ $_($with:tt)* } else { $_($without:tt)* }) => { $_($without)* };
        }

        pub use $exported as $name;
    )*};
}

// The `$` is passed in, because a macro cannot write one of its own.
if_feature! {$
    "ccb": __if_ccb as if_ccb,
    "ffi": __if_ffi as if_ffi,
    "scene": __if_scene as if_scene,
}
