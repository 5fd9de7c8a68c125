//! The fields of a class, and the check that starts from them.

use super::{Surveyed, static_shape, trace_arm};
use crate::expand::{blame, local};
use crate::model::{Class, Field};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

/// Items for the `RefObject` impl, and items to put beside it.
pub fn expand(class: &Class<'_>, base: &Field<'_>) -> (TokenStream, TokenStream) {
    let fields: Vec<Surveyed<'_>> = (class.fields.iter())
        .filter(|field| field.member != base.member)
        .filter_map(|field| Surveyed::new(&field.member, field.ty, field.name(), field.owns))
        .collect();
    let edges = fields.iter().map(|field| field.edge(class.is_generic()));
    let trace = cfg!(feature = "leak-check").then(|| trace(base, &fields));
    let items = quote! {
        const EDGES: &'static [__rc::Edge] = &[__rc::Edge::base_of::<Self>(), #(#edges),*];
        #trace
    };
    if class.is_generic() {
        return (items, TokenStream::new());
    }

    let (name, label) = (class.name, class.name.unraw().to_string());
    let line = name.span().unwrap().line() as u32;
    let own = quote!(<#name as __rc::RefObject>);
    let (shape, check) = (static_shape(name), check(&own, &fields));
    (
        quote! {
            #items
            const SHAPE: __rc::ShapeRef = #shape;
            const OUTLINE: __rc::ShapeRef = #own::SHAPE;
        },
        quote! {
            static __SHAPE: __rc::Shape = __rc::Shape::checked(#label, #line, #own::EDGES);
            #check
        },
    )
}

fn check(class: &TokenStream, fields: &[Surveyed<'_>]) -> Option<TokenStream> {
    let denials = fields.iter().filter(|field| !field.owns).map(|Surveyed { member, name, .. }| {
        quote_spanned!(blame(member)=> __rc::Verdict::deny(&__verdict, #name);)
    });
    let denials: TokenStream = denials.collect();
    (!denials.is_empty()).then(|| {
        quote! {
            const _: () = {
                let __verdict = __rc::Verdict::on(#class::SHAPE);
                if __rc::Verdict::is_cycle(&__verdict) { #denials }
            };
        }
    })
}

fn trace(base: &Field<'_>, fields: &[Surveyed<'_>]) -> TokenStream {
    let (this, tracer, value) = (local("__this"), local("__tracer"), local("__base"));
    let (base, arm) = (&base.member, trace_arm(&quote!(Self), fields, &tracer));
    quote! {
        fn trace(#this: &Self, #tracer: &mut __rc::Tracer<'_>) {
            let Self { #base: #value, .. } = #this;
            <Self as __rc::RefObject>::trace_base(#value, #tracer);
            match #this { #arm }
        }
    }
}
