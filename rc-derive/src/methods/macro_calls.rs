//! Which methods a macro call inside a block may write.
//!
//! The compiler expands the call after the block, so this reads the macro's definition from the crate's
//! source.

use crate::expand::blame;
use crate::source;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use syn::{Error, Ident, Macro, Result};

/// The rules of each `macro_rules!` in the crate, by its name. Tokens do not outlive a macro call.
static DEFINITIONS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let mut found = BTreeMap::new();
    let texts = source::files().iter().filter_map(|file| std::fs::read_to_string(file).ok());
    for text in texts.filter(|text| text.contains("macro_rules")) {
        collect_definitions(text.parse().unwrap_or_default(), &mut found);
    }
    found
});

/// The names, each placed at the call. There may be too many, and there are none where the source
/// cannot be read, as in an editor.
pub fn method_names(call: &Macro) -> Result<Vec<Ident>> {
    let Some(name) = call.path.segments.last().map(|last| &last.ident) else { return Ok(vec![]) };
    let file = name.span().unwrap().local_file().and_then(|path| path.canonicalize().ok());
    if !file.is_some_and(|file| source::files().contains(&file)) {
        return Ok(vec![]);
    }
    let mut search = Search::default();
    if !search.read_macro(name) {
        let message = format!(
            "`#[methods]` cannot see which methods `{name}!` writes, and one might hide a base's virtual method: move this call to an ordinary `impl`, or have the macro write a whole `#[methods] impl` block"
        );
        return Err(Error::new(name.span(), message));
    }
    search.read_code(call.tokens.clone());
    if search.takes_names {
        search.read_arguments(call.tokens.clone());
    }
    // In a string, a keyword does not parse as a name.
    let names = search.names.iter().filter_map(|name| syn::parse_str::<Ident>(name).ok());
    let at_call = |mut found: Ident| {
        found.set_span(blame(name));
        found
    };
    Ok(names.map(at_call).collect())
}

#[derive(Default)]
struct Search {
    macros_read: BTreeSet<String>,
    names: BTreeSet<String>,
    /// Whether a definition has `fn $name`, so that any word of the arguments may name a method.
    takes_names: bool,
}

impl Search {
    /// Reads each definition of the macro in the crate, and returns whether there is one.
    fn read_macro(&mut self, name: &Ident) -> bool {
        let Some(definitions) = DEFINITIONS.get(&name.to_string()) else { return false };
        if self.macros_read.insert(name.to_string()) {
            for rules in definitions {
                self.read_code(rules.parse().unwrap_or_default());
            }
        }
        true
    }

    fn read_code(&mut self, code: TokenStream) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [TokenTree::Group(group), ..] => self.read_code(group.stream()),
                [TokenTree::Ident(word), TokenTree::Ident(name), ..] if word == "fn" => {
                    self.names.insert(name.to_string());
                }
                [TokenTree::Ident(word), TokenTree::Punct(_), ..] if word == "fn" => {
                    self.takes_names = true;
                }
                [
                    TokenTree::Ident(name),
                    TokenTree::Punct(mark),
                    TokenTree::Group(arguments),
                    ..,
                ] if mark.as_char() == '!' => {
                    let is_defined = self.read_macro(name);
                    if is_defined && self.takes_names {
                        self.read_arguments(arguments.stream());
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes each word that is not in a body, after a `.`, or a `$variable`.
    fn read_arguments(&mut self, arguments: TokenStream) {
        let mut is_skipped = false;
        for token in arguments {
            match &token {
                TokenTree::Ident(word) if !is_skipped => _ = self.names.insert(word.to_string()),
                TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
                    self.read_arguments(group.stream());
                }
                _ => {}
            }
            is_skipped = matches!(token, TokenTree::Punct(mark) if ".$".contains(mark.as_char()));
        }
    }
}

fn collect_definitions(code: TokenStream, found: &mut BTreeMap<String, Vec<String>>) {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    for at in 0..tokens.len() {
        match &tokens[at..] {
            [TokenTree::Group(group), ..] => collect_definitions(group.stream(), found),
            [TokenTree::Ident(word), _, TokenTree::Ident(defined), TokenTree::Group(rules), ..]
                if word == "macro_rules" =>
            {
                found.entry(defined.to_string()).or_default().push(rules.stream().to_string());
            }
            _ => {}
        }
    }
}
