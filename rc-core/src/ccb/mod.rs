//! Loads CocosBuilder's `.ccbi` files and binds them to classes. Needs the `ccb` feature, which is
//! on by default.
//!
//! ```no_run
//! use rc_core::prelude::*;
//!
//! #[derive(RefObject, Default)]
//! #[ccb(selector("onEnterGame:" = enter_game))]
//! struct Login {
//!     base: ccb::Layer,
//!     #[ccb(member = "m_title")]
//!     title: Member<ccb::LabelTtf>,
//! }
//!
//! impl Login {
//!     fn enter_game(&self) {
//!         self.title.get().set_string("Connecting");
//!     }
//! }
//!
//! let mut reader = ccb::Reader::new("assets");
//! reader.register::<Login>("LoginLayer");
//! let login = autoreleasepool(|pool| reader.load(pool, "ui/Login.ccbi").map(Login::retain))?;
//! # Ok::<(), ccb::Error>(())
//! ```
//!
//! | On the struct | Effect |
//! |---|---|
//! | `#[ccb(file = "assets/Login.ccbi")]` | checks the class against this file's root when it compiles; repeatable |
//! | `#[ccb(owner_of = "assets/Hud.ccbi")]` | the same, for the names that the file aims at its owner; a member need be in only one of the files |
//! | `#[ccb(root = "assets")]` | the folder that those files' sub-files are relative to; by default, the nearest that has them all |
//! | `#[ccb(selector("onPlay:" = play))]` | a handler: `fn(&self)`, `fn(&self, &Sender)` or `fn(&self, &Sender, ControlEvents)` |
//! | `#[ccb(loaded = on_loaded)]` | runs after binding: `fn(&self)` or `fn(&self, &Reader)` |
//! | `#[ccb(strict)]` | a name in the file that the class does not take is an error |
//!
//! | On a field | Effect |
//! |---|---|
//! | none, on a [`Member`] | binds the member that has the field's name |
//! | `#[ccb(member = "m_menu")]` | binds a [`Member`], a [`WeakSlot`](crate::WeakSlot) or a `Cell` of a [`WeakDyn`](crate::WeakDyn); the name may be left out |
//! | `#[ccb(members("star1", "star2"))]` | binds an array of them |
//! | `#[ccb(optional)]` | the file need not have the member |
//! | `#[ccb(property = "speed")]` | sets a `Cell` or `RefCell` of a [`FromValue`] type from a custom property, or a plug-in's own; the name may be left out |
//!
//! Paths in attributes are relative to the crate's `Cargo.toml`.

mod action;
mod animation;
mod error;
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
pub(crate) mod glue;
mod host;
mod layout;
mod load;
mod member;
mod member_type;
mod reader;
mod source;
mod stock;
mod value;

pub use action::Action;
pub use animation::{AnimationManager, UnknownTimeline};
pub use error::{Error, Ignored, NameKind, Problem, ProblemKind};
pub use host::Host;
pub use member::Member;
pub use member_type::MemberType;
pub use rc_ccbi::{
    ControlEvents, Easing, KeyValue, Keyframe, PositionUnit, Property, ScaleUnit, SizeUnit, Sound,
    Timeline, Track, Value,
};
pub use reader::Reader;
pub use source::Source;
pub use stock::*;
pub use value::FromValue;

/// Reading and writing one file as data.
///
/// ```
/// use rc_core::ccb::format::{Document, Node, Target};
///
/// let title = Node::new("CCLabelTTF").with_member(Target::Root, "m_title");
/// let document = Document::new(Node::new("MenuLayer").with_child(title));
/// assert_eq!(Document::read(&document.write()?)?, document);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod format {
    pub use rc_ccbi::{
        CallbackKey, ControlEvents, Document, Easing, KeyValue, Keyframe, LoadError, LoadErrorKind,
        Member, Node, Platform, PositionUnit, Property, ReadError, ReadErrorKind, ScaleUnit,
        SizeUnit, Sound, Target, Text, Timeline, Track, Value, WriteError, limits,
    };
}
