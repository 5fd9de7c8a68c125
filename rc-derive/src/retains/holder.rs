//! `#[derive(HoldsObjects)]`.

use super::{Surveyed, static_shape, trace_arm};
use crate::errors::Errors;
use crate::expand::{in_scope, local};
use crate::keys::Grammar;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, Member, Path, parse_quote};

const ON_TYPE: Grammar = Grammar {
    attribute: "rc",
    place: "a type that is not a class",
    keys: &[("crate", "crate = renamed_rc_core")],
    repeatable: &[],
};

const ON_FIELD: Grammar = Grammar {
    attribute: "rc",
    place: "a field of a type that is not a class",
    keys: &[("owns", "owns")],
    repeatable: &[],
};

/// A struct, or one variant of an enum.
struct Form<'a> {
    /// How a pattern names it.
    path: TokenStream,
    fields: Vec<Surveyed<'a>>,
}

pub fn derive(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let mut runtime: Path = parse_quote!(::rc_core);
    ON_TYPE.read(&input.attrs, errors, |_, key| key.value().map(|path| runtime = path));
    in_scope(&runtime, implement(input, &forms(input, errors)))
}

fn forms<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Vec<Form<'a>> {
    match &input.data {
        Data::Struct(data) => {
            vec![Form { path: quote!(Self), fields: fields(&data.fields, "", errors) }]
        }
        Data::Enum(data) => Vec::from_iter(data.variants.iter().map(|variant| {
            let name = &variant.ident;
            for misplaced in variant.attrs.iter().filter(|it| it.path().is_ident("rc")) {
                errors
                    .at(misplaced, "`#[rc(owns)]` goes on a field, inside the variant's brackets");
            }
            let fields = fields(&variant.fields, &format!("{}.", name.unraw()), errors);
            Form { path: quote!(Self::#name), fields }
        })),
        Data::Union(data) => {
            errors.at(data.union_token, "a union does not know which field it holds: use an enum");
            Vec::new()
        }
    }
}

fn fields<'a>(fields: &'a Fields, prefix: &str, errors: &mut Errors) -> Vec<Surveyed<'a>> {
    let fields = fields.iter().zip(fields.members()).filter_map(|(field, member)| {
        let mut owns = false;
        ON_FIELD.read(&field.attrs, errors, |_, _| {
            owns = true;
            Ok(())
        });
        let name = match &member {
            Member::Named(name) => format!("{prefix}{}", name.unraw()),
            Member::Unnamed(index) => format!("{prefix}{}", index.index),
        };
        Surveyed::new(&member, &field.ty, name, owns)
    });
    fields.collect()
}

fn implement(input: &DeriveInput, forms: &[Form<'_>]) -> TokenStream {
    let (name, is_generic) = (&input.ident, !input.generics.params.is_empty());
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let own = quote!(<#name #arguments as __rc::HoldsObjects>);
    let shape = quote!(__rc::Shape::unchecked("", #own::__RC_FIELDS));
    let (target, outline, storage) = if is_generic {
        (quote!(__rc::ShapeRef::by_content(&const { #shape })), quote!(__rc::Edge::NOTHING), None)
    } else {
        let storage = quote!(static __SHAPE: __rc::Shape = #shape;);
        (static_shape(name), quote!(#own::__RC_EDGE), Some(storage))
    };
    let edges = forms.iter().flat_map(|form| &form.fields).map(|field| field.edge(is_generic));

    let (this, tracer) = (local("__this"), local("__tracer"));
    let trace = (cfg!(feature = "leak-check") && !forms.is_empty()).then(|| {
        let arms = forms.iter().map(|form| trace_arm(&form.path, &form.fields, &tracer));
        quote!(match #this { #(#arms)* })
    });
    quote! {
        #storage

        #[automatically_derived]
        unsafe impl #parameters __rc::HoldsObjects for #name #arguments #bounds {
            const __RC_EDGE: __rc::Edge = __rc::Edge::value(#target);
            const __RC_OUTLINE: __rc::Edge = #outline;
            const __RC_FIELDS: &'static [__rc::Edge] = &[#(#edges),*];

            fn __rc_trace(#this: &Self, #tracer: &mut __rc::Tracer<'_>) {
                #trace
            }
        }
    }
}
