//! Asking a class's bases whether they declare a method virtual.
//!
//! A class that does implements `VirtualMethod` for a hash of the name. rc-core's `lookup` module has
//! the search.

use crate::expand::blame;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Generics, Ident};

/// The number that stands for `method` in types and constants. One compiler builds all of a program,
/// so every crate gets the same.
pub fn hash(method: &Ident) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(method.unraw().to_string().as_bytes());
    hasher.finish()
}

/// The name under which a class says that it has an `update` that is not virtual.
pub fn unmarked_update(span: Span) -> Ident {
    Ident::new("__unmarked_update", span)
}

/// The trait with which it says so.
pub fn has_unmarked_update() -> TokenStream {
    let hash = hash(&unmarked_update(Span::call_site()));
    quote!(__rc::VirtualMethod<#hash, [()], __rc::Unmarked>)
}

/// The questions of one macro call.
#[derive(Default)]
pub struct Questions {
    /// The hashes of the names that were asked about, and of those that are overridden.
    asked: BTreeSet<u64>,
    overridden: BTreeSet<u64>,
    checks: TokenStream,
    /// The checks in which lifetimes matter.
    proofs: TokenStream,
    /// What the checks assume.
    bounds: TokenStream,
}

impl Questions {
    /// An expression, for a check, of what the class's bases say about `method`.
    pub fn answer(&mut self, method: &Ident) -> TokenStream {
        let hash = hash(method);
        self.asked.insert(hash);
        let hash = Literal::u64_unsuffixed(hash);
        quote_spanned!(blame(method)=> __rc::ask_bases::<Self, #hash, _>().__rc_find())
    }

    /// An expression, for a check, of the base's method that `method` overrides. `kit` is the block's.
    pub fn overridden(&mut self, kit: &Ident, method: &Ident) -> TokenStream {
        let hash = hash(method);
        self.overridden.insert(hash);
        let hash = Literal::u64_unsuffixed(hash);
        quote_spanned!(blame(method)=> #kit.bases::<#hash, _>().__rc_find())
    }

    /// Requires the answer about `method` to satisfy `rule`, one of rc-core's traits.
    pub fn require(&mut self, conditions: &TokenStream, rule: &str, method: &Ident) {
        let answer = self.answer(method);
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
        let span = blame(place);
        let rule = Ident::new(rule, span);
        self.checks.extend(quote_spanned!(span=> #conditions __rc::#rule::check(#answer);));
    }

    /// Adds checks that ask nothing, and the bounds that they assume.
    pub fn add(&mut self, bounds: TokenStream, statements: TokenStream) {
        self.bounds.extend(bounds);
        self.checks.extend(statements);
    }

    /// Adds a check that the borrow checker must see.
    pub fn prove(&mut self, statement: TokenStream) {
        self.proofs.extend(statement);
    }

    /// A method called `name` that holds the checks.
    pub fn finish(self, name: &str, generics: &Generics) -> TokenStream {
        let Self { asked, overridden, checks, proofs, mut bounds } = self;
        if checks.is_empty() && proofs.is_empty() {
            return checks;
        }
        // A chain of bases may end at a type parameter, which then answers as `Object` does.
        for parameter in generics.type_params().map(|parameter| &parameter.ident) {
            bounds.extend(quote! {
                #(#parameter: __rc::VirtualMethod<#asked, [()], __rc::NotVirtual>,)*
                #(#parameter: __rc::VirtualMethod<#overridden, Self, __rc::NotVirtual>,)*
            });
        }
        let name = Ident::new(name, Span::call_site());
        // What follows the `return` is type-checked, and then costs the compiler little more.
        quote! {
            #[allow(unreachable_code)]
            fn #name(&self) where #bounds {
                use __rc::OtherField as _;
                #proofs
                return;
                #checks
            }
        }
    }
}
