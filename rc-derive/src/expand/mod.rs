//! From the model to code. Nothing here fails.
//!
//! Generated code names everything by its full path, through the alias `__rc`. Its only `unsafe` is
//! in [`vtable`], where the one token of the user's in an `unsafe` block is the base field's name.

mod accessors;
mod factories;
pub mod interfaces;
mod rules;
mod safe_functions;
mod shared;
mod vtable;

use crate::model::{Class, Field};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Generics, Ident, Pat, Path, WherePredicate, parse_quote};

/// What an optional feature adds to a class.
pub struct Extension {
    /// A trait to list after the user's own.
    pub interface: Path,
    /// A constant expression that says whether to list it.
    pub is_listed: TokenStream,
    /// For the `RefObject` impl.
    pub class_items: TokenStream,
    /// To go beside it.
    pub items: TokenStream,
}

pub fn class(class: &Class<'_>, base: &Field<'_>, extension: Option<&Extension>) -> TokenStream {
    let head = Head::of(class);
    let (mut class_items, mut items) = crate::retains::class(class, base);
    class_items.extend(interfaces::list(class, extension));
    #[cfg(feature = "scene")]
    class_items.extend(crate::scene::class_items(class));
    items.extend(interfaces::listings(class));
    if let Some(extension) = extension {
        class_items.extend(extension.class_items.clone());
        items.extend(extension.items.clone());
    }
    let vtable = vtable::expand(class, base, &head, &class_items);
    let methods = methods(class, &head);
    let rules = rules::expand(class, base, &head);
    in_scope(&class.runtime, quote!(#vtable #items #methods #rules))
}

/// All that does not depend on the base field.
pub fn methods(class: &Class<'_>, head: &Head<'_>) -> TokenStream {
    let functions = [
        factories::functions(class),
        safe_functions::functions(class),
        accessors::functions(class),
        shared::functions(class),
        checks(class),
    ];
    let inherent = head.inherent();
    let create = factories::create_trait(class, head);
    quote! {
        #inherent { #(#functions)* }
        #create
    }
}

/// Factories and accessors state what they need as `for<…>` bounds, which are no error where they do
/// not hold. This checks each need once, so that one wrong type gives one message.
fn checks(class: &Class<'_>) -> TokenStream {
    let mut checks = interfaces::checks(class);
    if !class.is_generic() {
        checks.extend([factories::checks(class), accessors::checks(class)]);
    }
    if checks.is_empty() { checks } else { quote!(const __CHECKS: () = { #checks };) }
}

/// Wraps `items` in an unnamed scope in which `__rc` is rc-core's private module.
pub fn in_scope(runtime: &Path, items: TokenStream) -> TokenStream {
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
    fn as_written(class: &Class<'a>) -> Self {
        Self { name: class.name, generics: class.generics.clone() }
    }

    pub fn of(class: &Class<'a>) -> Self {
        let head = Self::as_written(class);
        if class.is_generic() { head.with(parse_quote!(Self: 'static)) } else { head }
    }

    fn with(&self, bound: WherePredicate) -> Self {
        let mut generics = self.generics.clone();
        generics.make_where_clause().predicates.push(bound);
        Self { name: self.name, generics }
    }

    fn inherent(&self) -> TokenStream {
        let (parameters, arguments, bounds) = self.generics.split_for_impl();
        let name = self.name;
        quote!(impl #parameters #name #arguments #bounds)
    }

    pub fn implement(&self, implemented: impl ToTokens) -> TokenStream {
        let (parameters, arguments, bounds) = self.generics.split_for_impl();
        let name = self.name;
        quote!(impl #parameters #implemented for #name #arguments #bounds)
    }
}

/// A local variable that the user's names cannot clash with.
pub fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The name to pass a parameter on by.
pub fn parameter_name(pattern: &Pat, index: usize) -> Ident {
    match pattern {
        Pat::Ident(pattern) if !pattern.ident.to_string().starts_with('_') => pattern.ident.clone(),
        _ => local(&format!("argument{index}")),
    }
}

/// Errors point at `tokens`, while lints still see generated code.
pub fn blame(tokens: &impl syn::spanned::Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// Passes the user's line on to the leak report, and costs nothing without that feature.
fn track_creator() -> TokenStream {
    if cfg!(feature = "leak-check") { quote!(#[track_caller]) } else { TokenStream::new() }
}
