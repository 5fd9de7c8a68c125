//! What a type that cannot be a class gets, so that its uses add no errors to the first.

use crate::expand;
use crate::model::Class;
use proc_macro2::TokenStream;
use quote::quote;

/// Always emitted beside a `compile_error!`, so none of it can run.
pub fn stub(class: &Class<'_>) -> TokenStream {
    let head = expand::Head::of(class);
    let ref_object = head.implement(quote!(__rc::RefObject));
    let listings = expand::interfaces::listings(class);
    let methods = expand::methods(class, &head);
    expand::in_scope(
        &class.runtime,
        quote! {
            unsafe #ref_object {
                type Base = __rc::Object;
                type Kind = __rc::NoInitialiser;
                const NAME: &'static __rc::core::ffi::CStr = c"";
                const BASE_OFFSET: usize = 0;
            }
            #listings
            #methods
        },
    )
}
