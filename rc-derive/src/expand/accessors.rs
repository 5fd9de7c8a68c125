//! `#[rc(get, set, clear)]`.

use super::{blame, local};
use crate::model::{Accessor, AccessorKind, Class, Field};
use proc_macro2::TokenStream;
use quote::quote;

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
    let (verb, access) = describe(accessor.kind);
    let bound = quote!(where for<'__any> #ty: __rc::#access);
    let access = quote!(<#ty as __rc::#access>);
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
    let deprecated = field.attributes.iter().filter(|it| it.path().is_ident("deprecated"));
    quote! {
        #(#deprecated)*
        #[doc = #doc]
        #[inline]
        #[track_caller]
        #visibility fn #name #rest
    }
}

/// A statement for each accessor, which compiles only if the field has a suitable type.
pub fn checks(class: &Class<'_>) -> TokenStream {
    let each = class.fields.iter().flat_map(|field| {
        field.accessors.iter().map(|accessor| {
            let (ty, (_, access)) = (field.ty, describe(accessor.kind));
            quote!(let () = <#ty as __rc::#access>::IMPLEMENTED;)
        })
    });
    each.collect()
}

/// What the documentation says that it does, and rc-core's trait for that.
fn describe(kind: AccessorKind) -> (&'static str, TokenStream) {
    match kind {
        AccessorKind::Get => ("Reads", quote!(Get)),
        AccessorKind::Set => ("Writes", quote!(Set)),
        AccessorKind::Clear => ("Empties", quote!(Clear)),
    }
}
