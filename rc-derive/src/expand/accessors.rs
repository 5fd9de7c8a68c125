//! `#[rc(get, set, clear)]`.

use super::{blame, local};
use crate::model::{Accessor, AccessorKind, Class, Field};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn functions(class: &Class<'_>) -> TokenStream {
    let each = class.fields.iter().flat_map(|field| {
        field.accessors.iter().map(move |accessor| function(class, field, accessor))
    });
    each.collect()
}

fn function(class: &Class<'_>, field: &Field<'_>, accessor: &Accessor) -> TokenStream {
    let (visibility, member, ty, value) =
        (class.visibility, &field.member, field.ty, local("value"));
    let mut name = accessor.name.clone();
    name.set_span(blame(&name));
    let (verb, access) = match accessor.kind {
        AccessorKind::Get => ("Reads", quote!(Get)),
        AccessorKind::Set => ("Writes", quote!(Set)),
        AccessorKind::Clear => ("Empties", quote!(Clear)),
    };
    let bound = class.is_generic().then(|| quote!(where #ty: __rc::#access));
    let access = quote_spanned!(blame(ty)=> <#ty as __rc::#access>);
    let rest = match accessor.kind {
        AccessorKind::Get => {
            quote!((&self) -> #access::Value #bound { #access::get(&self.#member) })
        }
        AccessorKind::Set => {
            quote!((&self, #value: #access::Value<'_>) #bound { #access::set(&self.#member, #value); })
        }
        AccessorKind::Clear => quote!((&self) #bound { #access::clear(&self.#member); }),
    };
    let doc = format!("{verb} the field `{}`.", field.name());
    quote! {
        #[doc = #doc]
        #[inline]
        #[track_caller]
        #visibility fn #name #rest
    }
}
