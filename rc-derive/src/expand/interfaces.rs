//! `#[rc(implements(…))]`.

use super::{Extension, Head, blame, local};
use crate::model::Class;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

/// For the `RefObject` impl: the class's own entries, linked in front of its base's.
pub fn list(class: &Class<'_>, extension: Option<&Extension>) -> TokenStream {
    if class.interfaces.is_empty() && extension.is_none() {
        return TokenStream::new();
    }
    let own = quote!(<Self as __rc::RefObject>);
    let entry = |method: TokenStream, path: &Path, next: &TokenStream| {
        let null = quote_spanned!(blame(path)=> <Self as __rc::RefObject>::NULL);
        let object = object(path);
        quote!(#own::ENTRIES.#method::<#object>(#null, &const { #next }))
    };
    let mut list = quote!(<#own::Base as __rc::RefObject>::TRAITS);
    if let Some(Extension { interface, is_listed, .. }) = extension {
        let listed = entry(quote!(internal), interface, &list);
        list = quote!(__rc::if_ccb!({ if #is_listed { #listed } else { #list } } else { #list }));
    }
    for path in class.interfaces.iter().rev() {
        list = entry(quote!(interface), path, &list);
    }
    quote!(const TRAITS: __rc::TraitList = #list;)
}

/// The impls that let the class implement what it lists.
pub fn listings(class: &Class<'_>) -> TokenStream {
    let each = class.interfaces.iter().map(|path| {
        let object = object(path);
        // An impl of the trait must prove these, so they ask for `'static` only where they need it.
        let has_arguments = path.segments.iter().any(|segment| !segment.arguments.is_none());
        let head = if has_arguments { Head::of(class) } else { Head::as_written(class) };
        let lists = head.implement(quote!(__rc::Lists<#object>));
        let listed = head.implement(quote!(__rc::Listed<<#object as __rc::Interface>::Mark>));
        quote!(#[automatically_derived] #lists {} #[automatically_derived] #listed {})
    });
    each.collect()
}

/// A statement for each interface, which compiles only if no base lists it.
pub fn checks(class: &Class<'_>) -> TokenStream {
    let each = class.interfaces.iter().map(|path| {
        let (object, mut bases) = (object(path), local("bases"));
        bases.set_span(bases.span().located_at(path.span()));
        quote_spanned! {blame(path)=>
            let _ = |#bases: __rc::Search<<Self as __rc::RefObject>::Base, #object>| {
                __rc::listed_once::<#object, _>(#bases.__rc_lister());
            };
        }
    });
    each.collect()
}

fn object(path: &Path) -> TokenStream {
    quote_spanned!(blame(path)=> dyn #path)
}
