//! `#[methods]`: parse the block to a model, check each signature, then expand.

mod body;
mod expand;
mod model;
mod parse;
mod signature;

use crate::errors::Errors;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};

pub fn expand(arguments: TokenStream, input: TokenStream, errors: &mut Errors) -> TokenStream {
    let (runtime, callable_unplaced) = parse::runtime(arguments, errors);
    let block = (|input: ParseStream<'_>| parse::block(input, errors)).parse2(input.clone());
    match errors.ok(block) {
        Some(block) => expand::block(&block, &runtime, callable_unplaced),
        None => input,
    }
}

/// For the derive's `RefObject` impl: the constant that gathers the blocks of `class`.
#[allow(dead_code)]
pub fn class_constant(class: &TokenStream) -> TokenStream {
    quote::quote! {
        const METHODS: __rc::Methods<Self> = {
            use __rc::NoParts as _;
            __rc::Parts::<#class>::__RC_METHODS
        };
    }
}
