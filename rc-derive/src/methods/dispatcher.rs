//! The *dispatcher*: the method with the name that the user wrote, which calls through the vtable.
//!
//! Each `unsafe` block holds none of the user's expressions. What it relies on comes from the trait
//! that the block implements, whose methods state their conditions.

use super::attributes::{Attributes, FOR_CALLERS};
use super::model::{Method, Role, ungrouped};
use super::{signature, version};
use crate::expand::{blame, local, parameter_name};
use crate::questions::hash;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Generics, Ident, ReturnType, Signature, Type};

/// What the dispatchers of one block share.
pub struct Dispatchers<'a> {
    /// rc-core's private module.
    pub runtime: &'a TokenStream,
    /// `<Self as …>`, with the block's trait.
    pub block: &'a TokenStream,
    pub generics: &'a Generics,
    pub takes_any_text: bool,
}

impl Dispatchers<'_> {
    pub fn method(&self, method: &Method) -> TokenStream {
        let Method { attributes, visibility, signature: written, .. } = method;
        let Signature { safety, abi, fn_token, generics, output, .. } = written;
        let mut name = method.name().clone();
        // As in a trait's impl, lints leave an override's name alone, even if nothing calls it by that.
        let is_used = (method.role == Role::Override).then(|| {
            name.set_span(blame(&name));
            quote!(#[allow(dead_code)])
        });
        let receiver = written.receiver();
        let mut conversions = TokenStream::new();
        let parameters = signature::parameters(written).zip(names(written)).map(|(input, name)| {
            let (attributes, ty) = (Attributes::new(input.attrs.clone()).for_copies(), &input.ty);
            if self.takes_any_text && quote!(#ty).to_string() == quote!(&str).to_string() {
                conversions.extend(quote!(let #name: &str = #name.as_ref();));
                return quote!(#name: impl AsRef<str>);
            }
            quote!(#attributes #name: #ty)
        });
        // Lints take a signature for the user's only if it ends with their tokens.
        let span = written.paren_token.span.join();
        let inputs = quote_spanned!(span=> (#receiver, #(#parameters),*));
        // If a caller could choose one of the impl's lifetimes, a version might not hold for it.
        let lifetimes: Vec<_> = self.generics.lifetimes().map(|each| &each.lifetime).collect();
        let bounds =
            (!lifetimes.is_empty()).then(|| quote_spanned!(span=> where #(#lifetimes: 'static),*));
        // Rust allows neither attribute on a function that is exported or has another ABI.
        let is_plain = abi.is_none() && !attributes.has("unsafe");
        let hints = is_plain.then(|| quote!(#[inline] #[track_caller]));
        let is_foreign = abi.is_some().then(|| quote!(#[allow(improper_ctypes_definitions)]));
        // The dead-code lint looks only at a method whose braces are the user's. It cannot see a call
        // that goes through an override's dispatcher, so it is let in only where it is expected.
        let braces = if method.role == Role::Virtual && attributes.expects_dead_code() {
            span
        } else {
            Span::call_site()
        };
        let body = self.body(method);
        let body = quote!(#conversions unsafe { #body });
        let (attributes, body) =
            (attributes.named(FOR_CALLERS), quote_spanned!(braces=> { #body }));
        quote! {
            #attributes #hints #is_foreign #is_used
            #visibility #safety #abi #fn_token #name #generics #inputs #output #bounds #body
        }
    }

    fn body(&self, method: &Method) -> TokenStream {
        let Method { signature: written, .. } = method;
        let (block, hash) = (self.block, Literal::u64_unsuffixed(hash(method.name())));
        let this = written.receiver().map(|receiver| receiver.self_token);
        let conditions: Vec<_> =
            signature::parameters(written).map(signature::conditions).collect();
        let names = names(written);
        let arguments = quote!(#(#conditions #names),*);
        let [function, object, pairs] = ["__function", "__object", "__arguments"].map(local);

        let mut body = TokenStream::new();
        if signature::needs_elision(written) {
            // Overrides are checked against this type. Its result is worked out by a trait, so the
            // compiler checks that it is the dispatcher's.
            let in_scope = Signature { generics: Generics::default(), ..written.clone() };
            let pointer = signature::pointer(&in_scope, &quote!(Self), self.runtime);
            body.extend(quote! {
                if false { return #block::find::<#hash, #pointer>(#this).0(#this, #arguments); }
            });
        }
        let pointer = signature::inferred_pointer(written);
        let call = quote! {
            let (#function, #object) = #block::find::<#hash, #pointer>(#this);
            #function(#object, #arguments)
        };
        if !method.is_tracked() {
            return quote!(#body #call);
        }
        quote! {
            #body
            if #block::is_tracked::<#hash>() {
                let #pairs = ();
                #(#conditions let #pairs = (#names, #pairs);)*
                #block::call_tracked::<#hash, _, _>(#this, #pairs)
            } else {
                #call
            }
        }
    }
}

/// The item of `TrackedVersion`: the other end of a dispatcher's `call_tracked`.
pub fn tracked_version(method: &Method) -> TokenStream {
    let parameters = signature::parameters(&method.signature);
    let conditions: Vec<_> = parameters.map(signature::conditions).collect();
    let names: Vec<Ident> =
        (0..conditions.len()).map(|at| local(&format!("__value{at}"))).collect();
    let (last_conditions, last_names) = (conditions.iter().rev(), names.iter().rev());
    let [call, this, pairs] = ["__call", "__object", "__arguments"].map(local);
    let version = version::name(method.name());
    let mut result = quote!(Self::#version(#this, #(#conditions #names),*));
    if !matches!(&method.signature.output, ReturnType::Type(_, ty) if matches!(ungrouped(ty), Type::Never(_)))
    {
        result = quote!(#call.finish(#result));
    }
    quote! {
        unsafe fn call(#call: __rc::TrackedCall<Self>) {
            unsafe {
                let (#this, #pairs) = #call.arguments();
                #(#last_conditions let (#last_names, #pairs) = #pairs;)*
                let () = #pairs;
                #result;
            }
        }
    }
}

/// A name for each parameter, whatever its pattern.
fn names(signature: &Signature) -> Vec<Ident> {
    let parameters = signature::parameters(signature).enumerate();
    parameters.map(|(index, input)| parameter_name(&input.pat, index)).collect()
}
