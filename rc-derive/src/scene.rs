//! What the scene adds to the derive.
//!
//! rc-core may lack the `scene` feature even where this crate has it, so what is generated here is
//! inside its `if_scene!`.

use crate::expand::blame;
use crate::model::Class;
use crate::questions::Questions;
use crate::reserved::{Names, On};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

pub const SCHEDULE: Names = Names {
    check: "reserved_by_schedule",
    rule: "NotOnAllClasses",
    on: On::Base,
    names: &[
        "schedule",
        "schedule_once",
        "schedule_update",
        "schedule_update_with_priority",
        "schedule_with",
        "unschedule",
    ],
    ..HOOKS
};

pub const HOOKS: Names = Names {
    check: "reserved_by_hooks",
    rule: "NotAHook",
    on: On::Class,
    condition: Some("if_scene"),
    filter: Some("IfNode"),
    names: &[
        "will_enter",
        "on_enter",
        "on_ready",
        "on_leaving",
        "will_exit",
        "on_exit",
        "on_cleanup",
        "on_child_added",
        "on_child_removed",
    ],
};

pub const CPP_HOOKS: Names = Names {
    check: "reserved_by_cpp_hooks",
    rule: "NotACppHook",
    names: &["on_enter_transition_did_finish", "on_exit_transition_did_start"],
    ..HOOKS
};

/// The methods of `Node` that C++ can override and that are not virtual here, with what to use instead.
const NOT_VIRTUAL: &[(&[&str], &str)] = &[
    (
        &[
            "add_child",
            "add_child_with_z",
            "add_child_with_z_and_tag",
            "try_add_child",
            "insert_child",
        ],
        "to hear of a new child, write `on_child_added` in `impl NodeEvents`; to send children elsewhere, override `child_container`",
    ),
    (
        &["remove_child", "remove_child_by_tag", "remove_child_by_name", "remove_all_children"],
        "to hear of a child that has left, write `on_child_removed` in `impl NodeEvents`",
    ),
    (&["remove_from_parent"], "write `on_cleanup` or `on_exit` in `impl NodeEvents`"),
    (&["cleanup"], "write `on_cleanup` in `impl NodeEvents`"),
    (&["visit"], "the engine draws: have it walk the tree with `visit_visible` or `visit_with`"),
    (&["set_position_x", "set_position_y"], "override `set_position`, which this calls"),
    (
        &["set_scale_x", "set_scale_y", "set_uniform_scale"],
        "override `set_scale`, which this calls",
    ),
    (
        &["set_rotation_x", "set_rotation_y", "set_z_order", "reorder_child", "set_tag"],
        "the tree reads the stored value: to follow it, read it in an update",
    ),
    (
        &[
            "position",
            "rotation",
            "scale",
            "anchor_point",
            "is_visible",
            "opacity",
            "color",
            "transform",
        ],
        "the tree reads what the node has stored: set that, in an update if need be, and delete any field of your own that holds it",
    ),
];

/// For rc-core: a trait of each name in [`NOT_VIRTUAL`], whose message says what to use.
pub fn node_method_rules() -> TokenStream {
    let each =
        NOT_VIRTUAL.iter().flat_map(|(names, advice)| names.iter().map(move |name| (name, advice)));
    let rules = each.map(|(name, advice)| {
        let message = format!(
            "a node subclass's `{name}` would only hide `Node::{name}`, which is not virtual, so calls through a base would not reach it"
        );
        let label = format!("this class has its own `{name}`");
        let note = format!("{advice}; if it is no override, give it another name");
        let name = Ident::new(name, Span::call_site());
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            pub trait #name {}
            #[diagnostic::do_not_recommend]
            impl #name for crate::__private::IsOther {}
        }
    });
    quote! {
        #[cfg(feature = "scene")]
        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        pub mod not_virtual_in_node { #(#rules)* }
    }
}

/// Makes it an error for a node subclass to have `method`, if that is among [`NOT_VIRTUAL`].
pub fn refuse_node_method(questions: &mut Questions, conditions: &TokenStream, method: &Ident) {
    let (name, span) = (method.unraw().to_string(), blame(method));
    if !NOT_VIRTUAL.iter().any(|(names, _)| names.contains(&name.as_str())) {
        return;
    }
    let rule = Ident::new(&name, span);
    // `IfNode` is a class only if the base is a node class.
    let check = quote_spanned! {span=>
        let _: &dyn __rc::not_virtual_in_node::#rule =
            &__rc::Field::<__rc::IfNode<<Self as __rc::RefObject>::Base>>::__RC_KIND;
    };
    questions.add(TokenStream::new(), quote!(#conditions { __rc::if_scene! {{ #check } else {}} }));
}

/// For the `RefObject` impl.
pub fn class_items(class: &Class<'_>) -> TokenStream {
    let any_instance = class.with_inferred_arguments();
    let for_node = class.starts_tree.then(|| {
        quote! {
            const ON_LAST_COUNT: fn(&__rc::Object) = Self::on_last_count;
            const ON_PLACED: Option<fn(&__rc::Object)> = Some(Self::on_placed);
        }
    });
    quote! {
        __rc::if_scene! {{
            const HOOKS: __rc::Hooks<Self> = {
                use __rc::NoParts as _;
                __rc::Parts::<#any_instance>::__RC_HOOKS
            };
            #for_node
        } else {}}
    }
}
