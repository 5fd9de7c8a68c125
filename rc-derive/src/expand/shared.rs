//! `#[rc(shared)]`.

use super::blame;
use crate::model::Class;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn functions(class: &Class<'_>) -> TokenStream {
    let Some(key) = &class.shared else { return TokenStream::new() };
    let visibility = class.visibility;
    let bound = class.is_generic().then(|| quote!(where Self: __rc::Create));
    let instance = quote_spanned!(blame(key)=> __rc::shared::<Self>());
    quote! {
        /// This thread's instance, made by `create` on first use.
        ///
        /// # Panics
        ///
        /// If the initialiser fails, or calls `shared` itself.
        #[inline]
        #[track_caller]
        #visibility fn shared() -> __rc::Retained<Self> #bound {
            #instance
        }

        /// Releases this thread's instance. The next `shared` makes a new one.
        #[inline]
        #visibility fn purge_shared() {
            __rc::purge_shared::<Self>();
        }
    }
}
