//! Describes a type's fields to rc-core, for the cycle check and the leak report.
//!
//! Traits decide what a field retains: see `object/retains/survey.rs` in rc-core.

mod class;
mod holder;
mod steps;

pub use class::expand as class;
pub use holder::derive as holder;
pub use steps::may_be_alias;

use crate::expand::{blame, local};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Ident, Member, Type};

/// A field that may retain objects.
struct Surveyed<'a> {
    member: Member,
    ty: &'a Type,
    /// What messages call it.
    name: String,
    owns: bool,
    /// The closure that takes its type apart.
    survey: TokenStream,
}

impl<'a> Surveyed<'a> {
    /// `None` if the spelling of `ty` shows that it retains nothing.
    fn new(member: &Member, ty: &'a Type, name: String, owns: bool) -> Option<Self> {
        let (start, steps) = (local("__survey"), steps::for_type(ty)?);
        let steps = std::iter::repeat_n(quote!(.__rc_step()), steps);
        let survey = quote!(|#start| #start #(#steps)*);
        Some(Self { member: member.clone(), ty, name, owns, survey })
    }

    fn edge(&self, is_in_generic: bool) -> TokenStream {
        let Self { member, ty, name, owns, survey } = self;
        let function = if is_in_generic { quote!(field_of_generic) } else { quote!(field) };
        quote_spanned!(blame(member)=> __rc::Edge::#function::<#ty, _>(#name, #owns, #survey))
    }
}

/// A match arm that traces `fields` of the struct or variant at `path`.
///
/// Unlike `this.field`, a pattern can never run a user's `Deref`.
fn trace_arm(path: &TokenStream, fields: &[Surveyed<'_>], tracer: &Ident) -> TokenStream {
    let values: Vec<Ident> = (0..fields.len()).map(|at| local(&format!("__field{at}"))).collect();
    let members = fields.iter().map(|field| &field.member);
    let calls = fields.iter().zip(&values).map(|(Surveyed { ty, name, survey, .. }, value)| {
        quote!(__rc::Tracer::field::<#ty, _>(#tracer, #name, #value, #survey);)
    });
    quote!(#path { #(#members: #values,)* .. } => { #(#calls)* })
}

/// A `ShapeRef` to the static `__SHAPE`, with an identity that only the type `name` has.
fn static_shape(name: &Ident) -> TokenStream {
    let place = name.span().unwrap();
    let unique = format!("::{}:{}", name.unraw(), place.line());
    quote!(__rc::ShapeRef::at(__rc::core::concat!(__rc::core::module_path!(), #unique), &__SHAPE))
}
