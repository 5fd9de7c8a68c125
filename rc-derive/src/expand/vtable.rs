//! `RefObject` and `Deref`.

use super::{Head, local};
use crate::model::{Class, Field};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use std::ffi::CString;
use syn::Path;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// `more` holds the other features' items for the `RefObject` impl.
pub fn expand(
    class: &Class<'_>,
    base: &Field<'_>,
    head: &Head<'_>,
    interfaces: &[&Path],
    more: &TokenStream,
) -> TokenStream {
    let (member, base_type) = (&base.member, base.ty);
    let name = CString::new(class.name.unraw().to_string()).unwrap_or_default();
    let name = Literal::c_string(&name);
    let kind = if class.factories.is_empty() { quote!(Plain) } else { quote!(Initialised) };
    let interfaces = interface_list(interfaces);
    let ref_object = head.implement(quote!(__rc::RefObject));
    let deref = head.implement(quote!(::core::ops::Deref));
    let this = local("this");

    // A later attribute macro may have changed the struct. The raw pointer proves the field's type,
    // as no deref coercion applies to it, and the reference proves that the field is aligned.
    quote! {
        #[automatically_derived]
        unsafe #ref_object {
            type Base = #base_type;
            type Kind = __rc::#kind;
            const NAME: &'static ::core::ffi::CStr = #name;
            const BASE_OFFSET: ::core::primitive::usize = {
                let _: fn(&Self) -> *const <Self as __rc::RefObject>::Base =
                    |#this| &raw const #this.#member;
                ::core::mem::offset_of!(Self, #member)
            };
            #interfaces
            #more
        }

        #[automatically_derived]
        #deref {
            type Target = #base_type;

            #[inline(always)]
            fn deref(&self) -> &<Self as ::core::ops::Deref>::Target {
                &self.#member
            }
        }
    }
}

/// The class's own entries, linked in front of its base's.
fn interface_list(interfaces: &[&Path]) -> TokenStream {
    let rest = quote! {
        __rc::unlisted::<Self>(
            __rc::Hooks::<Self>::ENTRY,
            false #(| __rc::Hooks::<dyn #interfaces>::IS_LISTED)*,
        )
    };
    let list = interfaces.iter().rev().fold(rest, |next, path| {
        let null = quote_spanned!(path.span()=> ::core::ptr::null::<Self>());
        quote!(__rc::Interface::new::<Self, dyn #path>(#null, &const { #next }))
    });
    quote! {
        const INTERFACES: __rc::Interface = {
            use __rc::NoHooks as _;
            #list
        };
    }
}
