//! What the scene adds to the derive.
//!
//! rc-core may lack the `scene` feature even where this crate has it, so what is generated here is
//! inside its `if_scene!`.

use crate::expand::blame;
use crate::hiding::Refusal;
use crate::model::Class;
use crate::questions::Questions;
use crate::reserved::{Names, On};
use proc_macro2::TokenStream;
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

/// Makes it an error for a node subclass to have `method`, if that is among [`NOT_VIRTUAL`].
pub fn refuse_in_node(
    questions: &mut Questions,
    conditions: &TokenStream,
    method: &Ident,
    location: Option<&str>,
) {
    let name = method.unraw().to_string();
    let Some((_, advice)) = NOT_VIRTUAL.iter().find(|(names, _)| names.contains(&&*name)) else {
        return;
    };
    let refusal = Refusal {
        message: format!(
            "this `{name}` would only hide `Node::{name}`, which is not virtual, so calls through a base would not reach it"
        ),
        note: format!("{advice}; if it is no override, give it another name"),
        location: location.map(String::from),
        span: blame(method),
    };
    // `IfNode` is a class only if the base is a node class.
    let answer = quote_spanned! {refusal.span=>
        __rc::Field::<__rc::IfNode<<Self as __rc::RefObject>::Base>>::__RC_KIND
    };
    let check = refusal.unless(&quote!(impl Allowed for __rc::IsOther {}), &answer);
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
