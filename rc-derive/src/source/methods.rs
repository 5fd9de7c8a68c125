//! The methods of one `impl`.

use super::attributes::Attributes;
use super::tokens::Token::{self, Group, Mark, Word};
use super::tokens::{Lines, after_generics, any_word, between_commas, split_item};
use proc_macro2::TokenStream;
use quote::quote;

/// A function in an ordinary `impl`.
#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// Its file and line, for messages.
    pub location: String,
    /// The `cfg` predicates that must all hold for it to exist.
    pub conditions: Vec<String>,
    pub takes_self: bool,
    /// The field and the method of each `self.field.method(…)` in its body.
    pub field_calls: Vec<(String, String)>,
}

impl Method {
    /// The `cfg` predicate under which it exists.
    pub fn exists(&self) -> TokenStream {
        let conditions =
            self.conditions.iter().map(|text| text.parse().unwrap_or_else(|_| quote!(any())));
        quote!(all(#(all(#conditions)),*))
    }

    /// The predicate under which one of `methods` exists, unless there are none.
    pub fn any_exists<'a>(methods: impl Iterator<Item = &'a Self>) -> Option<TokenStream> {
        let each: Vec<TokenStream> = methods.map(Self::exists).collect();
        (!each.is_empty()).then(|| quote!(any(#(#each),*)))
    }
}

/// `items` are what is inside the braces. `file` is what messages call the file.
pub fn read(
    mut items: &[Token<'_>],
    conditions: &[String],
    file: &str,
    lines: &Lines<'_>,
) -> Vec<Method> {
    let mut methods = Vec::new();
    while !items.is_empty() {
        let mut attributes = Attributes::default();
        let (item, rest) = split_item(attributes.read_outer(items));
        items = rest;
        let from_fn = item.iter().position(|it| matches!(it, Word("fn"))).map(|at| &item[at..]);
        if let Some([_, Word(name), rest @ ..]) = from_fn
            && let [Group(b'(', parameters, _), .., Group(b'{', body, _)] = after_generics(rest)
            && !attributes.has_unknown
        {
            let first = between_commas(parameters).next().unwrap_or_default();
            let mut pattern = first.iter().take_while(|it| !matches!(it, Mark(b':')));
            let mut field_calls = Vec::new();
            // A call may be switched off, or be on the `self` of an inner function.
            if !any_word(body, |word| word.starts_with("cfg") || word == "fn") {
                find_field_calls(body, &mut field_calls);
            }
            methods.push(Method {
                name: (*name).to_owned(),
                location: format!("{file}:{}", lines.find(name).0),
                conditions: [conditions, &attributes.conditions].concat(),
                takes_self: pattern.any(|it| matches!(it, Word("self"))),
                field_calls,
            });
        }
    }
    methods
}

fn find_field_calls(mut tokens: &[Token<'_>], calls: &mut Vec<(String, String)>) {
    while let [token, rest @ ..] = tokens {
        if let Group(_, inside, _) = token {
            find_field_calls(inside, calls);
        } else if let [Word("self"), Mark(b'.'), Word(field), rest @ ..] = tokens
            && let Some(method) = method_after_bases(rest)
        {
            calls.push(((*field).to_owned(), method.to_owned()));
        }
        tokens = rest;
    }
}

/// The name in `.method(…)`, or in `.base.base.method(…)`.
fn method_after_bases<'a>(mut tokens: &[Token<'a>]) -> Option<&'a str> {
    loop {
        match tokens {
            [Mark(b'.'), Word(method), Group(b'(', ..), ..] => return Some(method),
            [Mark(b'.'), Word("base"), rest @ ..] => tokens = rest,
            _ => return None,
        }
    }
}
