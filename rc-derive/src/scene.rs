//! What the scene adds to the derive.
//!
//! rc-core may lack the `scene` feature even where this crate has it, so what is generated here is
//! inside its `if_scene!`.

use crate::model::Class;
use crate::reserved::{Names, On};
use proc_macro2::TokenStream;
use quote::quote;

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

/// For the `RefObject` impl.
pub fn class_items(class: &Class<'_>) -> TokenStream {
    let any_instance = class.with_inferred_arguments();
    let for_node = class.starts_tree.then(|| {
        quote! {
            const ON_LAST_COUNT: fn(&__rc::Object) = Self::on_last_count;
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
