//! Whether one function pointer can stand for a method.

use super::model::{Block, Method};
use super::signature::{any_token, self_lifetime};
use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::{Error, GenericParam, Lifetime, Result, Safety};

const GENERIC: &str = "a virtual method cannot be generic over types or constants, because its vtable holds one function: take `&dyn Trait` or a concrete type, or have a generic method call this one";
const BOUNDED: &str =
    "a virtual method's lifetimes cannot have bounds: use one lifetime for both, or `'static`";

fn refuse(tokens: impl ToTokens, message: &str) -> Result<()> {
    Err(Error::new_spanned(tokens, message))
}

pub fn check(method: &Method, block: &Block) -> Result<()> {
    let signature = &method.signature;
    if let Some(word) = signature.constness {
        return refuse(
            word,
            "a virtual method cannot be `const`, because its version is chosen when the program runs: remove `const`",
        );
    }
    if let Some(word) = signature.asyncness {
        return refuse(
            word,
            "a virtual method cannot be `async`, because each version's future has its own type: return `Pin<Box<dyn Future<Output = …> + '_>>`",
        );
    }
    if self_lifetime(signature).is_none() {
        let message =
            "a virtual method takes `&self`: objects are shared, so put what changes in a `Cell`";
        return refuse(method.name(), message);
    }
    if method.attributes.has("target_feature") && matches!(signature.safety, Safety::Default) {
        return refuse(
            method.name(),
            "a virtual method with `#[target_feature]` must be `unsafe`, because a call through a base cannot see the attribute: or have it call an ordinary method that has it",
        );
    }
    for parameter in &signature.generics.params {
        match parameter {
            GenericParam::Lifetime(lifetime) if lifetime.bounds.is_empty() => {}
            GenericParam::Lifetime(_) => return refuse(parameter, BOUNDED),
            _ => return refuse(parameter, GENERIC),
        }
    }
    if let Some(bounds) =
        signature.generics.where_clause.as_ref().filter(|it| !it.predicates.is_empty())
    {
        return refuse(
            bounds,
            "a virtual method cannot have a `where` clause: put a type's bounds on the class, and use one lifetime in place of two",
        );
    }
    let (inputs, output) = (signature.inputs.to_token_stream(), signature.output.to_token_stream());
    let is_impl =
        |_: bool, token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "impl");
    if let Some(word) = any_token(&inputs, &is_impl) {
        return refuse(word, GENERIC);
    }
    if let Some(word) = any_token(&output, &is_impl) {
        return refuse(
            word,
            "a virtual method cannot return `impl Trait`, because each version would return another type: return `Box<dyn Trait>` or a concrete type",
        );
    }

    let find = |tokens, lifetime: &Lifetime| {
        any_token(tokens, &|is_lifetime, token| {
            is_lifetime && matches!(token, TokenTree::Ident(word) if *word == lifetime.ident)
        })
    };
    for lifetime in signature.generics.lifetimes().map(|each| &each.lifetime) {
        if let (None, Some(word)) = (find(&inputs, lifetime), find(&output, lifetime)) {
            return refuse(
                word,
                "a lifetime in a virtual method's result must also be in a parameter: put it on `&self`, or write `'static`",
            );
        }
    }
    let class = block.class.to_token_stream();
    for lifetime in block.generics.lifetimes().map(|each| &each.lifetime) {
        if let (None, Some(word)) =
            (find(&class, lifetime), find(&inputs, lifetime).or(find(&output, lifetime)))
        {
            return refuse(
                word,
                &format!(
                    "a virtual method cannot use a lifetime of the `impl`, because each caller chooses it afresh: declare it on the method, as in `fn {}<{lifetime}>(…)`",
                    method.name()
                ),
            );
        }
    }
    Ok(())
}
