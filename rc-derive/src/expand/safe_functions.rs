//! The `CC_SAFE_*` equivalents.

use super::local;
use crate::model::Class;
use proc_macro2::TokenStream;
use quote::quote;

pub fn functions(class: &Class<'_>) -> TokenStream {
    let (visibility, it) = (class.visibility, local("object"));
    let option = quote!(__rc::core::option::Option);
    quote! {
        /// Retains the object, if there is one: `CC_SAFE_RETAIN`.
        #[must_use = "this count is released again at once unless you keep the handle"]
        #[inline]
        #[track_caller]
        #visibility fn safe_retain(#it: #option<&Self>) -> #option<__rc::Retained<Self>> {
            __rc::safe_retain(#it)
        }

        /// Releases the handle, if there is one: `CC_SAFE_RELEASE`.
        #[inline]
        #visibility fn safe_release(#it: #option<__rc::Retained<Self>>) {
            __rc::safe_release(#it);
        }

        /// Empties the slot and releases its value: `CC_SAFE_RELEASE_NULL`.
        #[inline]
        #visibility fn safe_release_null(#it: &__rc::Slot<Self>) {
            __rc::Slot::clear(#it);
        }

        /// Destroys the slot's value: `CC_SAFE_DELETE`.
        ///
        /// # Errors
        ///
        /// If the slot is not its only owner. Nothing changes.
        #[inline]
        #visibility fn safe_delete(#it: &__rc::Slot<Self>)
            -> __rc::core::result::Result<(), __rc::StillRetained>
        {
            __rc::Slot::delete(#it)
        }
    }
}
