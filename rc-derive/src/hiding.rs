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

/// A compile error with a text of its own, which can name a method that no span points at.
pub struct Refusal {
    pub message: String,
    pub note: String,
    /// The method's file and line, if `span` is not the method's.
    pub location: Option<String>,
    pub span: Span,
}

impl Refusal {
    /// A statement that raises it unless the type of `answer` has the trait `Allowed`, which `allow` implements.
    pub fn unless(&self, allow: &TokenStream, answer: &TokenStream) -> TokenStream {
        let literally = |text: &str| text.replace('{', "{{").replace('}', "}}");
        let Self { message, note, span, .. } = self;
        let label = match &self.location {
            Some(location) => format!("in an `impl` of this class, at {}", literally(location)),
            None => "declared here".into(),
        };
        quote_spanned! {*span=> {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait Allowed {}
            #[diagnostic::do_not_recommend]
            #allow
            let _: &dyn Allowed = &#answer;
        }}
    }
}

/// Makes it an error for a node subclass to have `method`, if C++ could override that and Rust cannot.
pub fn refuse_node_method(questions: &mut Questions, conditions: &TokenStream, method: &Ident) {
    refuse_in_node(questions, conditions, method, None);
}

#[cfg(feature = "scene")]
use crate::scene::refuse_in_node;

#[cfg(not(feature = "scene"))]
fn refuse_in_node(_: &mut Questions, _: &TokenStream, _: &Ident, _: Option<&str>) {}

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
    refuse_in_node(questions, &conditions, &name, Some(&method.location));

    let mut require = |rule: &str, asked: &Ident, message: String, note: String| {
        let refusal = Refusal { message, note, location: Some(method.location.clone()), span };
        let rule = Ident::new(rule, span);
        let allow = quote!(impl<__T: __rc::#rule> Allowed for __T {});
        let check = refusal.unless(&allow, &questions.answer(asked));
        questions.add(TokenStream::new(), quote!(#conditions #check));
    };
    let path = format!("{}::{}", class.name.unraw(), method.name);
    require(
        "HidesNothing",
        &name,
        format!(
            "`{path}` would hide a base's virtual method, so calls through the base would not reach it"
        ),
        "mark its `impl` `#[methods]` and the method `#[rc(override)]`, or give it another name"
            .into(),
    );
    if method.name == "update" {
        require(
            "UpdateIsVirtual",
            &questions::unmarked_update(span),
            format!("`{path}` would hide a base's `update`, so the base's calls would not reach it"),
            "`update` is virtual in cocos2d-x: mark both `impl`s `#[methods]`, the base's method `#[rc(virtual)]`, and this one `#[rc(override)]`".into(),
        );
    }
    for (field, called) in method.field_calls.iter().filter(|(field, _)| *field == base.name()) {
        let Some(asked) = ident(called, span) else { continue };
        require(
            "ReachesTheBase",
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
