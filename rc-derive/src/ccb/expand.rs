//! The `Bindings` impl, and the checks that need types.

use super::files::Found;
use super::model::{Doubt, File, Glue};
use crate::expand::{Extension, Head, blame, local};
use crate::model::Class;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Ident, parse_quote};

pub fn glue(class: &Class<'_>, glue: &Glue<'_>, found: &Found<'_>) -> Extension {
    let bindings = Head::of(class).implement(quote!(__rc::Bindings));
    let (table, methods) = (table(class, glue, found), methods(glue));
    let checks = checks(class, glue, found);
    let has_members = quote!(<Self as __rc::Bindings>::TABLE.has_members());
    let label = quote! {
        __rc::if_ccb! {{
            const ON_PLACED: __rc::core::option::Option<fn(&__rc::Object)> = __rc::on_placed::<Self>();
        } else {}}
    };
    Extension {
        interface: parse_quote!(__rc::Glue),
        is_listed: if glue.is_certain { quote!(true) } else { has_members },
        class_items: if glue.members.is_empty() { TokenStream::new() } else { label },
        items: quote! {
            __rc::if_ccb! {{
                use __rc::NotAMember as _;

                #[automatically_derived]
                #bindings {
                    const TABLE: &'static __rc::Table = &#table;
                    #methods
                }
                #checks
            } else {}}
        },
    }
}

/// The `Option<MemberFiles>` of a member that is in the files `found_in`.
fn found_in(glue: &Glue<'_>, found_in: &[&File]) -> TokenStream {
    if found_in.is_empty() {
        return quote!(__rc::core::option::Option::None);
    }
    let roots = found_in.iter().filter(|file| !file.is_owner).count();
    let is_in_every_root =
        roots > 0 && roots == glue.files.iter().filter(|it| !it.is_owner).count();
    let owned = found_in.iter().filter(|file| file.is_owner).map(|file| {
        let path = file.path.value();
        path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    });
    quote! {
        __rc::core::option::Option::Some(
            __rc::MemberFiles { is_in_every_root: #is_in_every_root, owned: &[#(#owned),*] }
        )
    }
}

fn table(class: &Class<'_>, glue: &Glue<'_>, found: &Found<'_>) -> TokenStream {
    let named =
        glue.members.iter().flat_map(|each| each.names.iter().map(move |name| (each, name)));
    let members = named.zip(&found.found_in).map(|((members, name), files)| {
        let (ty, count, optional) = (members.field.ty, members.names.len(), members.optional);
        let field = format!("{}.{}", class.name.unraw(), members.field.name());
        let class = if members.is_certain {
            quote!(__rc::core::option::Option::Some(<#ty as __rc::MemberFields<#count>>::CLASS))
        } else {
            quote!(__rc::MemberProbe::<#ty>::CLASS)
        };
        let found_in = found_in(glue, files);
        quote! {
            __rc::MemberSpec { name: #name, field: #field, optional: #optional, class: #class, found_in: #found_in }
        }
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
            quote!(__rc::core::option::Option::Some(|#reader| __rc::Hook::<Self, _>::accepts(#method, #reader)))
        }
        None => quote!(__rc::core::option::Option::None),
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
    let usize = quote!(__rc::core::primitive::usize);
    let mut methods = TokenStream::new();
    if !glue.members.is_empty() {
        let each = glue.members.iter().map(|members| {
            let (member, ty, count) =
                (&members.field.member, members.field.ty, members.names.len());
            if members.is_certain {
                quote!(<#ty as __rc::MemberFields<#count>>::show(&#this.#member, #visitor);)
            } else {
                quote!(__rc::MemberProbe::<#ty>::show(&#this.#member, #visitor);)
            }
        });
        methods.extend(quote! {
            #[inline]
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
            fn loaded(#this: &Self, #reader: &dyn __rc::core::any::Any) {
                __rc::Hook::<Self, _>::run(#method, #this, #reader);
            }
        }
    }));
    methods
}

fn method(name: &Ident) -> TokenStream {
    quote_spanned!(name.span()=> Self::#name)
}

fn checks(class: &Class<'_>, glue: &Glue<'_>, found: &Found<'_>) -> TokenStream {
    let paths = found.paths.iter().map(|path| path.to_string_lossy());
    // A generic class has no one type to check, so the reader does it.
    let fits = found.stock_members.iter().filter(|_| !class.is_generic()).map(|member| {
        let (holder, index, described) = (class.name, member.index, &member.described);
        let stock = Ident::new(member.class, Span::call_site());
        quote_spanned! {blame(&member.field.member)=>
            const _: () = __rc::check_fit::<#holder, __rc::ccb::#stock>(#index, #described);
        }
    });
    let doubts = glue.doubts.iter().chain(&found.doubts).filter(|_| !class.is_generic());
    let doubts = doubts.map(|Doubt { field, message }| {
        let (holder, ty) = (class.name, field.ty);
        let check = quote_spanned! {blame(&field.member)=>
            __rc::refuse_member(<#holder as __Doubt>::CLASS, #message)
        };
        // The type may say `Self`, so it has to be named inside an impl.
        quote! {
            const _: () = {
                trait __Doubt { const CLASS: __rc::core::option::Option<__rc::Expected>; }
                impl __Doubt for #holder {
                    const CLASS: __rc::core::option::Option<__rc::Expected> = __rc::MemberProbe::<#ty>::CLASS;
                }
                #check
            };
        }
    });
    quote! {
        #(#doubts)*
        #(const _: &[__rc::core::primitive::u8] = __rc::core::include_bytes!(#paths);)*
        #(#fits)*
    }
}
