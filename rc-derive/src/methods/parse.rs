//! From the `impl` block to the model. Bodies stay tokens, which keeps the macro quick.

use super::attributes::{Attributes, CONDITIONS};
use super::model::{Block, Method, Options, Role};
use super::{macro_calls, recover, valid};
use crate::errors::Errors;
use crate::keys::Grammar;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, Generics, ImplItem, Result, Signature, Token, Visibility, braced, parse_quote,
};

const ON_BLOCK: Grammar = Grammar {
    attribute: "methods",
    place: "an `impl`",
    keys: &[
        ("crate", "crate = renamed_rc_core"),
        ("__callable_unplaced", ""),
        ("__takes_any_text", ""),
    ],
    repeatable: &[],
};

const ON_METHOD: Grammar = Grammar {
    attribute: "rc",
    place: "a method",
    keys: &[("virtual", "virtual"), ("override", "override")],
    repeatable: &[],
};

const NOT_A_BLOCK: &str = "`#[methods]` goes on a class's own `impl Class { … }`; to vary a trait's method in a subclass, have it call a virtual method there";

pub fn options(arguments: TokenStream, errors: &mut Errors) -> Options {
    let mut options = Options {
        runtime: parse_quote!(::rc_core),
        is_callable_unplaced: false,
        takes_any_text: false,
    };
    ON_BLOCK.read(&[parse_quote!(#[methods(#arguments)])], errors, |name, key| {
        match name {
            "crate" => options.runtime = key.value()?,
            "__takes_any_text" => options.takes_any_text = true,
            _ => options.is_callable_unplaced = true,
        }
        Ok(())
    });
    options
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
    attributes.extend(items.call(Attribute::parse_inner)?);
    let mut block = Block {
        attributes: Attributes::new(attributes),
        generics,
        class,
        methods: Vec::new(),
        other_items: TokenStream::new(),
        written_by_macros: Vec::new(),
    };
    read_items(&items, &mut block, errors)?;
    Ok(block)
}

fn read_items(input: ParseStream<'_>, block: &mut Block, errors: &mut Errors) -> Result<()> {
    while !input.is_empty() {
        // An item that a `macro_rules!` passed in is a group with no delimiters. So is a visibility.
        let ahead = input.fork();
        if let TokenTree::Group(group) = ahead.parse()?
            && group.delimiter() == Delimiter::None
            && syn::parse2::<Visibility>(group.stream()).is_err()
        {
            input.advance_to(&ahead);
            (|item: ParseStream<'_>| read_items(item, block, errors)).parse2(group.stream())?;
            continue;
        }
        let tokens = recover::next_item(input)?;
        if let Ok(method) = method.parse2(tokens.clone()) {
            add_method(method, block, errors);
        } else if let Ok(item) = syn::parse2(tokens.clone()) {
            add_other_item(&item, block, errors);
        } else if let Some(method) = recover::method(tokens.clone()) {
            // The compiler has parsed the block already, and has said what it expected.
            errors.at(method.name(), "this method's signature or body is incomplete");
            block.methods.push(method);
        } else {
            errors.at(tokens, "expected a method, a constant or a macro call");
        }
    }
    Ok(())
}

fn method(input: ParseStream<'_>) -> Result<Method> {
    let attributes = Attributes::new(input.call(Attribute::parse_outer)?);
    let (visibility, signature): (Visibility, Signature) = (input.parse()?, input.parse()?);
    // A body that a `macro_rules!` passed in is a group with no delimiters, around the braces.
    let body = match input.parse() {
        Ok(TokenTree::Group(body)) if recover::is_body(&body) => Some(body),
        Ok(TokenTree::Punct(mark)) if mark.as_char() == ';' => None,
        _ => return Err(input.error("expected a body or `;`")),
    };
    Ok(Method { attributes, visibility, signature, body, role: Role::Ordinary })
}

fn add_other_item(item: &ImplItem, block: &mut Block, errors: &mut Errors) {
    if let ImplItem::Macro(call) = item {
        let conditions = Attributes::new(call.attrs.clone()).named(CONDITIONS);
        let names = errors.ok(macro_calls::method_names(&call.mac)).unwrap_or_default();
        block.written_by_macros.extend(names.into_iter().map(|name| (conditions.clone(), name)));
    }
    item.to_tokens(&mut block.other_items);
}

fn add_method(mut method: Method, block: &mut Block, errors: &mut Errors) {
    // These change what is generated, so under a `cfg_attr` the method is added once for each case.
    if let Some(cases) = method.attributes.split_on(&["rc", "track_caller", "target_feature"]) {
        for attributes in cases {
            add_method(Method { attributes, ..method.clone() }, block, errors);
        }
        return;
    }
    let is_twin = |other: &Method| other.name() == method.name() && !other.attributes.has("cfg");
    if !method.attributes.has("cfg") && block.methods.iter().any(is_twin) {
        let message = "the block already has a method of this name, and Rust has no overloading: rename or remove this one";
        return errors.at(method.name(), message);
    }
    let before = errors.count();
    let marks = method.attributes.take("rc");
    ON_METHOD.read(&marks, errors, |name, key| {
        if method.role != Role::Ordinary {
            let message = "a method is `virtual` where it is first declared, and only `override` in subclasses: keep one";
            return Err(Error::new(key.name.span(), message));
        }
        method.role = if name == "virtual" { Role::Virtual } else { Role::Override };
        Ok(())
    });
    if let (Some(mark), Role::Ordinary, true) =
        (marks.first(), method.role, errors.count() == before)
    {
        errors.at(mark, "write `#[rc(virtual)]` or `#[rc(override)]`");
    }
    if method.is_in_vtable() {
        errors.ok(valid::check(&method, block));
    }
    if method.body.is_none() && method.role != Role::Virtual && errors.count() == before {
        let message = "this method needs a body: only an `#[rc(virtual)]` one can be abstract";
        errors.at(method.name(), message);
    }
    if errors.count() != before {
        method.role = Role::Mistaken;
    }
    block.methods.push(method);
}
