//! One list of a class's strong fields, for the cycle check and for the leak report.
//!
//! Whether a field is strong is decided by a trait, through rc-core's `Probe`. Spelling is used only
//! to skip questions whose answer is plain.

use super::{blame, local};
use crate::model::{Class, Field};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{GenericArgument, PathArguments, Type};

/// The widest tuple that rc-core looks into.
const MAX_PARTS: usize = 6;

const INERT: &[&str] = &[
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "isize",
    "usize", "String",
];
const SINGLE: &[&str] = &[
    "Retained",
    "RetainedDyn",
    "Slot",
    "Member",
    "RefVec",
    "RefDeque",
    "RefList",
    "RefMap",
    "Weak",
    "WeakDyn",
    "WeakSlot",
    "WeakVec",
    "Callback",
];
const WRAPPERS: &[&str] = &["Option", "Box", "Cell", "RefCell", "Vec", "VecDeque"];

/// Items for the `RefObject` impl, and items to put beside it.
pub fn expand(class: &Class<'_>, base: &Field<'_>) -> (TokenStream, TokenStream) {
    let fields = class.fields.iter().filter(|field| field.member != base.member);
    let fields: Vec<&Field<'_>> = fields.filter(|field| parts(field.ty) > 0).collect();
    let probes: Vec<(&Field<'_>, TokenStream)> = fields
        .iter()
        .flat_map(|&field| {
            let ty = field.ty;
            (0..parts(ty)).map(move |part| (field, quote!(__rc::Probe::<#ty, #part>)))
        })
        .collect();
    let trace = cfg!(feature = "leak-check").then(|| trace(base, &probes));
    let fallback = quote!(
        use __rc::Opaque as _;
    );
    if class.is_generic() {
        return (quote!(#trace), fallback);
    }

    let edges = probes.iter().map(|(field, probe)| {
        let (name, owns) = (field.name(), field.owns);
        quote!(#probe::EDGE.in_field(#name, #owns))
    });
    let (class_name, label) = (class.name, class.name.unraw().to_string());
    let place = class_name.span().unwrap();
    let line = Literal::u32_unsuffixed(place.line().max(1) as u32);
    let unique = format!("::{label}:{line}");
    let own = quote!(<#class_name as __rc::RefObject>);
    let check = check(&own, &fields);
    (
        quote! {
            const SHAPE: __rc::ShapeRef =
                __rc::ShapeRef::new(::core::concat!(::core::module_path!(), #unique), &__SHAPE);
            const EDGES: &'static [__rc::Edge] = &[#(#edges),*];
            #trace
        },
        quote! {
            #fallback
            static __SHAPE: __rc::Shape = __rc::Shape::of::<#class_name>(#line);
            #check
        },
    )
}

fn check(class: &TokenStream, fields: &[&Field<'_>]) -> Option<TokenStream> {
    let denials = fields.iter().filter(|field| !field.owns).map(|field| {
        let name = field.name();
        quote_spanned!(blame(&field.member)=> __rc::Verdict::deny(&__verdict, #name);)
    });
    let denials: TokenStream = denials.collect();
    (!denials.is_empty()).then(|| {
        quote! {
            const _: () = {
                let __verdict = __rc::check_cycles(#class::SHAPE);
                if __verdict.is_cycle() { #denials }
            };
        }
    })
}

fn trace(base: &Field<'_>, probes: &[(&Field<'_>, TokenStream)]) -> TokenStream {
    let (this, tracer, base) = (local("this"), local("tracer"), &base.member);
    let calls = probes.iter().map(|(field, probe)| {
        let (member, name) = (&field.member, field.name());
        quote!(#probe::trace(&#this.#member, #name, #tracer);)
    });
    quote! {
        fn trace(#this: &Self, #tracer: &mut __rc::Tracer<'_>) {
            <Self as __rc::RefObject>::trace_base(&#this.#base, #tracer);
            #(#calls)*
        }
    }
}

/// How many parts of a field of this type could hold a handle.
fn parts(ty: &Type) -> usize {
    let last = match ty {
        Type::Group(group) => return parts(&group.elem),
        Type::Array(array) => return parts(&array.elem),
        Type::Tuple(tuple) => return tuple.elems.len().min(MAX_PARTS),
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        _ => None,
    };
    let Some(last) = last else { return MAX_PARTS };
    let is_among = |names: &[&str]| names.iter().any(|name| last.ident == name);
    if is_among(INERT) {
        0
    } else if is_among(SINGLE) {
        1
    } else if is_among(WRAPPERS)
        && let PathArguments::AngleBracketed(arguments) = &last.arguments
        && let Some(GenericArgument::Type(inner)) = arguments.args.first()
    {
        parts(inner)
    } else {
        MAX_PARTS
    }
}
