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
use syn::{GenericParam, Ident, TraitItem, TypeParamBound, WherePredicate};

/// Some names, and where they clash.
pub struct Names {
    /// rc-core's function that takes what each name resolves to. It has one parameter for each, since
    /// a call for each would cost more to compile.
    pub check: &'static str,
    /// rc-core's trait that explains the clash.
    pub rule: &'static str,
    pub on: On,
    /// rc-core's macro for the feature that has these methods.
    pub condition: Option<&'static str>,
    /// rc-core's alias that leaves out the classes on which they do not clash.
    pub filter: Option<&'static str>,
    pub names: &'static [&'static str],
}

/// The type that must not have a method.
#[derive(Clone, Copy)]
pub enum On {
    Class,
    /// A method of all classes is found on a subclass before `Deref` reaches the base's own. So such a
    /// name only clashes in a class that is a base.
    Base,
}

/// These two are cocos2d-x's own words, so a method that comes from a trait is checked too.
const VERBS: Names =
    Names { check: "reserved_verbs", names: &["release", "autorelease"], ..ON_HANDLES };

const ON_HANDLES: Names = Names {
    check: "reserved_by_handles",
    rule: "NotOnHandles",
    on: On::Class,
    condition: None,
    filter: None,
    names: &["upcast", "into_object", "try_cast", "clone", "as_ref", "eq", "ne"],
};

const RESERVED: &[Names] = &[
    ON_HANDLES,
    Names {
        check: "reserved_by_ffi",
        condition: Some("if_ffi"),
        names: &["as_raw", "into_raw", "as_foreign", "into_foreign"],
        ..ON_HANDLES
    },
    Names {
        check: "reserved_by_classes",
        rule: "NotOnAllClasses",
        on: On::Base,
        condition: None,
        filter: None,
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
    #[cfg(feature = "scene")]
    crate::scene::SCHEDULE,
    #[cfg(feature = "scene")]
    crate::scene::HOOKS,
    #[cfg(feature = "scene")]
    crate::scene::CPP_HOOKS,
];

/// The bounds that `Object` is known to meet.
const MET_BY_OBJECT: &[&str] = &["RefObject", "RefCounted", "Default", "Clone", "Debug"];

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

impl Names {
    /// `code`, if rc-core has the feature.
    fn if_present(&self, code: TokenStream) -> TokenStream {
        match self.condition.map(ident) {
            Some(condition) => quote!(__rc::#condition! {{ #code } else {}}),
            None => code,
        }
    }

    /// The declaration of the function that checks them.
    fn declare_check(&self) -> TokenStream {
        let (check, rule) = (ident(self.check), ident(self.rule));
        let names = self.names.iter().map(|name| ident(&format!("_{name}")));
        self.if_present(quote! {
            #[doc(hidden)]
            #[allow(clippy::too_many_arguments)]
            pub fn #check(#(#names: impl #rule),*) {}
        })
    }

    /// A call of that function, on the methods of `ty`. A clash is reported at `span`.
    fn call_check(&self, ty: &str, span: Span) -> TokenStream {
        let (check, ty) = (Ident::new(self.check, span), Ident::new(ty, span));
        let names = self.names.iter().map(|name| Ident::new(name, span));
        self.if_present(match self.filter.map(ident) {
            Some(filter) => quote_spanned! {span=> {
                type _Filtered = __rc::#filter<#ty>;
                __rc::#check(#(_Filtered::#names),*);
            }},
            None => quote_spanned!(span=> __rc::#check(#(#ty::#names),*);),
        })
    }
}

/// For rc-core: the traits that have a constant of each name, and the functions that check them.
pub fn fallbacks() -> TokenStream {
    let names = RESERVED.iter().flat_map(|group| group.names).map(|name| ident(name));
    let verbs = VERBS.names.iter().map(|name| ident(name));
    let checks = RESERVED.iter().chain([&VERBS]).map(Names::declare_check);
    quote! {
        use crate::__private as __rc;
        #(#checks)*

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

/// A method of the class that checks the verbs, where the user's traits are in scope. It holds no other
/// check, because under its bound the compiler could reuse no answer from another class.
pub fn verb_checks(class: &Class<'_>) -> TokenStream {
    let check = VERBS.call_check("Self", blame(class.name));
    quote! {
        fn __check_verbs() where for<'__any> Self: __rc::OnlyHandlesHaveThisMethod {
            use __rc::OnlyHandlesHaveThisMethod as _;
            #check
        }
    }
}

/// The other checks. They run in a module that has no other trait in scope.
pub fn checks(class: &Class<'_>, base: &Field<'_>) -> Option<TokenStream> {
    let sample = sample(class)?;
    let checks = RESERVED.iter().map(|group| match group.on {
        On::Class => group.call_check("_Class", blame(class.name)),
        On::Base => group.call_check("_Base", blame(base.ty)),
    });
    let has_init = looks_for_init(class).then(|| quote!(HAS_INIT));
    Some(quote!(__rc::with_no_other_traits! { #sample, [#has_init], { #(#checks)* } }))
}

/// Whether the module of the [`checks`] has a constant `HAS_INIT`. It does where the derive writes a
/// `create` that would skip one.
pub fn looks_for_init(class: &Class<'_>) -> bool {
    class.has_blank_create() && sample(class).is_some()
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

/// Whether every handle has a method of this name.
pub fn is_on_handles(name: &Ident) -> bool {
    VERBS.names.iter().chain(ON_HANDLES.names).any(|reserved| name == reserved)
}

/// Reports each method of an interface that a handle's would hide.
pub fn check_interface(items: &[TraitItem], errors: &mut Errors) {
    for item in items {
        if let TraitItem::Fn(method) = item
            && let name = &method.sig.ident
            && method.sig.receiver().is_some()
            && is_on_handles(name)
        {
            let message = format!(
                "handles have a `{name}` of their own, so a call through one would not reach this: give it another name"
            );
            errors.at(name, message);
        }
    }
}
