//! All that generated code may use. None of it is public API.

#[cfg(feature = "ccb")]
pub use crate::ccb::{self, glue::*};
pub use crate::class::accessor::{Clear, Get, Set};
pub use crate::class::factory::{Blank, Built, Created, Outcome, SkipsNoInit};
pub use crate::class::safe_macros::{Buffer, safe_release, safe_retain};
pub use crate::class::shared::{announce, purge_shared, set_shared, shared};
pub use crate::class::signature::call_declared;
pub use crate::cycles::{Verdict, check_cycles};
pub use crate::handle::singletons::try_shared;
pub use crate::handle::{Opaque, Probe};
pub use crate::object::lineage::{Initialised, Plain};
pub use crate::object::{Edge, Interface, Shape, ShapeRef, Tracer};
pub use crate::tree::hooks::{Hooks, NoHooks, unlisted};
pub use crate::{Create, Object, Pool, RefObject, Retained, Slot, StillRetained};

/// What [`Create::try_create`] returns.
pub type CreateResult<'pool, T> = Result<&'pool T, Box<dyn std::error::Error>>;
