//! What the user asked for.

use crate::source;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Generics, Ident, Member, Path, Signature, Type, Visibility};

pub struct Class<'a> {
    pub name: &'a Ident,
    pub visibility: &'a Visibility,
    pub generics: &'a Generics,
    /// The path to rc-core.
    pub runtime: Path,
    pub fields: Vec<Field<'a>>,
    pub factories: Vec<Factory>,
    /// Whether an attribute of the struct, which may have been a factory, was reported and left out.
    pub lost_a_factory: bool,
    pub interfaces: Vec<Path>,
    pub shared: Option<Shared>,
    /// What the `create` key renames `create` to.
    pub create: Option<Ident>,
    /// Whether this is `Node`.
    pub starts_tree: bool,
    /// Those in its ordinary `impl`s, as far as they can be seen.
    pub plain_methods: &'static [source::Method],
}

/// `#[rc(shared)]` or `#[rc(shared = weak)]`.
pub struct Shared {
    pub key: Ident,
    pub is_weak: bool,
}

pub struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub attributes: &'a [Attribute],
    /// The `base` key.
    pub base: Option<Ident>,
    pub owns: bool,
    pub accessors: Vec<Accessor>,
}

pub struct Accessor {
    pub kind: AccessorKind,
    pub name: Ident,
}

#[derive(Clone, Copy)]
pub enum AccessorKind {
    Get,
    Set,
    Clear,
}

pub struct Factory {
    pub visibility: Visibility,
    /// What follows `init` in the initialiser's name, such as `_with_x`.
    pub suffix: String,
    pub initialiser: Signature,
    /// Whether the initialiser is a base's.
    pub is_inherited: bool,
}

impl Class<'_> {
    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    /// Whether its `create` is the derive's own, which runs no initialiser.
    pub fn has_blank_create(&self) -> bool {
        self.factories.is_empty()
            && self.create.is_none()
            && !self.lost_a_factory
            && !self.starts_tree
    }

    /// `create`, or the name chosen for it, with `suffix`.
    pub fn factory_name(&self, suffix: &str) -> Ident {
        match &self.create {
            Some(chosen) => format_ident!("{}{suffix}", chosen.unraw(), span = Span::call_site()),
            None => format_ident!("create{suffix}"),
        }
    }

    /// `Name<_, _>`. A lookup on that finds an impl even if it has more bounds than the struct, which
    /// is then an error. A lookup on `Self` would pass over it in silence.
    pub fn with_inferred_arguments(&self) -> TokenStream {
        let (name, arguments) = (self.name, self.generics.params.iter().map(|_| quote!(_)));
        quote!(#name<#(#arguments),*>)
    }
}

impl Field<'_> {
    /// What messages call the field.
    pub fn name(&self) -> String {
        match &self.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        }
    }
}
