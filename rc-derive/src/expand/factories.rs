//! `create`, `create_with_*` and the `Create` trait.

use super::{Head, blame, local, parameter_name, track_creator};
use crate::model::{Class, Factory};
use crate::reserved;
use crate::source::Method;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{FnArg, Ident, ReturnType, Type, Visibility, parse_quote};

pub fn functions(class: &Class<'_>) -> TokenStream {
    if !class.factories.is_empty() {
        return class.factories.iter().map(|factory| declared(class, factory)).collect();
    }
    let (visibility, track, pool) = (class.visibility, track_creator(), local("pool"));
    let name = class.factory_name("");
    // Without the `for`, a bound that does not hold would be an error here, not at the call.
    quote! {
        /// Makes a default object and autoreleases it into `pool`.
        #[inline(always)]
        #track
        #visibility fn #name(#pool: &__rc::Pool) -> &Self
        where
            for<'__any> Self: __rc::SkipsNoInit + __rc::Blank,
        {
            __rc::Retained::autorelease(__rc::Retained::new(<Self as __rc::Blank>::blank()), #pool)
        }
    }
}

/// The name of rc-core's `Kind` for the class. One that has an `init` and declares no factory counts as
/// initialised, which withholds the `create` that would skip it.
pub fn kind_of_class(class: &Class<'_>) -> TokenStream {
    if class.starts_tree {
        return quote!(StartsTree);
    } else if !class.factories.is_empty() {
        return quote!(Initialised);
    }
    // The compiler sees each `init` that is visible from the struct. The source shows private ones too.
    let visible = reserved::looks_for_init(class).then(|| quote!(__names::HAS_INIT));
    let written =
        class.plain_methods.iter().filter(|it| class.has_blank_create() && it.name == "init");
    let written = Method::any_exists(written).map(|exists| quote!(__rc::core::cfg!(#exists)));
    let answers = visible.iter().chain(&written);
    quote!(KindByInit<{ #(#answers ||)* false }>)
}

fn declared(class: &Class<'_>, factory: &Factory) -> TokenStream {
    let signature = &factory.initialiser;
    let (pool, object, outcome) = (local("pool"), local("object"), local("outcome"));

    let mut parameters: Vec<TokenStream> = Vec::new();
    let mut arguments: Vec<TokenStream> = Vec::new();
    for (index, input) in signature.inputs.iter().enumerate() {
        arguments.push(match input {
            FnArg::Receiver(_) => quote!(&*#object),
            FnArg::Typed(input) if is_pool(&input.ty) => pool.to_token_stream(),
            FnArg::Typed(input) => {
                let (name, ty) = (parameter_name(&input.pat, index), &input.ty);
                parameters.push(quote!(#name: #ty));
                name.into_token_stream()
            }
        });
    }

    let mut generics = signature.generics.clone();
    if !generics.lifetimes().any(|each| each.lifetime.ident == "pool") {
        generics.params.insert(0, parse_quote!('pool));
    }
    let initialiser = &signature.ident;
    let (place, hand_over) = if signature.receiver().is_some() {
        if class.is_generic() {
            generics.make_where_clause().predicates.push(parse_quote!(Self: __rc::Blank));
        }
        let blank = quote_spanned!(blame(initialiser)=> <Self as __rc::Blank>::blank());
        let shared = class.shared.as_ref().filter(|_| takes_only_the_pool(factory));
        let announce = (shared.map(super::shared::ownership))
            .map(|ownership| quote!(__rc::announce::<Self>(&#object, #ownership);));
        (quote!(let #object = __rc::Retained::new(#blank); #announce), quote!(#object,))
    } else {
        Default::default()
    };

    let (returned, shape) = (returned(factory), shape(factory));
    if is_checked_apart(class, factory) {
        let kind = kind(factory);
        generics.make_where_clause().predicates.push(parse_quote!(for<'__any> #returned: #kind));
    }
    let call = if factory.is_inherited {
        let arguments = &arguments[1..];
        quote_spanned!(blame(initialiser)=> (**#object).#initialiser(#(#arguments),*))
    } else {
        let (fallback, method) = (
            fallback(class, initialiser),
            format_ident!("{initialiser}", span = blame(initialiser)),
        );
        quote_spanned! {blame(initialiser)=> {
            #fallback
            __rc::call_declared::<#returned, _, _, _>(Self::#method, (#(#arguments,)*))
        }}
    };
    let visibility = match &factory.visibility {
        Visibility::Inherited => class.visibility,
        chosen => chosen,
    };
    let (name, bounds, track) =
        (class.factory_name(&factory.suffix), &generics.where_clause, track_creator());
    let doc = format!(
        "Makes an object, runs `{initialiser}`, and on success autoreleases it into `pool`."
    );
    quote! {
        #[doc = #doc]
        #[inline]
        #track
        #visibility fn #name #generics (#pool: &'pool __rc::Pool, #(#parameters),*)
            -> #shape::Created<'pool>
        #bounds
        {
            #place
            let #outcome: #returned = #call;
            #shape::finish(#outcome, #hand_over #pool)
        }
    }
}

/// Gives the class a constant in place of a missing initialiser, whose error shows `inherit`. A class
/// with interfaces gets none, since it would be ambiguous with an initialiser that is a trait's method.
fn fallback(class: &Class<'_>, initialiser: &Ident) -> Option<TokenStream> {
    let name = format_ident!("{initialiser}", span = Span::call_site());
    class.interfaces.is_empty().then(|| {
        quote! {
            trait __Missing {
                const #name: __rc::NoOwnInitialiser = __rc::NoOwnInitialiser;
            }
            impl<__T> __Missing for __T {}
        }
    })
}

/// Implements `Create` if there is a generated `create` that takes only the pool. A class that renames
/// it has a `create` of its own, which `Create` must not skip.
pub fn create_trait(class: &Class<'_>, head: &Head<'_>) -> Option<TokenStream> {
    if class.create.is_some() {
        return None;
    }
    let head = if class.factories.is_empty() {
        head.with(parse_quote!(for<'__any> Self: __rc::SkipsNoInit + __rc::Blank))
    } else {
        let factory = class.factories.iter().find(|factory| takes_only_the_pool(factory))?;
        let (returned, kind, shape) = (returned(factory), kind(factory), shape(factory));
        let head = head.with(parse_quote!(for<'__any> #returned: #kind));
        let head =
            head.with(parse_quote!(for<'pool> #shape::Created<'pool>: __rc::Created<'pool, Self>));
        if class.is_generic() && factory.initialiser.receiver().is_some() {
            head.with(parse_quote!(Self: __rc::Blank))
        } else {
            head
        }
    };
    let (create, pool) = (head.implement(quote!(__rc::Create)), local("pool"));
    Some(quote! {
        #[automatically_derived]
        #create {
            #[inline]
            fn try_create(#pool: &__rc::Pool) -> __rc::CreateResult<'_, Self> {
                __rc::Created::into_result(Self::create(#pool))
            }
        }
    })
}

fn takes_only_the_pool(factory: &Factory) -> bool {
    let signature = &factory.initialiser;
    factory.suffix.is_empty()
        && signature.generics.type_params().next().is_none()
        && signature.generics.const_params().next().is_none()
        && signature.inputs.iter().all(|input| match input {
            FnArg::Receiver(_) => true,
            FnArg::Typed(input) => is_pool(&input.ty),
        })
}

fn returned(factory: &Factory) -> TokenStream {
    match &factory.initialiser.output {
        ReturnType::Default => quote_spanned!(factory.initialiser.ident.span()=> ()),
        ReturnType::Type(_, ty) => ty.to_token_stream(),
    }
}

/// The trait that turns the initialiser's result into the factory's.
fn kind(factory: &Factory) -> TokenStream {
    match factory.initialiser.receiver() {
        Some(_) => quote!(__rc::Outcome<Self>),
        None => quote!(__rc::Built<Self>),
    }
}

fn shape(factory: &Factory) -> TokenStream {
    let (returned, kind) = (returned(factory), kind(factory));
    quote!(<#returned as #kind>)
}

/// A result that may name the initialiser's own parameters cannot be written outside the factory.
fn is_checked_apart(class: &Class<'_>, factory: &Factory) -> bool {
    let returned = returned(factory).to_string();
    !class.is_generic()
        && factory.initialiser.generics.params.is_empty()
        && !returned.contains(['&', '\''])
}

/// A statement for each initialiser, which compiles only if it returns a suitable type.
pub fn checks(class: &Class<'_>) -> TokenStream {
    let checked = class.factories.iter().filter(|factory| is_checked_apart(class, factory));
    checked.map(shape).map(|shape| quote!(let () = #shape::IMPLEMENTED;)).collect()
}

/// Goes by spelling, because the answer changes the factory's parameter list. A wrong guess is a
/// type error.
fn is_pool(ty: &Type) -> bool {
    match ty {
        Type::Group(group) => is_pool(&group.elem),
        Type::Reference(reference) => matches!(
            &*reference.elem,
            Type::Path(ty) if ty.path.segments.last()
                .is_some_and(|last| last.ident == "Pool" && last.arguments.is_none())
        ),
        _ => false,
    }
}
