//! The `Bindings` impl, and the checks that need types.

use super::files::Found;
use super::model::Glue;
use crate::expand::{Extension, Head, blame, local};
use crate::model::Class;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Ident, parse_quote};

pub fn glue(class: &Class<'_>, glue: &Glue<'_>, found: &Found<'_>) -> Extension {
    let bindings = Head::of(class).implement(quote!(__rc::Bindings));
    let (table, methods, checks) = (table(class, glue), methods(glue), checks(class, found));
    let label = quote!(
        const ON_PLACED: ::core::option::Option<fn(&__rc::Object)> = __rc::LABEL_MEMBERS;
    );
    Extension {
        interface: parse_quote!(__rc::Glue),
        is_listed: quote!(true),
        class_items: if glue.members.is_empty() { TokenStream::new() } else { label },
        items: quote! {
            #[automatically_derived]
            #bindings {
                const TABLE: &'static __rc::Table = &#table;
                #methods
            }
            #checks
        },
    }
}

fn table(class: &Class<'_>, glue: &Glue<'_>) -> TokenStream {
    let members = glue.members.iter().flat_map(|members| {
        let (ty, count, optional) = (members.field.ty, members.names.len(), members.optional);
        let field = format!("{}.{}", class.name.unraw(), members.field.name());
        let class = quote!(<#ty as __rc::MemberFields<#count>>::CLASS);
        members.names.iter().map(move |name| {
            quote!(__rc::MemberSpec { name: #name, field: #field, optional: #optional, class: #class })
        })
    });
    let selectors = glue.selectors.iter().map(|selector| {
        let (name, method) = (&selector.name, method(&selector.method));
        quote!(__rc::SelectorSpec { name: #name, sender: || __rc::Handler::<Self, _>::sender(#method) })
    });
    let properties = glue.properties.iter().map(|property| {
        let (name, ty) = (&property.name, property.field.ty);
        quote!(__rc::PropertySpec { name: #name, refuses: <#ty as __rc::PropertyField>::refuses })
    });
    let reader = local("reader");
    let hook = match glue.loaded.as_ref().map(method) {
        Some(method) => {
            quote!(::core::option::Option::Some(|#reader| __rc::Hook::<Self, _>::accepts(#method, #reader)))
        }
        None => quote!(::core::option::Option::None),
    };
    let strict = glue.strict;
    quote! {
        __rc::Table {
            members: &[#(#members),*],
            selectors: &[#(#selectors),*],
            properties: &[#(#properties),*],
            hook: #hook,
            strict: #strict,
        }
    }
}

/// Only the methods that have something to do. The trait has empty ones.
fn methods(glue: &Glue<'_>) -> TokenStream {
    let [this, visitor, index, value, sender, events, reader] =
        ["this", "visitor", "index", "value", "sender", "events", "reader"].map(local);
    let usize = quote!(::core::primitive::usize);
    let mut methods = TokenStream::new();
    if !glue.members.is_empty() {
        let each = glue.members.iter().map(|members| {
            let (member, ty, count) =
                (&members.field.member, members.field.ty, members.names.len());
            quote!(<#ty as __rc::MemberFields<#count>>::show(&#this.#member, #visitor);)
        });
        methods.extend(quote! {
            #[inline(always)]
            fn members(#this: &Self, #visitor: &mut impl __rc::MemberVisitor) { #(#each)* }
        });
    }
    if !glue.properties.is_empty() {
        let each = glue.properties.iter().enumerate().map(|(at, property)| {
            let (member, ty) = (&property.field.member, property.field.ty);
            quote!(if #index == #at { <#ty as __rc::PropertyField>::assign(&#this.#member, #value); })
        });
        methods.extend(quote! {
            fn set_property(#this: &Self, #index: #usize, #value: &__rc::ccb::Value) { #(#each)* }
        });
    }
    if !glue.selectors.is_empty() {
        let each = glue.selectors.iter().enumerate().map(|(at, selector)| {
            let method = method(&selector.method);
            quote!(if #index == #at { __rc::Handler::<Self, _>::handle(#method, #this, #sender, #events); })
        });
        methods.extend(quote! {
            fn handle(#this: &Self, #index: #usize, #sender: &__rc::Object, #events: __rc::ccb::ControlEvents) {
                #(#each)*
            }
        });
    }
    methods.extend(glue.loaded.as_ref().map(method).map(|method| {
        quote! {
            fn loaded(#this: &Self, #reader: &dyn ::core::any::Any) {
                __rc::Hook::<Self, _>::run(#method, #this, #reader);
            }
        }
    }));
    methods
}

fn method(name: &Ident) -> TokenStream {
    quote_spanned!(name.span()=> Self::#name)
}

fn checks(class: &Class<'_>, found: &Found<'_>) -> TokenStream {
    let paths = found.paths.iter().map(|path| path.to_string_lossy());
    // A generic class has no one type to check, so the reader does it.
    let fits = found.stock_members.iter().filter(|_| !class.is_generic()).map(|member| {
        let (holder, index, described) = (class.name, member.index, &member.described);
        let stock = Ident::new(member.class, Span::call_site());
        quote_spanned! {blame(&member.field.member)=>
            const _: () = __rc::check_fit::<#holder, __rc::ccb::#stock>(#index, #described);
        }
    });
    quote! {
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#paths);)*
        #(#fits)*
    }
}
