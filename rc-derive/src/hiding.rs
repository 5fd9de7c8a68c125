//! Refuses a method that C++ would take for an override, and that here would only hide a base's.

use crate::expand::blame;
use crate::model::{Class, Field};
use crate::questions::{self, Questions};
use crate::source::Method;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;
use syn::parse::Parser;

#[cfg(feature = "scene")]
pub use crate::scene::refuse_node_method;

#[cfg(not(feature = "scene"))]
pub fn refuse_node_method(_: &mut Questions, _: &TokenStream, _: &Ident) {}

/// Asks about each method in the class's ordinary `impl`s, as `#[methods]` does about its own.
pub fn check_plain_methods(class: &Class<'_>, base: &Field<'_>, questions: &mut Questions) {
    for method in class.plain_methods.iter().filter(|method| method.takes_self) {
        check_plain_method(class, base, method, questions);
    }
}

/// If an ordinary `impl` has an `update`: when it exists, and the trait that tells subclasses so.
pub fn unmarked_update(class: &Class<'_>) -> Option<(TokenStream, TokenStream)> {
    let updates = class.plain_methods.iter().filter(|it| it.takes_self && it.name == "update");
    Some((Method::any_exists(updates)?, questions::has_unmarked_update()))
}

fn check_plain_method(
    class: &Class<'_>,
    base: &Field<'_>,
    method: &Method,
    questions: &mut Questions,
) {
    let span = blame(class.name);
    let Some(name) = ident(&method.name, span) else { return };
    let exists = method.exists();
    let conditions = quote!(#[cfg(#exists)]);
    refuse_node_method(questions, &conditions, &name);

    // No span points at the method, so each check has a trait of its own, whose message names it.
    let location = method.location.replace('{', "{{").replace('}', "}}");
    let label = format!("in an `impl` of this class, at {location}");
    let mut refuse_if_found = |asked: &Ident, message: String, note: String| {
        let answer = questions.answer(asked);
        let check = quote_spanned! {span=> {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait Allowed {}
            #[diagnostic::do_not_recommend]
            impl<__T> Allowed for __rc::NotFound<__T> {}
            let _: &dyn Allowed = &#answer;
        }};
        questions.add(TokenStream::new(), quote!(#conditions #check));
    };
    let path = format!("{}::{}", class.name.unraw(), method.name);
    refuse_if_found(
        &name,
        format!(
            "`{path}` would hide a base's virtual method, so calls through the base would not reach it"
        ),
        "mark its `impl` `#[methods]` and the method `#[rc(override)]`, or give it another name"
            .into(),
    );
    if method.name == "update" {
        refuse_if_found(
            &questions::unmarked_update(span),
            format!("`{path}` would hide a base's `update`, so the base's calls would not reach it"),
            "`update` is virtual in cocos2d-x: mark both `impl`s `#[methods]`, the base's method `#[rc(virtual)]`, and this one `#[rc(override)]`".into(),
        );
    }
    for (field, called) in method.field_calls.iter().filter(|(field, _)| *field == base.name()) {
        let Some(asked) = ident(called, span) else { continue };
        refuse_if_found(
            &asked,
            format!(
                "`self.{field}.{called}(…)` in `{path}` is a virtual call, so it would not reach the base's version"
            ),
            format!(
                "write `self.{called}(…)` for the object's own version; for the base's, mark the `impl` `#[methods]` and write `super.{called}(…)`"
            ),
        );
    }
}

/// `None` if half-typed code has something else where a name should be.
fn ident(name: &str, span: Span) -> Option<Ident> {
    let mut name = Ident::parse_any.parse_str(name).ok()?;
    name.set_span(span);
    Some(name)
}
