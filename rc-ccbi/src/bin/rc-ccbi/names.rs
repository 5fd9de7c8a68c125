//! Rust identifiers for names that may contain anything.

use heck::{ToSnakeCase, ToUpperCamelCase};
use std::collections::HashMap;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// The identifiers that one scope has used, each with the last number that was put after it.
pub struct Names(HashMap<String, usize>);

impl Names {
    /// `reserved` is separated by spaces.
    pub fn avoiding(reserved: &str) -> Self {
        let words = KEYWORDS.split_whitespace().chain(reserved.split_whitespace());
        Self(words.map(|word| (word.to_owned(), 1)).collect())
    }

    /// A new `snake_case` name. It starts with `kind` if `name` does not start with a letter.
    pub fn snake(&mut self, name: &str, kind: &str) -> String {
        self.unique(words(name, kind).to_snake_case(), "_")
    }

    /// A new `snake_case` name that starts with `on_`.
    pub fn handler(&mut self, selector: &str) -> String {
        let name = words(selector, "on").to_snake_case();
        self.unique(if name.starts_with("on_") { name } else { format!("on_{name}") }, "_")
    }

    /// A new `CamelCase` name.
    pub fn camel(&mut self, name: &str) -> String {
        self.unique(words(name, "Class").to_upper_camel_case(), "")
    }

    fn unique(&mut self, stem: String, separator: &str) -> String {
        let mut name = stem.clone();
        while self.0.contains_key(&name) {
            let number = self.0.entry(stem.clone()).or_default();
            *number += 1;
            name = format!("{stem}{separator}{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

fn words(name: &str, kind: &str) -> String {
    let words = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), " ");
    if words.trim_start().starts_with(|first: char| first.is_ascii_alphabetic()) {
        words
    } else {
        format!("{kind} {words}")
    }
}
