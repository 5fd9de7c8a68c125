//! Reading `#[name(key, key = value, key(…))]`.

use crate::errors::Errors;
use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Result, Token, parenthesized, token};

/// The keys that one attribute takes in one place.
pub struct Grammar {
    pub attribute: &'static str,
    /// "the struct" or "a field".
    pub place: &'static str,
    /// Each key, and an example of it.
    pub keys: &'static [(&'static str, &'static str)],
    pub repeatable: &'static [&'static str],
}

/// One key, with the input just after it.
pub struct Key<'a> {
    pub name: Ident,
    input: ParseStream<'a>,
    usage: String,
}

impl Grammar {
    /// Calls `read` for each known key. A key with a mistake is reported and skipped.
    /// Returns whether there was no mistake.
    pub fn read(
        &self,
        attributes: &[Attribute],
        errors: &mut Errors,
        mut read: impl FnMut(&str, Key<'_>) -> Result<()>,
    ) -> bool {
        let (mut seen, before): (Vec<String>, usize) = (Vec::new(), errors.count());
        for attribute in attributes.iter().filter(|each| each.path().is_ident(self.attribute)) {
            let outcome = attribute.parse_args_with(|input: ParseStream<'_>| {
                while !input.is_empty() {
                    let outcome = self.read_key(input, &mut seen, &mut read);
                    if errors.ok(outcome).is_none() {
                        self.skip_to_next_key(input)?;
                    }
                }
                Ok(())
            });
            errors.ok(outcome);
        }
        errors.count() == before
    }

    fn read_key(
        &self,
        input: ParseStream<'_>,
        seen: &mut Vec<String>,
        read: &mut impl FnMut(&str, Key<'_>) -> Result<()>,
    ) -> Result<()> {
        let name = Ident::parse_any(input)?;
        let text = name.to_string();
        let Some((_, example)) = self.keys.iter().find(|(key, _)| *key == text) else {
            // A key with no example is for rc-core's own classes.
            let public = self.keys.iter().filter(|(_, example)| !example.is_empty());
            let known: Vec<String> = public.map(|(key, _)| format!("`{key}`")).collect();
            let (attribute, place, known) = (self.attribute, self.place, known.join(", "));
            let message =
                format!("unknown key `{text}`: on {place}, `#[{attribute}(…)]` takes {known}");
            return Err(Error::new(name.span(), message));
        };
        if seen.contains(&text) && !self.repeatable.contains(&text.as_str()) {
            return Err(Error::new(
                name.span(),
                format!("`{text}` is given twice: remove this one"),
            ));
        }
        let usage = format!("write it as `#[{}({example})]`", self.attribute);
        read(&text, Key { name, input, usage: usage.clone() })?;
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            return Err(input.error(format!("unexpected tokens after `{text}`: {usage}")));
        }
        seen.push(text);
        Ok(())
    }

    fn skip_to_next_key(&self, input: ParseStream<'_>) -> Result<()> {
        while !input.is_empty() {
            let comma = matches!(input.parse()?, TokenTree::Punct(mark) if mark.as_char() == ',');
            let next = input.cursor().ident();
            if comma && next.is_some_and(|(name, _)| self.keys.iter().any(|(key, _)| name == key)) {
                break;
            }
        }
        Ok(())
    }
}

impl Key<'_> {
    /// Reads `= value`.
    pub fn value<T: Parse>(&self) -> Result<T> {
        self.optional_value()?.ok_or_else(|| self.incomplete())
    }

    /// Reads `= value`, if it is there.
    pub fn optional_value<T: Parse>(&self) -> Result<Option<T>> {
        if self.input.parse::<Option<Token![=]>>()?.is_none() {
            return Ok(None);
        }
        self.input.parse().map(Some).map_err(|error| self.with_usage(&error))
    }

    /// Reads `(a, b, c)`.
    pub fn list<T: Parse>(&self) -> Result<Vec<T>> {
        if !self.input.peek(token::Paren) {
            return Err(self.incomplete());
        }
        let inside;
        parenthesized!(inside in self.input);
        let items = Punctuated::<T, Token![,]>::parse_terminated(&inside);
        inside.parse::<proc_macro2::TokenStream>()?;
        Ok(items.map_err(|error| self.with_usage(&error))?.into_iter().collect())
    }

    fn incomplete(&self) -> Error {
        Error::new(self.name.span(), format!("`{}` needs a value: {}", self.name, self.usage))
    }

    fn with_usage(&self, error: &Error) -> Error {
        Error::new(error.span(), format!("{error}: {}", self.usage))
    }
}
