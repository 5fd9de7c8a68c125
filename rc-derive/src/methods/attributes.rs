//! Sharing a method's attributes out among the items that it becomes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{AttrStyle, Attribute, Ident, Meta, Token, parse_quote};

pub const CONDITIONS: &[&str] = &["cfg"];
pub const LINT_LEVELS: &[&str] = &["allow", "expect", "warn", "deny", "forbid"];
/// These describe a method to its callers. `unsafe` is for `no_mangle` and its like.
pub const FOR_CALLERS: &[&str] = &["doc", "deprecated", "must_use", "unsafe"];

/// A list of attributes, in which each `cfg_attr` has been taken apart.
#[derive(Clone, Default)]
pub struct Attributes(Vec<Conditional>);

#[derive(Clone)]
struct Conditional {
    /// The predicate of the `cfg_attr`s that it was in.
    condition: Option<TokenStream>,
    attribute: Attribute,
    /// Empty for a longer path.
    name: String,
}

impl Conditional {
    fn write(&self, attribute: &Attribute, output: &mut TokenStream) {
        match (&self.condition, &attribute.meta) {
            (Some(condition), meta) => output.extend(quote!(#[cfg_attr(#condition, #meta)])),
            (None, _) => attribute.to_tokens(output),
        }
    }
}

impl Attributes {
    pub fn new(attributes: impl IntoIterator<Item = Attribute>) -> Self {
        let mut list = Self::default();
        for attribute in attributes {
            list.push(None, Attribute { style: AttrStyle::Outer, ..attribute });
        }
        list
    }

    fn push(&mut self, condition: Option<TokenStream>, attribute: Attribute) {
        let name = attribute.path().get_ident().map(Ident::to_string).unwrap_or_default();
        let parts = |input: syn::parse::ParseStream<'_>| {
            // The predicate may be `true` or `false`, which are not `Meta`s.
            let mut predicate = TokenStream::new();
            while input.parse::<Option<Token![,]>>()?.is_none() {
                predicate.extend([input.parse::<proc_macro2::TokenTree>()?]);
            }
            Ok((predicate, Punctuated::<Meta, Token![,]>::parse_terminated(input)?))
        };
        if name == "cfg_attr"
            && let Ok((predicate, inside)) = attribute.parse_args_with(parts)
        {
            let both = match condition {
                Some(outer) => quote!(all(#outer, #predicate)),
                None => predicate,
            };
            for meta in inside {
                self.push(Some(both.clone()), Attribute { meta, ..attribute.clone() });
            }
        } else {
            self.0.push(Conditional { condition, attribute, name });
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|each| each.name == name)
    }

    /// Whether there is an `#[expect]` that could be about dead code.
    pub fn expects_dead_code(&self) -> bool {
        let lists = self.0.iter().filter(|each| each.name == "expect");
        let mut words = lists.filter_map(|each| each.attribute.meta.require_list().ok());
        words.any(|list| {
            let mut words = list.tokens.clone().into_iter().map(|word| word.to_string());
            words.any(|word| word == "dead_code" || word == "unused")
        })
    }

    pub fn named(&self, names: &[&str]) -> TokenStream {
        self.filtered(|name| names.contains(&name))
    }

    pub fn filtered(&self, is_wanted: impl Fn(&str) -> bool) -> TokenStream {
        let mut output = TokenStream::new();
        for each in self.0.iter().filter(|each| is_wanted(&each.name)) {
            each.write(&each.attribute, &mut output);
        }
        output
    }

    /// For an item that repeats some of the user's tokens: the conditions and lint levels, with
    /// `allow` for `expect`, since the lint need not fire there too.
    pub fn for_copies(&self) -> TokenStream {
        let mut output = self.filtered(|name| name == "cfg");
        for each in self.0.iter().filter(|each| LINT_LEVELS.contains(&each.name.as_str())) {
            match &each.attribute.meta {
                Meta::List(list) if each.name == "expect" => {
                    let lints = &list.tokens;
                    each.write(&parse_quote!(#[allow(#lints)]), &mut output);
                }
                _ => each.write(&each.attribute, &mut output),
            }
        }
        output
    }

    /// Removes those called `name`, and returns them.
    pub fn take(&mut self, name: &str) -> Vec<Attribute> {
        self.0.extract_if(.., |each| each.name == name).map(|each| each.attribute).collect()
    }

    /// If one of `names` is conditional: the list for where its condition holds, and for where not.
    pub fn split_on(&self, names: &[&str]) -> Option<[Self; 2]> {
        let is_wanted =
            |each: &Conditional| each.condition.is_some() && names.contains(&each.name.as_str());
        let at = self.0.iter().position(is_wanted)?;
        let (mut with, mut without) = (self.clone(), self.clone());
        let condition = with.0[at].condition.take();
        without.0.remove(at);
        with.push(None, parse_quote!(#[cfg(#condition)]));
        without.push(None, parse_quote!(#[cfg(not(#condition))]));
        Some([with, without])
    }
}

impl ToTokens for Attributes {
    fn to_tokens(&self, output: &mut TokenStream) {
        for each in &self.0 {
            each.write(&each.attribute, output);
        }
    }
}
