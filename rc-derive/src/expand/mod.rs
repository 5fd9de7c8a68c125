//! From the model to code. Nothing here fails.
//!
//! Generated code names everything by its full path, through the alias `__rc`. Its only `unsafe` is
//! the `unsafe impl`, so none of the user's tokens is ever inside an `unsafe` block.

mod accessors;
mod factories;
mod safe_functions;
mod shared;
mod strong_fields;
mod vtable;

use crate::model::{Class, Field};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Generics, Ident, WherePredicate, parse_quote};

pub fn class(class: &Class<'_>, base: &Field<'_>) -> TokenStream {
    let head = Head::of(class);
    let (strong_items, cycle_check) = strong_fields::expand(class, base);
    let vtable = vtable::expand(class, base, &head, &strong_items);
    let methods = methods(class, &head);
    in_scope(class, quote!(#vtable #cycle_check #methods))
}

/// All that does not depend on the base field.
pub fn methods(class: &Class<'_>, head: &Head<'_>) -> TokenStream {
    let functions = [
        factories::functions(class),
        safe_functions::functions(class),
        accessors::functions(class),
        shared::functions(class),
    ];
    let (parameters, arguments, bounds) = head.generics.split_for_impl();
    let name = head.name;
    let create = factories::create_trait(class, head);
    quote! {
        impl #parameters #name #arguments #bounds { #(#functions)* }
        #create
    }
}

/// Wraps `items` in an unnamed scope in which `__rc` is rc-core's private module.
pub fn in_scope(class: &Class<'_>, items: TokenStream) -> TokenStream {
    let runtime = &class.runtime;
    quote! {
        const _: () = {
            use #runtime::__private as __rc;
            #items
        };
    }
}

/// The part of an `impl` before its braces.
pub struct Head<'a> {
    name: &'a Ident,
    generics: Generics,
}

impl<'a> Head<'a> {
    pub fn of(class: &Class<'a>) -> Self {
        let head = Self { name: class.name, generics: class.generics.clone() };
        if class.is_generic() { head.with(parse_quote!(Self: 'static)) } else { head }
    }

    fn with(&self, bound: WherePredicate) -> Self {
        let mut generics = self.generics.clone();
        generics.make_where_clause().predicates.push(bound);
        Self { name: self.name, generics }
    }

    pub fn implement(&self, implemented: impl ToTokens) -> TokenStream {
        let (parameters, arguments, bounds) = self.generics.split_for_impl();
        let name = self.name;
        quote!(impl #parameters #implemented for #name #arguments #bounds)
    }
}

/// A local variable that the user's names cannot clash with.
fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// Errors point at `tokens`, while lints still see generated code.
fn blame(tokens: &impl syn::spanned::Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// Passes the user's line on to the leak report, and costs nothing without that feature.
fn track_creator() -> TokenStream {
    if cfg!(feature = "leak-check") { quote!(#[track_caller]) } else { TokenStream::new() }
}
