//! `#[ccb(…)]`, in the same stages as the rest: parse, check against the files, expand.

mod expand;
mod files;
mod model;
mod parse;

use crate::errors::Errors;
use crate::expand::Extension;
use crate::model::Class;
use syn::DeriveInput;

/// The class's glue, if it has any. `base` is the index of its base field.
pub fn glue(
    input: &DeriveInput,
    class: &Class<'_>,
    base: usize,
    errors: &mut Errors,
) -> Option<Extension> {
    if class.starts_tree {
        return None;
    }
    let glue = parse::glue(input, class, base, errors)?;
    let found = files::check(&glue, errors);
    Some(expand::glue(class, &glue, &found))
}
