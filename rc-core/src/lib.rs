//! The object model of cocos2d-x and CrossApp, in safe Rust.
//!
//! ```
//! use rc_core::prelude::*;
//!
//! #[derive(RefObject, Default)]
//! struct Texture {
//!     base: Object,
//! }
//!
//! #[derive(RefObject, Default)]
//! struct Sprite {
//!     base: Object,
//!     texture: Slot<Texture>,
//! }
//!
//! let sprite = Retained::new(Sprite::default());
//! autoreleasepool(|pool| sprite.texture.set(Texture::create(pool))); // the slot retains it
//! let texture = sprite.texture.must().weak();
//! drop(sprite); // releases the texture too
//! assert!(!texture.is_alive());
//! ```
//!
//! Start with the [guide], which goes through each of these in turn.
//!
//! | To | See |
//! |---|---|
//! | declare a class | [`#[derive(RefObject)]`](derive@RefObject) |
//! | override its methods, or share them between classes | [`#[methods]`](macro@methods), [`#[interface]`](macro@interface) |
//! | retain, cast or inspect an object | [`Retain`], [`ObjectExt`] |
//! | hold one | [`Retained`], [`Slot`], [`Weak`], [`WeakSlot`], [`autoreleasepool`] |
//! | hold many | [`collections`] |
//! | be called back | [`Callback`], [`WeakDyn`] |
#![cfg_attr(
    feature = "scene",
    doc = "| build a [tree](guide::tree) and run it | [`Node`], [`NodeEvents`], [`Schedule`], [`scene::action`], [`scene::Director`] |"
)]
//!
//! The search box knows the C++ names, such as `addChild` and `CC_SAFE_RELEASE_NULL`.
//!
//! | Feature | Effect |
//! |---|---|
//! | `scene` (default) | the module `scene`: nodes, geometry, timers, actions, the director and touches |
//! | `ccb` (default) | the module `ccb`, which loads CocosBuilder files; it needs `scene` |
//! | `ffi` | the module `ffi`, which shares objects with C and C++ |
//! | `leak-check` | the module `leaks`, which reports what a test left alive |
//! | `system-alloc` | gives each object its own allocation, for sanitizers |

#![deny(unsafe_code)]

extern crate self as rc_core;

#[cfg(feature = "ffi")]
#[allow(unsafe_code)]
pub mod ffi;
#[allow(unsafe_code)]
mod handle;
#[allow(unsafe_code)]
mod heap;
#[allow(unsafe_code)]
mod object;
#[allow(unsafe_code)]
mod thread;

#[forbid(unsafe_code)]
mod callback;
#[cfg(feature = "ccb")]
#[forbid(unsafe_code)]
pub mod ccb;
#[forbid(unsafe_code)]
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
mod class;
pub mod collections;
#[forbid(unsafe_code)]
mod const_text;
#[cfg(feature = "leak-check")]
#[forbid(unsafe_code)]
pub mod leaks;
#[cfg(feature = "scene")]
pub mod scene;

pub use callback::{Callback, Callback2, CallbackTarget, TargetGone};
#[cfg(feature = "ccb")]
pub use ccb::Member;
pub use class::factory::Create;
pub use collections::{ListKey, RefDeque, RefList, RefMap, RefVec, WeakVec};
pub use handle::{
    Held, ObjectExt, Pool, RefCounted, Released, Retain, Retained, RetainedDyn, Slot,
    StillRetained, Weak, WeakDyn, WeakSlot, autoreleasepool, with_pool,
};
pub use object::retains::HoldsObjects;
pub use object::{Inherits, Interface, Object, RefObject};
pub use rc_derive::{HoldsObjects, RefObject, interface, methods};
#[cfg(feature = "scene")]
pub use scene::{
    Children, ChildrenIter, Descendants, Node, NodeEvents, Schedule, Timer, TreeError, Visitor,
};

// A link's first definition wins, so these replace the pages' links to other files.
#[cfg(all(doc, not(doctest)))]
#[cfg_attr(feature = "scene", doc = "[tree]: guide::tree")]
#[cfg_attr(not(feature = "scene"), doc = "[tree]: crate")]
#[cfg_attr(feature = "leak-check", doc = "[leaks]: crate::leaks")]
#[cfg_attr(not(feature = "leak-check"), doc = "[leaks]: crate")]
#[doc = "[virtual]: guide::virtual_methods"]
#[doc = include_str!("../guide.md")]
pub mod guide {
    #[doc = "[hiding]: crate::guide#methods-that-would-hide-a-bases"]
    #[doc = include_str!("../virtual-methods.md")]
    pub mod virtual_methods {}

    #[cfg(feature = "scene")]
    #[doc = "[rules of a walk]: crate::collections"]
    #[doc = "[actions]: crate::scene::action"]
    #[doc = "[director]: crate::scene::Director"]
    #[doc = include_str!("../tree.md")]
    pub mod tree {}
}

/// What most programs need: `use rc_core::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "ccb")]
    #[doc(no_inline)]
    pub use crate::ccb::{self, Member};
    #[cfg(feature = "scene")]
    #[doc(hidden)]
    pub use crate::scene::HookGuard as _;
    #[doc(no_inline)]
    pub use crate::{
        Callback, Callback2, CallbackTarget, Create, Held, HoldsObjects, Inherits, ListKey, Object,
        ObjectExt, Pool, RefDeque, RefList, RefMap, RefObject, RefVec, Released, Retain, Retained,
        RetainedDyn, Slot, TargetGone, Weak, WeakDyn, WeakSlot, WeakVec, autoreleasepool,
        cc_safe_delete, cc_safe_delete_array, cc_safe_free, cc_safe_release, cc_safe_release_null,
        cc_safe_retain, interface, methods, with_pool,
    };
    #[cfg(feature = "scene")]
    #[doc(no_inline)]
    pub use crate::{Node, NodeEvents, Schedule, Timer};
    #[doc(no_inline)]
    pub use std::cell::{Cell, RefCell};
}

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
