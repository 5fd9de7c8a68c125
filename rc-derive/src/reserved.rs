//! The names that rc-core gives to methods of handles and of all classes.
//!
//! Method lookup would pass over a class's own method of such a name in silence, so it is an error.
//! Generated code names `Class::method` with a trait in scope that has a constant of each name. An
//! inherent method wins over that constant, and then has the wrong type.

use crate::errors::Errors;
use crate::expand::blame;
use crate::model::{Class, Field};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Ident, TraitItem, TypeParamBound, WherePredicate};

/// Some names, and where they clash.
struct Names {
    /// The type that must not have them, in terms of `Class` and `Base`.
    on: &'static str,
    /// rc-core's trait that explains the clash.
    rule: &'static str,
    names: &'static [&'static str],
}

/// These two are cocos2d-x's own words, so a method that comes from a trait is checked too.
const VERBS: &[&str] = &["release", "autorelease"];

const ON_HANDLES: &[&str] = &["upcast", "into_object", "try_cast", "clone", "as_ref", "eq", "ne"];

/// A method of all classes is found on a subclass before `Deref` reaches the base's own. So such a
/// name only clashes in a class that is a base.
const RESERVED: &[Names] = &[
    Names { on: "Class", rule: "NotOnHandles", names: ON_HANDLES },
    Names {
        on: "ClassIfFfi",
        rule: "NotOnHandles",
        names: &["as_raw", "into_raw", "as_foreign", "into_foreign"],
    },
    Names {
        on: "Base",
        rule: "NotOnAllClasses",
        names: &[
            "retain",
            "paired",
            "weak",
            "downcast",
            "is",
            "as_dyn",
            "retain_dyn",
            "weak_dyn",
            "as_object",
            "is_same",
            "class_name",
            "retain_count",
            "callback",
            "callback2",
            "method_callback",
        ],
    },
    Names {
        on: "BaseIfNode",
        rule: "NotOnAllClasses",
        names: &["schedule_update", "schedule", "schedule_once", "unschedule"],
    },
    Names {
        on: "ClassIfNode",
        rule: "NotAHook",
        names: &[
            "will_enter",
            "on_enter",
            "on_ready",
            "will_exit",
            "on_exit",
            "on_cleanup",
            "on_child_added",
            "on_child_removed",
        ],
    },
    Names {
        on: "ClassIfNode",
        rule: "NotACppHook",
        names: &["on_enter_transition_did_finish", "on_exit_transition_did_start"],
    },
];

/// The bounds that `Object` is known to meet.
const MET_BY_OBJECT: &[&str] = &["RefObject", "RefCounted", "Default", "Clone", "Debug"];

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// For rc-core: the traits that have a constant of each name.
pub fn fallbacks() -> TokenStream {
    let names = RESERVED.iter().flat_map(|group| group.names).map(|name| ident(name));
    let verbs = VERBS.iter().map(|name| ident(name));
    quote! {
        /// What a reserved name is on a class that has no such method.
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        pub trait ReservedNames { #(const #names: Free = Free;)* }

        /// The same, for the names that a class's traits must not have either.
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        pub trait OnlyHandlesHaveThisMethod { #(const #verbs: Free = Free;)* }
    }
}

/// What the method that holds the [`verb_checks`] assumes.
pub fn verb_bound() -> TokenStream {
    quote!(for<'__any> Self: __rc::OnlyHandlesHaveThisMethod,)
}

/// Statements for a method of the class, where the user's traits are in scope.
pub fn verb_checks(class: &Class<'_>) -> TokenStream {
    let span = blame(class.name);
    let verbs = VERBS.iter().map(|name| Ident::new(name, span));
    quote_spanned! {span=>
        use __rc::OnlyHandlesHaveThisMethod as _;
        #(__rc::NotOnHandles::check(Self::#verbs);)*
    }
}

/// The other checks. They run in a module that has no other trait in scope.
pub fn checks(class: &Class<'_>, base: &Field<'_>) -> Option<TokenStream> {
    let sample = sample(class)?;
    let (base, name) = (base.ty.span(), class.name.span());
    let checks = RESERVED.iter().map(|group| {
        let span =
            Span::call_site().located_at(if group.on.starts_with("Base") { base } else { name });
        let rule = Ident::new(group.rule, span);
        let on = Ident::new(&format!("_{}", group.on), base);
        let on = quote_spanned!(base=> #on::);
        let names = group.names.iter().map(|name| Ident::new(name, base));
        // The tuple keeps a clash's error at `span`.
        quote_spanned!(span=> #(#rule::check((#on #names,).0);)*)
    });
    let has_init = looks_for_init(class).then(|| quote!(HAS_INIT));
    Some(quote!(__rc::with_no_other_traits! { #sample, [#has_init], #(#checks)* }))
}

/// Whether the module of the [`checks`] has a constant `HAS_INIT`. It does where the derive writes a
/// `create` that would skip one.
pub fn looks_for_init(class: &Class<'_>) -> bool {
    class.factories.is_empty()
        && class.create.is_none()
        && !class.lost_a_factory
        && !class.starts_tree
        && sample(class).is_some()
}

/// The class, with `Object` for each type parameter. Generic parameters cannot be carried into a
/// module, so a class whose bounds may rule `Object` out has no sample.
fn sample(class: &Class<'_>) -> Option<TokenStream> {
    let is_met = |bound: &TypeParamBound| match bound {
        TypeParamBound::Trait(bound) => {
            let last = bound.path.segments.last();
            last.is_some_and(|last| MET_BY_OBJECT.iter().any(|name| last.ident == name))
        }
        _ => true,
    };
    let is_parameter = |ty: &syn::Type| {
        let is_it =
            |it: &syn::TypeParam| matches!(ty, syn::Type::Path(ty) if ty.path.is_ident(&it.ident));
        class.generics.type_params().any(is_it)
    };
    let mut predicates = class.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let fits = predicates.all(|predicate| {
        matches!(predicate, WherePredicate::Type(it) if is_parameter(&it.bounded_ty) && it.bounds.iter().all(is_met))
    }) && class.generics.params.iter().all(|parameter| {
        matches!(parameter, GenericParam::Type(it) if it.bounds.iter().all(is_met))
    });
    let (name, arguments) =
        (class.name, class.generics.params.iter().map(|_| quote!(__rc::Object)));
    fits.then(|| quote!(#name<#(#arguments),*>))
}

/// Reports each method of an interface that a handle's would hide.
pub fn check_interface(items: &[TraitItem], errors: &mut Errors) {
    for item in items {
        if let TraitItem::Fn(method) = item
            && let name = &method.sig.ident
            && method.sig.receiver().is_some()
            && VERBS.iter().chain(ON_HANDLES).any(|reserved| name == reserved)
        {
            let message = format!(
                "handles have a `{name}` of their own, so a call through one would not reach this: give it another name"
            );
            errors.at(name, message);
        }
    }
}
