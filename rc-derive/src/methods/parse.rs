//! From the `impl` block to the model. Bodies stay tokens, which keeps the macro quick.

use super::model::{Block, Method, Role};
use super::signature;
use crate::errors::Errors;
use crate::keys::Grammar;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{
    Attribute, Error, Generics, ImplItem, Path, Result, Signature, Token, Visibility, braced,
    parse_quote,
};

const ON_BLOCK: Grammar = Grammar {
    attribute: "methods",
    place: "an `impl`",
    keys: &[("crate", "crate = renamed_rc_core"), ("__callable_unplaced", "")],
    repeatable: &[],
};

const ON_METHOD: Grammar = Grammar {
    attribute: "rc",
    place: "a method",
    keys: &[("virtual", "virtual"), ("override", "override")],
    repeatable: &[],
};

const NOT_A_BLOCK: &str = "`#[methods]` goes on a class's own `impl Class { … }`; to vary a trait's method in a subclass, have it call a virtual method there";

/// The path to rc-core.
pub fn runtime(arguments: TokenStream, errors: &mut Errors) -> (Path, bool) {
    let mut callable_unplaced = false;
    let mut runtime = parse_quote!(::rc_core);
    ON_BLOCK.read(&[parse_quote!(#[methods(#arguments)])], errors, |name, key| {
        if name == "crate" {
            runtime = key.value()?;
        } else {
            callable_unplaced = true;
        }
        Ok(())
    });
    (runtime, callable_unplaced)
}

pub fn block(input: ParseStream<'_>, errors: &mut Errors) -> Result<Block> {
    let mut attributes = input.call(Attribute::parse_outer)?;
    input.parse::<Token![impl]>().map_err(|error| Error::new(error.span(), NOT_A_BLOCK))?;
    let mut generics: Generics = input.parse()?;
    let class = input.parse()?;
    if input.peek(Token![for]) {
        return Err(Error::new_spanned(class, NOT_A_BLOCK));
    }
    generics.where_clause = input.parse()?;
    let items;
    braced!(items in input);
    for inner in items.call(Attribute::parse_inner)? {
        attributes.push(Attribute { style: syn::AttrStyle::Outer, ..inner });
    }

    let (mut methods, mut other_items) = (Vec::new(), TokenStream::new());
    while !items.is_empty() {
        let ahead = items.fork();
        if let Ok(found) = method(&ahead) {
            items.advance_to(&ahead);
            methods.push(with_role(found, errors));
        } else {
            items.parse::<ImplItem>()?.to_tokens(&mut other_items);
        }
    }
    Ok(Block { attributes, generics, class, methods, other_items })
}

fn method(input: ParseStream<'_>) -> Result<Method> {
    let attributes = input.call(Attribute::parse_outer)?;
    let (visibility, signature): (Visibility, Signature) = (input.parse()?, input.parse()?);
    // A body that a `macro_rules!` passed in is a group with no delimiters, around the braces.
    let body = match input.parse()? {
        TokenTree::Group(body) => Some(body),
        TokenTree::Punct(mark) if mark.as_char() == ';' => None,
        other => return Err(Error::new(other.span(), "expected a body or `;`")),
    };
    Ok(Method { attributes, visibility, signature, body, role: Role::Ordinary })
}

fn with_role(mut method: Method, errors: &mut Errors) -> Method {
    let before = errors.count();
    ON_METHOD.read(&method.attributes, errors, |name, key| {
        if method.role != Role::Ordinary {
            let message = "a method is `virtual` where it is first declared, and only `override` in subclasses: keep one";
            return Err(Error::new(key.name.span(), message));
        }
        method.role = if name == "virtual" { Role::Virtual } else { Role::Override };
        Ok(())
    });
    method.attributes.retain(|attribute| !attribute.path().is_ident("rc"));
    if method.role != Role::Ordinary {
        errors.ok(signature::check(&method.signature));
    }
    if method.body.is_none() && method.role != Role::Virtual && errors.count() == before {
        let message = "this method needs a body: only an `#[rc(virtual)]` one can be abstract";
        errors.at(&method.signature.ident, message);
    }
    if errors.count() != before {
        method.role = Role::Mistaken;
    }
    method
}
