//! What a `#[methods]` block says.

use super::attributes::{self, Attributes};
use proc_macro2::{Group, TokenStream};
use syn::{Generics, Ident, Path, Signature, Type, Visibility};

/// The arguments of the attribute.
pub struct Options {
    /// The path to rc-core.
    pub runtime: Path,
    pub is_callable_unplaced: bool,
    /// For rc-core's stock classes: callers may pass any `AsRef<str>` for a virtual method's `&str`.
    pub takes_any_text: bool,
}

pub struct Block {
    pub attributes: Attributes,
    pub generics: Generics,
    pub class: Type,
    pub methods: Vec<Method>,
    /// Constants and macro calls, which pass through.
    pub other_items: TokenStream,
    /// The names of the methods that those calls may write, each with its call's `#[cfg]`s.
    pub written_by_macros: Vec<(TokenStream, Ident)>,
}

impl Block {
    /// The last word of the class's path.
    pub fn class_name(&self) -> Option<&Ident> {
        match ungrouped(&self.class) {
            Type::Path(ty) => ty.path.segments.last().map(|last| &last.ident),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Method {
    /// Without `#[rc]`.
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub signature: Signature,
    /// `None` if it is abstract.
    pub body: Option<Group>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    Virtual,
    Override,
    /// It has a mistake that has been reported. Subclasses may treat it as virtual or as ordinary.
    Mistaken,
}

impl Method {
    pub fn name(&self) -> &Ident {
        &self.signature.ident
    }

    pub fn is_in_vtable(&self) -> bool {
        matches!(self.role, Role::Virtual | Role::Override)
    }

    /// Its `#[cfg]` attributes, which all that is generated for it repeats.
    pub fn conditions(&self) -> TokenStream {
        self.attributes.named(attributes::CONDITIONS)
    }

    pub fn is_tracked(&self) -> bool {
        self.attributes.has("track_caller")
    }
}

/// A type without the invisible brackets that a `macro_rules!` puts around it.
pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        _ => ty,
    }
}
