//! Settles the `cfg`s inside a trait, which the compiler leaves to an attribute macro.
//!
//! A trait object names each parameter and associated type, and there is no room for a `cfg` there. So the
//! trait is written out twice, as it is with the first condition and as it is without. The compiler keeps
//! one, and calls the macro on it again.

use crate::reserved;
use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, GenericParam, ItemTrait, Meta, TraitItem, parse_quote};

/// `None` if no condition matters. `again` is the attribute that calls the macro.
pub fn split(item: &ItemTrait, again: &TokenStream) -> Option<TokenStream> {
    let (predicate, with) = settle_first(item, true)?;
    let (_, without) = settle_first(item, false)?;
    Some(quote!(#[cfg(all(#predicate))] #again #with #[cfg(not(all(#predicate)))] #again #without))
}

/// The first predicate that matters, and the trait as it is if that `holds`, or does not.
fn settle_first(item: &ItemTrait, holds: bool) -> Option<(TokenStream, ItemTrait)> {
    let (mut item, mut first) = (item.clone(), None);
    let mut remains =
        |attributes: &mut Vec<Attribute>| first.is_some() || settle(attributes, holds, &mut first);
    let parameters = std::mem::take(&mut item.generics.params).into_iter();
    item.generics.params = Punctuated::from_iter(parameters.filter_map(|mut parameter| {
        let attributes = match &mut parameter {
            GenericParam::Lifetime(it) => &mut it.attrs,
            GenericParam::Type(it) => &mut it.attrs,
            GenericParam::Const(it) => &mut it.attrs,
        };
        remains(attributes).then_some(parameter)
    }));
    item.items.retain_mut(|part| match part {
        TraitItem::Type(ty) => remains(&mut ty.attrs),
        TraitItem::Fn(method) if reserved::is_on_handles(&method.sig.ident) => {
            remains(&mut method.attrs)
        }
        _ => true,
    });
    Some((first?, item))
}

/// Settles the first `cfg` or `cfg_attr` in `attributes`, if any, and puts its predicate in `found`. Says
/// whether what they are on remains.
fn settle(attributes: &mut Vec<Attribute>, holds: bool, found: &mut Option<TokenStream>) -> bool {
    let is_condition = |it: &Attribute| it.path().is_ident("cfg") || it.path().is_ident("cfg_attr");
    let Some(at) = attributes.iter().position(is_condition) else { return true };
    let Meta::List(list) = attributes[at].meta.clone() else { return true };
    let tokens = Vec::from_iter(list.tokens);
    let is_comma =
        |it: &_| matches!(it, proc_macro2::TokenTree::Punct(mark) if mark.as_char() == ',');
    let mut parts = tokens.split(is_comma).map(|part| TokenStream::from_iter(part.iter().cloned()));
    *found = parts.next();
    let inner = parts.filter_map(|part| syn::parse2::<Meta>(part).ok()).filter(|_| holds);
    attributes.splice(at..=at, inner.map(|meta| parse_quote!(#[#meta])));
    holds || list.path.is_ident("cfg_attr")
}
