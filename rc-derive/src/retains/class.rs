//! The fields of a class, and the check that starts from them.

use super::{Surveyed, static_shape, trace_arm};
use crate::expand::{blame, local};
use crate::model::{Class, Field};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Generics;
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
        return (items, check_generic(class, base, fields).unwrap_or_default());
    }

    let (name, described) = (class.name, name_and_line(class));
    let own = quote!(<#name as __rc::RefObject>);
    let (shape, check) = (static_shape(name), check(&quote!(#own::SHAPE), &fields));
    (
        quote! {
            #items
            const SHAPE: __rc::ShapeRef = #shape;
            const OUTLINE: __rc::ShapeRef = #own::SHAPE;
        },
        quote! {
            static __SHAPE: __rc::Shape = __rc::Shape::checked(#described, #own::EDGES);
            #check
        },
    )
}

fn name_and_line(class: &Class<'_>) -> TokenStream {
    let (name, line) = (class.name.unraw().to_string(), class.name.span().unwrap().line() as u32);
    quote!(#name, #line)
}

/// Checks the fields that are the same whatever the class's parameters are, if its base is too.
fn check_generic(
    class: &Class<'_>,
    base: &Field<'_>,
    mut fields: Vec<Surveyed<'_>>,
) -> Option<TokenStream> {
    if varies(base.ty.to_token_stream(), class.generics) {
        return None;
    }
    fields.retain(|field| !varies(field.ty.to_token_stream(), class.generics));
    let (described, base) = (name_and_line(class), base.ty);
    let to_base = quote!(__rc::Edge::base(<#base as __rc::RefObject>::SHAPE));
    let edges = fields.iter().map(|field| field.edge(false));
    let shape = quote!(__rc::Shape::checked(#described, &const { [#to_base, #(#edges),*] }));
    check(&quote!(__rc::ShapeRef::by_content(&const { #shape })), &fields)
}

/// Whether a type names `Self` or one of the parameters, or has a macro, which might.
fn varies(ty: TokenStream, generics: &Generics) -> bool {
    ty.into_iter().any(|token| match token {
        TokenTree::Group(group) => varies(group.stream(), generics),
        TokenTree::Ident(name) => {
            name == "Self"
                || generics.type_params().any(|parameter| parameter.ident.unraw() == name.unraw())
                || generics.const_params().any(|parameter| parameter.ident.unraw() == name.unraw())
        }
        TokenTree::Punct(mark) => mark.as_char() == '!',
        TokenTree::Literal(_) => false,
    })
}

fn check(shape: &TokenStream, fields: &[Surveyed<'_>]) -> Option<TokenStream> {
    let denials = fields.iter().filter(|field| !field.owns).map(|Surveyed { member, name, .. }| {
        quote_spanned!(blame(member)=> __rc::Verdict::deny(&__verdict, #name);)
    });
    let denials: TokenStream = denials.collect();
    (!denials.is_empty()).then(|| {
        // An unnamed constant would make the class count as used.
        quote! {
            const __NO_CYCLE: () = {
                let __verdict = __rc::Verdict::on(#shape);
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
