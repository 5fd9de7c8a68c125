//! `#[rc(shared)]`.

use super::{blame, local};
use crate::model::{Class, Shared};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn functions(class: &Class<'_>) -> TokenStream {
    let Some(shared) = &class.shared else { return TokenStream::new() };
    let visibility = class.visibility;
    let bound = class.is_generic().then(|| quote!(where Self: __rc::Create));
    let ownership = ownership(shared);
    let instance = quote_spanned!(blame(&shared.key)=> __rc::shared::<Self>(#ownership));
    let lifetime = if shared.is_weak {
        " It lives only while something retains it. A new one is autoreleased, if a pool is open."
    } else {
        " The thread retains it until `purge_shared`."
    };
    let instance_name = local("instance");
    quote! {
        /// This thread's instance, made by `create` on first use.
        #[doc = #lifetime]
        ///
        /// While an initialiser that takes `&self` runs, this is the instance that it runs on.
        ///
        /// # Panics
        ///
        /// If the initialiser fails, or if this is called before the object exists: from `Default`,
        /// or from an initialiser that returns `Self`.
        #[inline]
        #[track_caller]
        #visibility fn shared() -> __rc::Retained<Self> #bound {
            #instance
        }

        /// This thread's instance, if it has one. It never makes one, so it suits destructors.
        #[inline]
        #[must_use]
        #visibility fn try_shared() -> __rc::core::option::Option<__rc::Retained<Self>> {
            __rc::try_shared::<Self>()
        }

        /// Makes `instance`, which may be of a subclass, this thread's, in place of the old one.
        #[inline]
        #[track_caller]
        #visibility fn set_shared(#instance_name: &Self) {
            __rc::set_shared::<Self>(#instance_name, #ownership);
        }

        /// Lets go of this thread's instance. The next `shared` makes a new one.
        #[inline]
        #visibility fn purge_shared() {
            __rc::purge_shared::<Self>();
        }
    }
}

pub fn ownership(shared: &Shared) -> TokenStream {
    if shared.is_weak { quote!(__rc::Ownership::Weak) } else { quote!(__rc::Ownership::Strong) }
}
