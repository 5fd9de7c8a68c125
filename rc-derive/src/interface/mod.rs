//! `#[interface]`.

mod conditions;

use crate::errors::Errors;
use crate::keys::Grammar;
use crate::{lints, reserved};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{GenericParam, Generics, Ident, Item, ItemTrait, Path, TraitItem, parse_quote};

const ARGUMENTS: Grammar = Grammar {
    attribute: "interface",
    place: "a trait",
    keys: &[("inherits", "inherits(Item)"), ("crate", "crate = renamed_rc_core")],
    repeatable: &[],
};

pub fn expand(arguments: TokenStream, item: Item, errors: &mut Errors) -> TokenStream {
    let Item::Trait(mut item) = item else {
        errors.at(
            &item,
            "`#[interface]` goes on a trait; a class lists it in `#[rc(implements(…))]`",
        );
        return quote!(#item);
    };
    let (mut runtime, mut inherited): (Path, Vec<Ident>) = (parse_quote!(::rc_core), Vec::new());
    ARGUMENTS.read(&[parse_quote!(#[interface(#arguments)])], errors, |name, key| {
        match name {
            "inherits" => inherited = key.list()?,
            _ => runtime = key.value()?,
        }
        Ok(())
    });

    if errors.count() == 0
        && let Some(both) = conditions::split(&item, &quote!(#[#runtime::interface(#arguments)]))
    {
        return both;
    }
    reserved::check_interface(&item.items, errors);

    let runtime: Path = parse_quote!(#runtime::__private);
    let (name, visibility) = (item.ident.clone(), item.vis.clone());
    let types = item.items.iter().flat_map(|part| match part {
        TraitItem::Type(ty) => &ty.attrs[..],
        _ => &[],
    });
    let lints = lints::for_item(&item.attrs, lints::of_parameters(&item.generics).chain(types));
    let (label, mark) =
        (name.unraw().to_string(), format_ident!("__{}", name.unraw(), span = Span::call_site()));
    let (mark_parameters, mark_fields) = mark_generics(&item.generics, &runtime);
    let (generics, object) = trait_object(&item, &inherited, &runtime);
    let (parameters, _, bounds) = generics.split_for_impl();
    let arguments = item.generics.split_for_impl().1;
    let mark_type = quote!(#mark #arguments);
    item.colon_token.get_or_insert_default();
    item.supertraits.push(parse_quote!(#runtime::Listed<#mark_type>));
    quote! {
        #item

        #lints
        #[doc(hidden)]
        #visibility struct #mark<#(#mark_parameters),*>(
            #runtime::core::marker::PhantomData<(#(#mark_fields,)*)>
        );

        #lints
        #[automatically_derived]
        impl #parameters #runtime::Interface for #object #bounds {
            const NAME: &'static #runtime::core::primitive::str = #label;
            type Mark = #mark_type;
        }

        #lints
        #[automatically_derived]
        impl #parameters #runtime::OncePerChain for #object #bounds {}

        #lints
        #[automatically_derived]
        impl #parameters #runtime::Referent for #object #bounds {
            type Kind = #runtime::AsInterface;
        }
    }
}

/// The trait's parameters without their bounds, and a type that uses each.
fn mark_generics(generics: &Generics, runtime: &Path) -> (Vec<TokenStream>, Vec<TokenStream>) {
    let each = generics.params.iter().map(|parameter| match parameter {
        GenericParam::Lifetime(parameter) => {
            let name = &parameter.lifetime;
            (quote!(#name), quote!(&#name ()))
        }
        GenericParam::Type(parameter) => {
            let name = &parameter.ident;
            (quote!(#name: ?#runtime::core::marker::Sized), quote!(*const #name))
        }
        GenericParam::Const(parameter) => {
            let (name, ty) = (&parameter.ident, &parameter.ty);
            (quote!(const #name: #ty), quote!(()))
        }
    });
    each.unzip()
}

/// `dyn Trait<T, Item = __Item>`, and the generics of an impl for it.
fn trait_object(item: &ItemTrait, inherited: &[Ident], runtime: &Path) -> (Generics, TokenStream) {
    let mut generics = lints::without_attributes(&item.generics);
    let mut arguments: Vec<TokenStream> = Vec::new();
    for parameter in &item.generics.params {
        arguments.push(match parameter {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => quote!(#lifetime),
            GenericParam::Type(syn::TypeParam { ident, .. })
            | GenericParam::Const(syn::ConstParam { ident, .. }) => quote!(#ident),
        });
    }
    // A type with a `where Self: Sized` is no part of the trait object.
    let own = item.items.iter().filter_map(|item| match item {
        TraitItem::Type(ty) if ty.generics.where_clause.is_none() => Some(&ty.ident),
        _ => None,
    });
    for name in own.chain(inherited) {
        let parameter = format_ident!("__{}", name.unraw(), span = Span::call_site());
        generics.params.push(parse_quote!(#parameter: ?#runtime::core::marker::Sized));
        arguments.push(quote!(#name = #parameter));
    }
    generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
    let name = &item.ident;
    (generics, quote!(dyn #name<#(#arguments),*>))
}
