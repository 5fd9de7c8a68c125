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
