//! What a `#[methods]` block says.

use proc_macro2::{Group, TokenStream};
use quote::ToTokens;
use syn::{Attribute, Generics, Signature, Type, Visibility};

pub struct Block {
    pub attributes: Vec<Attribute>,
    pub generics: Generics,
    pub class: Type,
    pub methods: Vec<Method>,
    /// Constants and macro calls, which pass through.
    pub other_items: TokenStream,
}

pub struct Method {
    /// Without `#[rc]`.
    pub attributes: Vec<Attribute>,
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
    /// Marked, but with a mistake that has been reported. It is expanded as an ordinary method.
    Mistaken,
}

impl Method {
    /// Its attributes that have, or do not have, one of these names.
    pub fn attributes(&self, wanted: bool, names: &[&str]) -> TokenStream {
        let is_named = |each: &Attribute| names.iter().any(|name| each.path().is_ident(name));
        let chosen = self.attributes.iter().filter(|each| is_named(each) == wanted);
        chosen.map(ToTokens::to_token_stream).collect()
    }

    /// Its `#[cfg]` attributes, which all that is generated for it repeats.
    pub fn conditions(&self) -> TokenStream {
        self.attributes(true, &["cfg"])
    }
}
