//! Asking a class's bases whether they declare a method virtual.
//!
//! A class that does has a hidden method named after it. `Deref` finds that, or else reaches
//! `Object`, for which a trait that is generated here answers "not virtual".

use crate::expand::blame;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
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
    /// The markers that the checks ask for, and those that code which runs asks for.
    checked: BTreeSet<String>,
    called: BTreeSet<String>,
    checks: TokenStream,
    /// What the checks assume.
    bounds: TokenStream,
}

/// An expression for what the bases of `this`, a `&Self`, say about `method`.
fn question(this: impl ToTokens, method: &Ident, markers: &mut BTreeSet<String>) -> TokenStream {
    let marker = marker(method);
    markers.insert(marker.to_string());
    quote_spanned!(blame(method)=> (**#this).#marker())
}

impl Questions {
    /// An expression for what the bases of `this`, a `&Self`, say about `method`.
    pub fn ask(&mut self, this: impl ToTokens, method: &Ident) -> TokenStream {
        question(this, method, &mut self.called)
    }

    /// Requires the answer about `method` to satisfy `rule`, one of rc-core's traits.
    pub fn require(&mut self, conditions: &TokenStream, rule: &str, method: &Ident) {
        let answer = self.answer(method);
        self.check(conditions, rule, method, &answer);
    }

    /// An expression, for a check, of what the class's bases say about `method`.
    pub fn answer(&mut self, method: &Ident) -> TokenStream {
        question(quote_spanned!(blame(method)=> self), method, &mut self.checked)
    }

    /// Requires `answer`, which may use `self`, to satisfy `rule`. A failure points at `place`.
    pub fn check(
        &mut self,
        conditions: &TokenStream,
        rule: &str,
        place: &impl Spanned,
        answer: &TokenStream,
    ) {
        let span = blame(place);
        let rule = Ident::new(rule, span);
        self.checks.extend(quote_spanned!(span=> #conditions __rc::#rule::check(#answer);));
    }

    /// Adds checks that ask nothing, and the bounds that they assume.
    pub fn add(&mut self, bounds: TokenStream, statements: TokenStream) {
        self.bounds.extend(bounds);
        self.checks.extend(statements);
    }

    /// The trait that gives the last answer, and a method called `name` that holds the checks.
    ///
    /// Where only the checks need the trait, a bound assumes it, which spares the compiler its bodies.
    pub fn finish(self, name: &str, generics: &Generics) -> (TokenStream, TokenStream) {
        let ident = |name: &String| Ident::new(name, Span::call_site());
        let markers: Vec<Ident> = self.checked.union(&self.called).map(ident).collect();
        let (mut last_base, mut bounds) = (TokenStream::new(), self.bounds);
        if !self.called.is_empty() {
            last_base = quote! {
                trait __LastBase { #(fn #markers(&self) -> __rc::NotVirtual { __rc::NotVirtual })* }
                impl __LastBase for __rc::Object {}
            };
        } else if !markers.is_empty() {
            last_base = quote!(trait __LastBase { #(fn #markers(&self) -> __rc::NotVirtual;)* });
            bounds.extend(quote!(for<'__any> __rc::Object: __LastBase,));
        }
        if !markers.is_empty() {
            // A chain of bases may end at a type parameter.
            let parameters = generics.type_params().map(|parameter| &parameter.ident);
            bounds.extend(quote!(#(#parameters: __LastBase,)*));
        }
        let (name, checks) = (Ident::new(name, Span::call_site()), self.checks);
        let method = quote! {
            fn #name(&self) where #bounds {
                use __rc::OtherField as _;
                #checks
            }
        };
        (last_base, if checks.is_empty() { checks } else { method })
    }
}
