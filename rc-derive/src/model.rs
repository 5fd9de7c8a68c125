//! What the user asked for.

use proc_macro2::TokenStream;
use quote::quote;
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
    pub interfaces: Vec<Path>,
    /// The `shared` key.
    pub shared: Option<Ident>,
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
    /// `create` or `create_with_x`.
    pub name: Ident,
    pub initialiser: Signature,
}

impl Class<'_> {
    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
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
