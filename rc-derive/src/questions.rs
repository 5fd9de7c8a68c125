//! Asking a class's bases whether they declare a method virtual.
//!
//! A class that does has a hidden method named after it. `Deref` finds that, or else reaches
//! `Object`, for which a trait that is generated here answers "not virtual".

use crate::expand::blame;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Generics, Ident};

/// The hidden method that says that `method` is virtual.
pub fn marker(method: &Ident) -> Ident {
    format_ident!("__virtual_{}", method.unraw(), span = blame(method))
}

/// The questions of one macro call.
#[derive(Default)]
pub struct Questions {
    markers: BTreeSet<String>,
    checks: TokenStream,
}

impl Questions {
    /// An expression for what the bases of `this`, a `&Self`, say about `method`.
    pub fn ask(&mut self, this: impl quote::ToTokens, method: &Ident) -> TokenStream {
        let marker = marker(method);
        self.markers.insert(marker.to_string());
        quote_spanned!(blame(method)=> (**#this).#marker())
    }

    /// Requires the answer about `method` to satisfy `rule`, one of rc-core's traits.
    pub fn require(&mut self, conditions: &TokenStream, rule: &str, method: &Ident) {
        let answer = self.ask(quote_spanned!(blame(method)=> self), method);
        self.check(conditions, rule, method, &answer);
    }

    /// Requires `answer`, which may use `self`, to satisfy `rule`. A failure points at `place`.
    pub fn check(
        &mut self,
        conditions: &TokenStream,
        rule: &str,
        place: &impl Spanned,
        answer: &TokenStream,
    ) {
        let rule = Ident::new(rule, blame(place));
        self.checks
            .extend(quote_spanned!(blame(place)=> #conditions __rc::#rule::check(&#answer);));
    }

    /// Adds checks that ask nothing.
    pub fn add(&mut self, statements: TokenStream) {
        self.checks.extend(statements);
    }

    /// The trait that gives the last answer, and a method called `name` that holds the checks.
    pub fn finish(self, name: &str, generics: &Generics) -> (TokenStream, TokenStream) {
        if self.markers.is_empty() && self.checks.is_empty() {
            return Default::default();
        }
        let markers = self.markers.iter().map(|marker| Ident::new(marker, Span::call_site()));
        let (name, checks) = (Ident::new(name, Span::call_site()), self.checks);
        // A chain of bases may end at a type parameter.
        let parameters = generics.type_params().map(|parameter| &parameter.ident);
        (
            quote! {
                trait __LastBase {
                    #(fn #markers(&self) -> __rc::NotVirtual { __rc::NotVirtual })*
                }
                impl __LastBase for __rc::Object {}
            },
            quote! {
                fn #name(&self) where #(#parameters: __LastBase,)* {
                    use __rc::OtherField as _;
                    #checks
                }
            },
        )
    }
}
