//! What an item's attributes mean for the reading.

use super::tokens::Token::{self, Group, Mark, Quoted, Word};
use super::tokens::{any_word, between_commas};

/// These leave an item as it is written. Any other may be a macro, which could make anything of it.
const INERT: &[&str] = &[
    "allow",
    "automatically_derived",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "forbid",
    "inline",
    "macro_use",
    "must_use",
    "rustfmt",
    "track_caller",
    "warn",
];

#[derive(Default)]
pub struct Attributes<'a> {
    /// The predicate of each `#[cfg]`.
    pub conditions: Vec<String>,
    /// From `#[path]`.
    pub path: Option<&'a str>,
    /// Whether one of them may change the item.
    pub has_unknown: bool,
    /// Whether one of them may be `no_implicit_prelude`.
    pub hides_prelude: bool,
}

impl<'a> Attributes<'a> {
    /// Adds the `#[…]` attributes that `tokens` start with, and returns the rest.
    pub fn read_outer<'t>(&mut self, mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
        while let [Mark(b'#'), Group(b'[', attribute, _), rest @ ..] = tokens {
            self.add(attribute);
            tokens = rest;
        }
        tokens
    }

    /// The same for `#![…]`.
    pub fn read_inner<'t>(&mut self, mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
        while let [Mark(b'#'), Mark(b'!'), Group(b'[', attribute, _), rest @ ..] = tokens {
            self.add(attribute);
            tokens = rest;
        }
        tokens
    }

    fn add(&mut self, attribute: &[Token<'a>]) {
        self.hides_prelude |= any_word(attribute, |word| word == "no_implicit_prelude");
        match attribute {
            [Word("cfg"), Group(_, _, predicate)] => self.conditions.push((*predicate).to_owned()),
            [Word("path"), Mark(b'='), Quoted(path)] => self.path = Some(path.trim_matches('"')),
            _ => self.has_unknown |= !is_inert(attribute),
        }
    }
}

fn is_inert(attribute: &[Token<'_>]) -> bool {
    match attribute {
        [Word("cfg_attr"), Group(_, parts, _)] => between_commas(parts).skip(1).all(is_inert),
        [Word(name), ..] => INERT.contains(name),
        _ => false,
    }
}
