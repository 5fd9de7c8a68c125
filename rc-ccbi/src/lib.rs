//! CocosBuilder's published format, `.ccbi`.
//!
//! [`Document::read`] reads versions 2 to 5, and [`Document::write`] writes version 5.
//!
//! ```
//! use rc_ccbi::{Document, Node, Target, Value};
//!
//! let title = Node::new("CCLabelTTF")
//!     .with_member(Target::Root, "m_title")
//!     .with_property("string", Value::Text("Hello".into()));
//! let document = Document::new(Node::new("MenuLayer").with_child(title));
//! assert_eq!(Document::read(&document.write()?)?, document);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod document;
mod error;
pub mod limits;
#[doc(hidden)]
pub mod scene;
mod value;
mod wire;

pub use document::{
    CallbackKey, Document, Keyframe, Member, Node, Platform, Property, Sound, Target, Text,
    Timeline, Track,
};
pub use error::{LoadError, LoadErrorKind, ReadError, ReadErrorKind, WriteError};
pub use value::{ControlEvents, Easing, KeyValue, PositionUnit, ScaleUnit, SizeUnit, Value};
