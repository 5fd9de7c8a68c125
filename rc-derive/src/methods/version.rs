//! The *version*: the hidden method that holds one class's body for a virtual method.

use super::attributes::{CONDITIONS, FOR_CALLERS, LINT_LEVELS};
use super::model::Method;
use super::signature;
use crate::expand::blame;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{FnArg, Ident, Signature, parse_quote};

/// The hidden method that is one class's version of `method`.
pub fn name(method: &Ident) -> Ident {
    format_ident!("__version_of_{}", method.unraw(), span = blame(method))
}

/// A version is `pub`, because a subclass in any module may override a private method, as in C++.
fn hidden_and_public() -> TokenStream {
    quote!(#[doc(hidden)] #[allow(private_interfaces)] pub)
}

pub fn with_body(method: &Method, body: &TokenStream) -> TokenStream {
    let is_elsewhere =
        |name: &str| [FOR_CALLERS, CONDITIONS, LINT_LEVELS].iter().any(|it| it.contains(&name));
    let attributes = method.attributes.filtered(|name| !is_elsewhere(name));
    let Signature { safety, abi, fn_token, generics, inputs, output, .. } = &method.signature;
    let (name, public) = (self::name(method.name()), hidden_and_public());
    quote!(#attributes #public #safety #abi #fn_token #name #generics (#inputs) #output #body)
}

/// What `super` finds for an abstract method: a version whose bound never holds.
pub fn missing(method: &Method, runtime: &TokenStream) -> TokenStream {
    let Signature { generics, output, .. } = &method.signature;
    let (name, public) = (self::name(method.name()), hidden_and_public());
    let receiver = method.signature.receiver();
    let parameters = signature::parameters(&method.signature).map(|parameter| {
        let (conditions, ty) = (signature::conditions(parameter), &parameter.ty);
        quote!(#conditions _: #ty)
    });
    quote! {
        #public fn #name #generics (#receiver, #(#parameters),*) #output
        where for<'__any> Self: #runtime::HasBody
        { #runtime::core::unreachable!() }
    }
}

/// For a method with a mistake: its body under another name, and a method and a version to call.
pub fn stand_ins(method: &Method, body: Option<TokenStream>) -> TokenStream {
    let Method { attributes, visibility, signature, .. } = method;
    let (name, conditions) = (method.name(), method.conditions());
    let mut output = TokenStream::new();
    if let Some(body) = body {
        let ident = format_ident!("__mistaken_{}", name.unraw(), span = blame(name));
        let signature = Signature { ident, ..signature.clone() };
        output.extend(quote!(#attributes #signature #body));
    }
    let shared = with_shared_self(signature);
    let version = Signature { ident: self::name(name), ..shared.clone() };
    let named = if signature.receiver().is_some() { &shared } else { signature };
    output.extend(quote! {
        #conditions #[allow(unused)] #visibility #named { loop {} }
        #conditions #[allow(unused)] #[doc(hidden)] pub #version { loop {} }
    });
    output
}

/// `signature`, taking `&self` whatever it took.
fn with_shared_self(signature: &Signature) -> Signature {
    let mut shared = signature.clone();
    if signature::self_lifetime(signature).is_none() {
        let others = signature::parameters(signature).cloned().map(FnArg::Typed);
        shared.inputs = std::iter::once(parse_quote!(&self)).chain(others).collect();
    }
    shared
}
