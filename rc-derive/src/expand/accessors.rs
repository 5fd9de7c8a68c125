//! `#[rc(get, set, clear)]`.

use super::{blame, local};
use crate::model::{Accessor, AccessorKind, Class, Field};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{PathArguments, Type};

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
    let bound = (!surely_fits(ty, accessor.kind) || class.is_generic())
        .then(|| quote!(where for<'__any> #ty: __rc::#access));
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
        field.accessors.iter().filter(|it| !surely_fits(field.ty, it.kind)).map(|accessor| {
            let (ty, (_, access)) = (field.ty, describe(accessor.kind));
            quote!(let () = <#ty as __rc::#access>::IMPLEMENTED;)
        })
    });
    each.collect()
}

/// Whether the spelling of `ty` shows that it suits the accessor, which saves the compiler a bound and a
/// check. If a name means something else, the mistake only gives more than one error.
fn surely_fits(ty: &Type, kind: AccessorKind) -> bool {
    const COPIED: &[&str] = &["bool", "f32", "f64", "i32", "i64", "u8", "u32", "u64", "usize"];
    let Type::Path(ty) = ty else { return false };
    let Some(last) = ty.path.segments.last() else { return false };
    let PathArguments::AngleBracketed(inside) = &last.arguments else { return false };
    match (last.ident.to_string().as_str(), kind) {
        ("Slot" | "WeakSlot", _) | ("Cell" | "RefCell", AccessorKind::Set) => true,
        ("Cell", AccessorKind::Get) => {
            COPIED.contains(&inside.args.to_token_stream().to_string().as_str())
        }
        _ => false,
    }
}

/// What the documentation says that it does, and rc-core's trait for that.
fn describe(kind: AccessorKind) -> (&'static str, TokenStream) {
    match kind {
        AccessorKind::Get => ("Reads", quote!(Get)),
        AccessorKind::Set => ("Writes", quote!(Set)),
        AccessorKind::Clear => ("Empties", quote!(Clear)),
    }
}
