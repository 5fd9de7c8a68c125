//! A virtual method's signature, as the type of a function pointer.

use crate::expand::blame;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Error, FnArg, GenericParam, Lifetime, ParenthesizedGenericArguments, ReceiverKind, Result,
    Safety, Signature, Type, TypeFnPtr, TypeImplTrait, TypeReference,
};

/// Whether one function pointer can stand for the method.
pub fn check(signature: &Signature) -> Result<()> {
    let refuse = |tokens: &dyn ToTokens, message: &str| Err(Error::new_spanned(tokens, message));
    let generic = "a virtual method cannot be generic over types, because its table holds one function: take `&dyn Trait` or a concrete type, or have a generic method call this one";
    if signature.constness.is_some()
        || signature.asyncness.is_some()
        || signature.abi.is_some()
        || !matches!(signature.safety, Safety::Default)
    {
        return refuse(
            &signature.ident,
            "a virtual method cannot be `const`, `async`, `unsafe` or `extern`: have such a method call this one",
        );
    }
    if !signature
        .receiver()
        .is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(_, _, None)))
    {
        return refuse(
            &signature.ident,
            "a virtual method takes `&self`: objects are shared, so put what changes in a `Cell`",
        );
    }
    let bounded = "a virtual method's lifetimes cannot have bounds: use one lifetime for both";
    for parameter in &signature.generics.params {
        match parameter {
            GenericParam::Lifetime(lifetime) if lifetime.bounds.is_empty() => {}
            GenericParam::Lifetime(_) => return refuse(parameter, bounded),
            _ => return refuse(parameter, generic),
        }
    }
    if let Some(bounds) = &signature.generics.where_clause {
        return refuse(
            bounds,
            "a virtual method cannot have a `where` clause: put the bounds on the class",
        );
    }
    let mut found = FindImplTrait(None);
    found.visit_signature_mut(&mut signature.clone());
    found.0.map_or(Ok(()), |ty| refuse(&ty, generic))
}

struct FindImplTrait(Option<TypeImplTrait>);

impl VisitMut for FindImplTrait {
    fn visit_type_impl_trait_mut(&mut self, ty: &mut TypeImplTrait) {
        self.0.get_or_insert_with(|| ty.clone());
    }
}

/// The two spellings of one method.
pub struct Pointers {
    /// `for<'this> fn(&'this Self, A) -> R`: one class's version.
    pub own: TokenStream,
    /// The same with `&self` as a raw pointer, which is one type for the versions of every class.
    pub erased: TokenStream,
}

pub fn pointers(signature: &Signature) -> Pointers {
    let mut lifetimes: Vec<Lifetime> =
        signature.generics.lifetimes().map(|each| each.lifetime.clone()).collect();
    let this = match signature.receiver().map(|receiver| &receiver.kind) {
        Some(ReceiverKind::Reference(_, Some(named), _)) if named.ident != "_" => named.clone(),
        _ => {
            let this = Lifetime::new("'__self", Span::call_site());
            lifetimes.push(this.clone());
            this
        }
    };
    let mut output = signature.output.clone();
    NameElided(&this).visit_return_type_mut(&mut output);
    let types = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(input) => Some(&input.ty),
        FnArg::Receiver(_) => None,
    });
    let span = blame(&signature.ident);
    let (binder, types) = (quote_spanned!(span=> for<#(#lifetimes),*>), quote!(#(#types),*));
    Pointers {
        own: quote!(#binder fn(&#this Self, #types) #output),
        erased: quote_spanned!(span=> #binder unsafe fn(*const &#this (), #types) #output),
    }
}

/// In a method's result, an elided lifetime is that of `&self`. A pointer's type must say so.
struct NameElided<'a>(&'a Lifetime);

impl VisitMut for NameElided<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.0.clone();
        }
    }

    fn visit_type_reference_mut(&mut self, ty: &mut TypeReference) {
        ty.lifetime.get_or_insert_with(|| self.0.clone());
        visit_mut::visit_type_reference_mut(self, ty);
    }

    // `fn(&u8)` and `Fn(&u8)` elide lifetimes of their own.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut TypeFnPtr) {}
    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut ParenthesizedGenericArguments) {
    }
}

/// Whether the method might be `fn(&self, f32)`, which a timer can call. A name may be an alias.
pub fn could_be_a_handler(signature: &Signature) -> bool {
    let could_be_f32 = |ty: &Type| match ty {
        Type::Reference(_) | Type::Array(_) | Type::Tuple(_) => false,
        Type::Path(ty) => !["bool", "u8", "i32", "u32"].iter().any(|name| ty.path.is_ident(name)),
        _ => true,
    };
    signature.inputs.len() == 2
        && matches!(&signature.inputs[1], FnArg::Typed(input) if could_be_f32(&input.ty))
}
