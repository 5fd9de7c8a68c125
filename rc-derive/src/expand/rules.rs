//! Checks that need types, against mistakes that would otherwise run and do the wrong thing.

use super::{Head, blame};
use crate::model::{Class, Field};
use crate::questions::Questions;
use crate::{hiding, reserved, retains};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn expand(class: &Class<'_>, base: &Field<'_>, head: &Head<'_>) -> TokenStream {
    let mut questions = Questions::default();
    let always = TokenStream::new();
    for field in &class.fields {
        for accessor in &field.accessors {
            questions.require(&always, "HidesNothing", &accessor.name);
            hiding::refuse_node_method(&mut questions, &always, &accessor.name);
        }
        // The check of an accessor refuses a class too. A second `#[rc(base)]` has been reported.
        let is_checked = !field.accessors.is_empty() && !class.is_generic();
        // Spelling only saves compile time: `Cell<…>`, `f32` and the like are not asked about.
        let may_be_class = retains::may_be_alias(field.ty);
        if field.member != base.member && field.base.is_none() && !is_checked && may_be_class {
            let ty = field.ty;
            let kind = quote_spanned!(blame(ty)=> __rc::Field::<#ty>::__RC_KIND);
            questions.check(&always, "NotASecondBase", ty, &kind);
        }
    }
    hiding::check_plain_methods(class, base, &mut questions);
    let verbs = reserved::verb_checks(class);
    let checks = questions.finish("__check_fields", class.generics);
    let inherent = head.inherent();
    let names = reserved::checks(class, base);
    let unmarked = hiding::unmarked_update(class).map(|(condition, answer)| {
        let head = head.implement(answer);
        quote!(#[cfg(#condition)] unsafe #head {})
    });
    quote!(#inherent { #checks #verbs } #unmarked #names)
}
