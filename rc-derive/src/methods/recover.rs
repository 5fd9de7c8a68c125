//! Reading half-typed items, so that one mistake does not cost the block its other methods.

use super::attributes::Attributes;
use super::model::{Method, Role};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::ParseStream;
use syn::{FnArg, Generics, Result, ReturnType, Signature, Token, Visibility};

/// Whether `group` is in braces, which a `macro_rules!` may have wrapped in invisible brackets.
pub fn is_body(group: &Group) -> bool {
    match group.delimiter() {
        Delimiter::None => {
            let inside: Vec<TokenTree> = group.stream().into_iter().take(2).collect();
            matches!(&inside[..], [TokenTree::Group(inner)] if is_body(inner))
        }
        delimiter => delimiter == Delimiter::Brace,
    }
}

/// The tokens of one item, whole or not. It ends with a `;` or a body, or where the next one starts.
pub fn next_item(input: ParseStream<'_>) -> Result<TokenStream> {
    let mut tokens: Vec<TokenTree> = Vec::new();
    // `has_keyword`: past the attributes. `is_value`: past a constant's `=`.
    let (mut has_keyword, mut is_method, mut is_value) = (false, false, false);
    // `peek` would look through invisible brackets, even the empty ones of a macro's `$vis`.
    while let Some((next, after)) = input.cursor().token_tree() {
        let starts_method = is_word(&next, "fn") && after.ident().is_some();
        let starts_item = is_mark(&next, "#") || is_word(&next, "pub");
        let is_in_generics = tokens.last().is_some_and(|last| is_mark(last, "<,"));
        if (starts_method && (is_method || is_value))
            || (starts_item && has_keyword && !is_value && !is_in_generics)
        {
            break;
        }
        is_method |= is_word(&next, "fn") && (starts_method || !has_keyword);
        let token: TokenTree = input.parse()?;
        let is_last = match &token {
            // Braces before a `>` or a `,` are a const argument.
            TokenTree::Group(group) => {
                is_body(group) && !is_value && !input.peek(Token![>]) && !input.peek(Token![,])
            }
            TokenTree::Ident(_) => {
                has_keyword = true;
                false
            }
            _ => is_mark(&token, ";"),
        };
        is_value |= !is_method && is_mark(&token, "=");
        tokens.push(token);
        if is_last {
            break;
        }
    }
    Ok(tokens.into_iter().collect())
}

/// A method that did not parse, with a stand-in for each part that is wrong, if it has a name.
pub fn method(tokens: TokenStream) -> Option<Method> {
    let mut tokens = tokens.into_iter().skip_while(|it| !is_word(it, "fn"));
    let Some(TokenTree::Ident(name)) = tokens.nth(1) else { return None };
    let rest: Vec<TokenTree> = tokens.collect();
    let is_list = |it: &TokenTree| matches!(it, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis);
    let (before, after) = rest.split_at(rest.iter().position(is_list).unwrap_or(rest.len()));
    let generics: Generics = syn::parse2(quote!(#(#before)*)).unwrap_or_default();

    let (mut parameters, mut output) = (Vec::new(), None);
    if let [TokenTree::Group(list), after @ ..] = after {
        for parameter in split_at_commas(list.stream()) {
            match syn::parse2(parameter) {
                Ok(FnArg::Receiver(_)) => {}
                Ok(FnArg::Typed(typed)) => parameters.push(quote!(#typed)),
                Err(_) => parameters.push(quote!(_: impl Sized)),
            }
        }
        let is_end = |it: &TokenTree| {
            is_mark(it, ";") || matches!(it, TokenTree::Group(group) if is_body(group))
        };
        let arrow = after.iter().take_while(|it| !is_end(it));
        output = syn::parse2::<ReturnType>(quote!(#(#arrow)*)).ok();
    }
    // The compiler reports a name that it cannot resolve, and then accepts every use of the type.
    let output = output.map_or(quote_spanned!(name.span()=> -> __UnfinishedType), |it| quote!(#it));
    let signature: Signature =
        syn::parse2(quote!(fn #name #generics (&self, #(#parameters),*) #output)).ok()?;
    let visibility = Visibility::Public(Token![pub](name.span()));
    let attributes = Attributes::default();
    Some(Method { attributes, visibility, signature, body: None, role: Role::Mistaken })
}

/// The parameters in a list. A comma between `<` and `>` does not end one.
fn split_at_commas(list: TokenStream) -> Vec<TokenStream> {
    let (mut parts, mut depth, mut is_arrow) = (vec![TokenStream::new()], 0_usize, false);
    for token in list {
        if is_mark(&token, ",") && depth == 0 {
            parts.push(TokenStream::new());
            continue;
        }
        depth += usize::from(is_mark(&token, "<"));
        depth = depth.saturating_sub(usize::from(is_mark(&token, ">") && !is_arrow));
        is_arrow = matches!(&token, TokenTree::Punct(it) if it.as_char() == '-' && it.spacing() == Spacing::Joint);
        let last = parts.len() - 1;
        parts[last].extend([token]);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(found) if found == word)
}

/// Whether `token` is one of the punctuation `marks`.
pub fn is_mark(token: &TokenTree, marks: &str) -> bool {
    matches!(token, TokenTree::Punct(found) if marks.contains(found.as_char()))
}
