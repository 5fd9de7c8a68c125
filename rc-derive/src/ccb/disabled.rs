//! `#[ccb(…)]` without the `ccb` feature.

use crate::errors::Errors;
use crate::expand::Extension;
use crate::model::Class;
use syn::DeriveInput;

pub fn glue(
    input: &DeriveInput,
    class: &Class<'_>,
    _base: usize,
    errors: &mut Errors,
) -> Option<Extension> {
    let mut all = input.attrs.iter().chain(class.fields.iter().flat_map(|field| field.attributes));
    let first = all.find(|attribute| attribute.path().is_ident("ccb"))?;
    errors.at(first, "`#[ccb]` needs rc-core's `ccb` feature: turn it on in Cargo.toml");
    None
}
