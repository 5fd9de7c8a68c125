//! `RefObject` and `Deref`.
//!
//! What the `unsafe impl` promises is built only from the language and from items of the trait
//! itself, so no other meaning for `core`, `rc_core`, a macro or a primitive's name can bend it.

use super::{Head, local};
use crate::model::{Class, Field};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::ffi::CString;
use syn::ext::IdentExt;

/// `more` holds the other features' items for the `RefObject` impl.
pub fn expand(
    class: &Class<'_>,
    base: &Field<'_>,
    head: &Head<'_>,
    more: &TokenStream,
) -> TokenStream {
    let (member, base_type) = (&base.member, base.ty);
    let name = CString::new(class.name.unraw().to_string()).unwrap_or_default();
    let name = Literal::c_string(&name);
    let kind = super::factories::kind_of_class(class);
    let ref_object = head.implement(quote!(__rc::RefObject));
    let deref = head.implement(quote!(__rc::core::ops::Deref));
    let [room, this, field] = ["room", "this", "field"].map(local);
    let has_types = class.generics.type_params().next().is_some();
    let is_generic = has_types.then(|| {
        quote!(
            const IS_GENERIC: __rc::core::primitive::bool = true;
        )
    });
    let any_instance = class.with_inferred_arguments();
    let methods = crate::methods::class_constant(&any_instance);

    // A later attribute macro may have changed the struct. The raw pointer proves the field's type,
    // as no deref coercion applies to it, and the reference proves that the field is aligned.
    quote! {
        #[automatically_derived]
        unsafe #ref_object {
            type Base = #base_type;
            type Kind = __rc::#kind;
            const NAME: &'static __rc::core::ffi::CStr = #name;
            const BASE_OFFSET: __rc::core::primitive::usize = {
                let mut #room = <Self as __rc::RefObject>::UNINIT;
                let #this = &raw mut #room as *const Self;
                let #field: *const <Self as __rc::RefObject>::Base = unsafe { &raw const (*#this).#member };
                unsafe { #field.byte_offset_from_unsigned(#this) }
            };
            #methods
            #is_generic
            #more
        }

        #[automatically_derived]
        #deref {
            type Target = #base_type;

            #[inline(always)]
            fn deref(&self) -> &<Self as __rc::core::ops::Deref>::Target {
                &self.#member
            }
        }
    }
}
