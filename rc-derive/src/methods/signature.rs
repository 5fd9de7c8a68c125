//! A virtual method's signature, as the type of a function pointer.

use super::attributes::{Attributes, CONDITIONS};
use super::model::ungrouped;
use crate::expand::blame;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{FnArg, Lifetime, PatType, ReceiverKind, ReturnType, Safety, Signature, Type};

/// If the method takes `&self`, the lifetime that is written there.
pub fn self_lifetime(signature: &Signature) -> Option<Option<&Lifetime>> {
    let lifetime = match &signature.receiver()?.kind {
        ReceiverKind::Reference(_, lifetime, None) => lifetime,
        ReceiverKind::Typed(_, ty) => match ungrouped(ty) {
            Type::Reference(ty) if ty.mutability.is_none() && is_named(&ty.elem, &["Self"]) => {
                &ty.lifetime
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(lifetime.as_ref().filter(|lifetime| lifetime.ident != "_"))
}

/// The parameters after `&self`.
pub fn parameters(signature: &Signature) -> impl Iterator<Item = &PatType> {
    signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(input) => Some(input),
        FnArg::Receiver(_) => None,
    })
}

/// A parameter's `#[cfg]` attributes.
pub fn conditions(parameter: &PatType) -> TokenStream {
    Attributes::new(parameter.attrs.clone()).named(CONDITIONS)
}

/// `unsafe` and `extern "…"`, where the method has them.
fn qualifiers(signature: &Signature, span: Span) -> TokenStream {
    let is_unsafe = !matches!(signature.safety, Safety::Default);
    let (word, abi) = (is_unsafe.then(|| quote_spanned!(span=> unsafe)), &signature.abi);
    quote!(#word #abi)
}

/// The method as a `fn` pointer that takes `&class` as its `&self`. `runtime` is rc-core's private module.
pub fn pointer(signature: &Signature, class: &TokenStream, runtime: &TokenStream) -> TokenStream {
    let span = blame(&signature.ident);
    let mut lifetimes: Vec<Lifetime> =
        signature.generics.lifetimes().map(|each| each.lifetime.clone()).collect();
    let mut this = self_lifetime(signature).flatten().cloned();
    let mut output = signature.output.to_token_stream();
    if needs_elision(signature) {
        let this = this.get_or_insert_with(|| {
            let this = Lifetime::new("'__self", span);
            lifetimes.push(this.clone());
            this
        });
        output = quote_spanned!(span=> -> <fn(&()) #output as #runtime::ResultFor<#this>>::Output);
    }
    let binder = (!lifetimes.is_empty()).then(|| quote_spanned!(span=> for<#(#lifetimes),*>));
    let qualifiers = qualifiers(signature, span);
    let types = parameters(signature).map(|parameter| {
        let (conditions, ty) = (conditions(parameter), &parameter.ty);
        quote!(#conditions #ty)
    });
    quote_spanned!(span=> #binder #qualifiers fn(&#this #class, #(#types),*) #output)
}

/// The same, with a raw pointer for `&self`, and the other types left to inference.
pub fn inferred_pointer(signature: &Signature) -> TokenStream {
    let (conditions, abi) = (parameters(signature).map(conditions), &signature.abi);
    quote!(#abi fn(_, #(#conditions _),*) -> _)
}

/// In a method's result, an elided lifetime is that of `&self`. A `fn` pointer has no such rule, so
/// it needs help if both the result and another parameter may have a lifetime.
pub fn needs_elision(signature: &Signature) -> bool {
    matches!(&signature.output, ReturnType::Type(_, ty) if !is_scalar(ty))
        && !parameters(signature).all(|parameter| is_scalar(&parameter.ty))
}

/// Whether the method's types show a lifetime, so that it may differ from its base's in that alone.
pub fn shows_a_lifetime(signature: &Signature) -> bool {
    let (types, output) = (parameters(signature).map(|it| &it.ty), &signature.output);
    let is_wanted = |is_lifetime, token: &TokenTree| {
        is_lifetime || matches!(token, TokenTree::Punct(mark) if "&!".contains(mark.as_char()))
    };
    any_token(&quote!(#(#types)* #output), &is_wanted).is_some()
}

/// Whether the method might be `fn(&self, f32)`, which a timer can call. A name may be an alias.
pub fn could_be_a_handler(signature: &Signature) -> bool {
    let could_be_alias = |ty: &Type| match ungrouped(ty) {
        Type::Path(_) => !is_scalar(ty) && !is_named(ty, &["String"]),
        other => matches!(other, Type::Macro(_) | Type::Paren(_)),
    };
    let could_be_f32 = |it: &PatType| is_named(&it.ty, &["f32"]) || could_be_alias(&it.ty);
    let could_be_unit = match &signature.output {
        ReturnType::Default => true,
        ReturnType::Type(_, ty) => is_unit(ty) || could_be_alias(ty),
    };
    // A parameter with an attribute may be configured out.
    let always = parameters(signature).filter(|parameter| parameter.attrs.is_empty());
    could_be_unit && always.count() <= 1 && parameters(signature).any(could_be_f32)
}

fn is_scalar(ty: &Type) -> bool {
    const NAMES: &[&str] = &[
        "f32", "bool", "u32", "i32", "usize", "u8", "f64", "char", "i8", "u16", "i16", "u64",
        "i64", "isize",
    ];
    is_unit(ty) || matches!(ungrouped(ty), Type::Never(_)) || is_named(ty, NAMES)
}

fn is_unit(ty: &Type) -> bool {
    matches!(ungrouped(ty), Type::Tuple(tuple) if tuple.elems.is_empty())
}

fn is_named(ty: &Type, names: &[&str]) -> bool {
    let Type::Path(ty) = ungrouped(ty) else { return false };
    ty.path.get_ident().is_some_and(|word| names.contains(&word.to_string().as_str()))
}

/// The first token at any depth that `is_wanted`, which is also told whether it follows a `'`.
pub fn any_token(
    tokens: &TokenStream,
    is_wanted: &dyn Fn(bool, &TokenTree) -> bool,
) -> Option<TokenTree> {
    let mut is_lifetime = false;
    tokens.clone().into_iter().find_map(|token| {
        let is_quote = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\'');
        let is_lifetime = std::mem::replace(&mut is_lifetime, is_quote);
        match &token {
            TokenTree::Group(group) => any_token(&group.stream(), is_wanted),
            _ => is_wanted(is_lifetime, &token).then_some(token),
        }
    })
}
