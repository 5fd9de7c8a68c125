//! Generated code repeats the user's names and types, so it needs the lint levels that they were given.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, GenericParam, Generics, Meta, Path, Token};

/// The attributes for what is derived for `input`.
pub fn for_derive(input: &DeriveInput) -> TokenStream {
    let inner: Vec<&Attribute> = match &input.data {
        Data::Struct(data) => data.fields.iter().flat_map(|field| &field.attrs).collect(),
        Data::Enum(data) => Vec::from_iter(data.variants.iter().flat_map(|variant| {
            variant.attrs.iter().chain(variant.fields.iter().flat_map(|field| &field.attrs))
        })),
        Data::Union(_) => Vec::new(),
    };
    for_item(&input.attrs, inner.into_iter().chain(of_parameters(&input.generics)))
}

/// The attributes for what is generated beside an item that has `own`, and has `inner` on its parts.
///
/// The item itself still gets each warning, and fulfils each `expect`. So what only one part allows can be
/// allowed throughout.
pub fn for_item<'a>(own: &[Attribute], inner: impl Iterator<Item = &'a Attribute>) -> TokenStream {
    let own = own.iter().map(|attribute| level(attribute, quote!(warn), Some(quote!(deny))));
    let inner = inner.map(|attribute| level(attribute, quote!(allow), None));
    own.chain(inner).flatten().collect()
}

pub fn of_parameters(generics: &Generics) -> impl Iterator<Item = &Attribute> {
    generics.params.iter().flat_map(|parameter| match parameter {
        GenericParam::Lifetime(it) => &it.attrs,
        GenericParam::Type(it) => &it.attrs,
        GenericParam::Const(it) => &it.attrs,
    })
}

/// `generics` as an `impl` repeats them. An `expect` there would be a second one.
pub fn without_attributes(generics: &Generics) -> Generics {
    let mut generics = generics.clone();
    for parameter in &mut generics.params {
        match parameter {
            GenericParam::Lifetime(it) => it.attrs.clear(),
            GenericParam::Type(it) => it.attrs.clear(),
            GenericParam::Const(it) => it.attrs.clear(),
        }
    }
    generics
}

/// What `attribute` becomes. `warn` and `deny` are the levels to use in place of those.
fn level(
    attribute: &Attribute,
    warn: TokenStream,
    deny: Option<TokenStream>,
) -> Option<TokenStream> {
    let level = match attribute.path().get_ident()?.to_string().as_str() {
        "deprecated" => return Some(quote!(#[allow(deprecated)])),
        "allow" | "expect" => quote!(allow),
        "warn" => warn,
        "deny" | "forbid" => deny?,
        _ => return None,
    };
    let lints = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    // Generated code is never reported as dead. To allow that would make all that it names count as used.
    let is_needed = |lint: &&Path| !lint.is_ident("dead_code") && !lint.is_ident("unused");
    let lints = lints.iter().filter_map(|it| it.require_path_only().ok()).filter(is_needed);
    Some(quote!(#(#[#level(#lints)])*))
}
