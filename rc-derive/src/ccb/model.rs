//! What the user's `#[ccb(…)]` attributes ask for.

use crate::errors::Errors;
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
    /// Whether any attribute or field is certainly for CocosBuilder.
    pub is_certain: bool,
    pub doubts: Vec<Doubt<'a>>,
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
    /// False for a field whose type may be an alias of `Member`. Only the compiler can tell.
    pub is_certain: bool,
}

/// An error, if the field turns out to be a member.
pub struct Doubt<'a> {
    pub field: &'a Field<'a>,
    pub message: String,
}

impl<'a> Members<'a> {
    /// Reports a mistake in `name`, or leaves that to the compiler if this may be no member.
    pub fn refuse(
        &self,
        name: &LitStr,
        message: String,
        doubts: &mut Vec<Doubt<'a>>,
        errors: &mut Errors,
    ) {
        if self.is_certain {
            errors.at(name, message);
        } else {
            doubts.push(Doubt { field: self.field, message });
        }
    }
}

pub struct Property<'a> {
    pub field: &'a Field<'a>,
    pub name: LitStr,
}
