//! The rules that span more than one attribute.
//!
//! These give friendly errors. Soundness rests on their twins in the generated code instead.

use crate::errors::Errors;
use crate::model::Class;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Data, DeriveInput, Member, Meta};

/// Returns the index of the base field, or `None` if the type cannot be a class at all.
pub fn check(input: &DeriveInput, class: &mut Class<'_>, errors: &mut Errors) -> Option<usize> {
    remove_repeats(class, errors);
    if can_be_a_class(input, errors) { find_base(class, errors) } else { None }
}

/// Reports why not, if the answer is no.
fn can_be_a_class(input: &DeriveInput, errors: &mut Errors) -> bool {
    let keyword = match &input.data {
        Data::Struct(_) => None,
        Data::Enum(data) => Some(data.enum_token.to_token_stream()),
        Data::Union(data) => Some(data.union_token.to_token_stream()),
    };
    if let Some(keyword) = keyword {
        let message = format!(
            "a class must be a struct: put this {keyword} in a field of a struct that has `base: Object`"
        );
        errors.at(keyword, message);
    } else if let Some(lifetime) = input.generics.lifetimes().next() {
        errors.at(
            lifetime,
            "a class cannot borrow, because its objects outlive any scope: own the data, or hold it in a `Retained` or a `Weak`",
        );
    } else if let Some(packed) = packed(input) {
        errors.at(
            packed,
            "a class cannot be packed, because its header must be aligned: remove `packed`",
        );
    } else {
        return true;
    }
    false
}

fn packed(input: &DeriveInput) -> Option<TokenTree> {
    input.attrs.iter().find_map(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("repr") => list
            .tokens
            .clone()
            .into_iter()
            .find(|token| matches!(token, TokenTree::Ident(word) if word == "packed")),
        _ => None,
    })
}

fn find_base(class: &Class<'_>, errors: &mut Errors) -> Option<usize> {
    let mut marked = class.fields.iter().enumerate().filter(|(_, field)| field.base.is_some());
    let first = marked.next().map(|(index, _)| index);
    for (_, extra) in marked {
        errors
            .at(&extra.base, "a class has one base: remove this `base`, and use the field by name");
    }
    let base = first.or_else(|| {
        let is_base = |member: &Member| matches!(member, Member::Named(name) if name == "base");
        class.fields.iter().position(|field| is_base(&field.member))
    });
    if base.is_none() {
        let message = format!(
            "`{}` has no base: add a field `base: Object` (or of another class), or mark one with `#[rc(base)]`",
            class.name,
        );
        errors.at(class.name, message);
    }
    base
}

fn remove_repeats(class: &mut Class<'_>, errors: &mut Errors) {
    let mut seen: HashSet<String> = HashSet::new();
    let mut is_new = |kind: &str, tokens: &dyn ToTokens| {
        let described = format!("{kind} `{}`", tokens.to_token_stream());
        let is_new = seen.insert(described.clone());
        if !is_new {
            errors.at(tokens, format!("the {described} is given twice: remove this one"));
        }
        is_new
    };
    class.factories.retain(|factory| is_new("initialiser", &factory.initialiser.ident));
    class.interfaces.retain(|interface| is_new("trait", interface));
    for field in &mut class.fields {
        field.accessors.retain(|accessor| is_new("accessor", &accessor.name));
    }
}
