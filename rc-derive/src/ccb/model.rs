//! What the user's `#[ccb(…)]` attributes ask for.

use crate::model::Field;
use syn::{Ident, LitStr};

#[derive(Default)]
pub struct Glue<'a> {
    pub files: Vec<File>,
    /// The resource root of `files`.
    pub root: Option<LitStr>,
    pub selectors: Vec<Selector>,
    pub loaded: Option<Ident>,
    pub strict: bool,
    pub members: Vec<Members<'a>>,
    pub properties: Vec<Property<'a>>,
}

pub struct File {
    pub path: LitStr,
    /// Whether the class is the file's owner, and not its root.
    pub is_owner: bool,
}

pub struct Selector {
    pub name: LitStr,
    pub method: Ident,
}

/// The one member in a field, or the several in an array.
pub struct Members<'a> {
    pub field: &'a Field<'a>,
    pub names: Vec<LitStr>,
    pub optional: bool,
}

pub struct Property<'a> {
    pub field: &'a Field<'a>,
    pub name: LitStr,
}
