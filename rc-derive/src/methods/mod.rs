//! `#[methods]`: parse the block to a model, check each signature, then expand.

mod attributes;
mod body;
mod dispatcher;
mod expand;
mod macro_calls;
mod model;
mod numbering;
mod parse;
mod recover;
mod signature;
mod valid;
mod version;

pub use numbering::class_constant;

use crate::errors::Errors;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};

pub fn expand(arguments: TokenStream, input: TokenStream, errors: &mut Errors) -> TokenStream {
    let options = parse::options(arguments, errors);
    let block = (|input: ParseStream<'_>| parse::block(input, errors)).parse2(input.clone());
    match errors.ok(block) {
        Some(block) => expand::block(&block, &options),
        None => input,
    }
}
