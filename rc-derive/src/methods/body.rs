//! Rewrites `super.method(…)`, and finds the calls that were meant to be that.
//!
//! It works on tokens, so it reaches inside macro calls too.

use super::recover::{is_body, is_mark, is_word};
use super::version;
use crate::expand::blame;
use crate::questions::Questions;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::Ident;

/// What surrounds one body.
pub struct Context<'a> {
    /// The method's own `self`, if it has one.
    pub this: Option<syn::token::SelfValue>,
    pub class: Option<&'a Ident>,
    /// The methods that the block overrides.
    pub overrides: &'a [&'a Ident],
    pub conditions: &'a TokenStream,
    pub questions: &'a mut Questions,
}

impl Context<'_> {
    pub fn rewrite(&mut self, group: &Group) -> Group {
        let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
        let mut output: Vec<TokenTree> = Vec::new();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            // A function that is declared in the body has its own `self`, or none.
            if is_word(token, "fn") && matches!(after, [TokenTree::Ident(_), ..]) {
                let end = rest.iter().position(ends_a_function).map_or(rest.len(), |at| at + 1);
                output.extend_from_slice(&rest[..end]);
                rest = &rest[end..];
                continue;
            }
            self.check_call(rest);
            rest = after;
            match (token, after, self.this) {
                (TokenTree::Group(inner), ..) => output.push(self.rewrite(inner).into()),
                (_, [dot, TokenTree::Ident(method), after @ ..], Some(this))
                    if is_word(token, "super") && is_mark(dot, ".") =>
                {
                    // An override asks for its own name anyway.
                    if !self.overrides.contains(&method) {
                        self.questions.require(self.conditions, "FollowsSuper", method);
                    }
                    let version = version::name(method);
                    output.extend(quote_spanned!(blame(token)=> (**#this).#version));
                    rest = after;
                }
                _ => output.push(token.clone()),
            }
        }
        let mut rewritten = Group::new(group.delimiter(), output.into_iter().collect());
        rewritten.set_span(group.span());
        rewritten
    }

    /// In C++, `Base::method()` is not virtual. Its two literal translations would be.
    fn check_call(&mut self, tokens: &[TokenTree]) {
        use TokenTree::{Group, Ident};
        match tokens {
            // `self.base.method(…)`
            [this, dot, field, rest @ ..] if is_word(this, "self") && is_mark(dot, ".") => {
                let Some(method) = method_after_bases(rest) else { return };
                if is_word(field, "base") {
                    self.questions.require(self.conditions, "ReachesTheBase", method);
                } else if self.overrides.contains(&method) {
                    let kind =
                        quote_spanned!(blame(method)=> __rc::Field::of(&self.#field).__rc_kind());
                    self.questions.check(self.conditions, "NotThroughTheBase", method, &kind);
                }
            }
            // `Base::method(self, …)`
            [Ident(class), colon, second_colon, Ident(method), Group(arguments), ..]
                if is_mark(colon, ":")
                    && is_mark(second_colon, ":")
                    && class.to_string().starts_with(char::is_uppercase)
                    && class != "Self"
                    && Some(class) != self.class
                    && starts_with_self(arguments) =>
            {
                self.questions.require(self.conditions, "ReachesTheBase", method);
            }
            _ => {}
        }
    }
}

/// The name in `.method(…)`, or in `.base.base.method(…)`.
fn method_after_bases(tokens: &[TokenTree]) -> Option<&Ident> {
    match tokens {
        [dot, ..] if !is_mark(dot, ".") => None,
        [_, TokenTree::Ident(method), TokenTree::Group(arguments), ..] => {
            (arguments.delimiter() == Delimiter::Parenthesis).then_some(method)
        }
        [_, field, rest @ ..] if is_word(field, "base") => method_after_bases(rest),
        _ => None,
    }
}

/// Whether the first argument is `self` or `&self.base`.
fn starts_with_self(arguments: &Group) -> bool {
    let first = arguments.stream().into_iter().take_while(|token| !is_mark(token, ","));
    let first: String = first.take(5).map(|token| token.to_string()).collect();
    first == "self" || first == "&self.base"
}

fn ends_a_function(token: &TokenTree) -> bool {
    is_mark(token, ";") || matches!(token, TokenTree::Group(group) if is_body(group))
}
