//! The derive, in crates that are set up in other ways.

mod attributes;
mod plain_impls;

use crate::scratch;
use rc_core::ccb::format::{Document, Node, Target, Value};
use support::assert_mentions;
use support::scratch::Expect;

const PRELUDE: &str = "use rc_core::prelude::*;\n";

#[test]
#[ignore = "needs clippy"]
fn it_works_renamed_with_no_prelude_no_unsafe_and_pedantic_clippy() {
    let folder = scratch("strict");
    folder.write("src/lib.rs", include_str!("fixtures/strict.rs"));
    for features in ["", r#", features = ["ffi", "leak-check"]"#] {
        folder.manifest("renamed", features, "").cargo("clippy -- -D warnings").succeeds();
    }
}

#[test]
#[ignore = "slow: runs cargo"]
fn without_the_ccb_feature_its_attributes_say_so() {
    let folder = scratch("no_ccb");
    folder.manifest("rc-core", ", default-features = false", "");
    folder.write(
        "src/lib.rs",
        format!("{PRELUDE}#[derive(RefObject)] #[ccb(strict)] struct A {{ base: Object }}"),
    );
    assert_mentions(
        folder.cargo("check").fails(),
        &["needs rc-core's `ccb` feature", "1 previous error"],
    );
}

#[test]
#[ignore = "slow: runs cargo"]
fn an_attribute_macro_cannot_box_or_pack_the_base_afterwards() {
    let folder = scratch("rewritten");
    folder.manifest("rc-core", "", "rewrite = { path = \"rewrite\" }");
    folder.write(
        "rewrite/Cargo.toml",
        "[package]\nname = \"rewrite\"\nedition = \"2024\"\n[lib]\nproc-macro = true",
    );
    folder.write(
        "rewrite/src/lib.rs",
        "use proc_macro::TokenStream;
         #[proc_macro_attribute]
         pub fn into(replacement: TokenStream, _: TokenStream) -> TokenStream { replacement }",
    );
    let check = |rewritten: &str| {
        let class = format!(
            "#[derive(RefObject)] #[rewrite::into({rewritten})] struct A {{ base: Object }}"
        );
        folder.write("src/lib.rs", format!("{PRELUDE}{class}")).cargo("check")
    };
    check("struct A { first: u8, base: Object }").succeeds();
    assert_mentions(check("struct A { base: Box<Object> }").fails(), &["E0308"]);
    assert_mentions(
        check("#[repr(packed)] struct A { first: u8, base: Object }").fails(),
        &["E0793"],
    );
}

#[test]
#[ignore = "slow: runs cargo"]
fn other_meanings_for_core_and_rc_core_cannot_move_the_header() {
    let folder = scratch("impostor");
    folder.manifest("real", "", "").write("src/main.rs", include_str!("fixtures/impostor.rs"));
    assert_eq!(folder.cargo("run").succeeds(), "7 1 7\n");
}

#[test]
#[ignore = "slow: runs cargo"]
fn editing_a_file_or_one_that_it_includes_checks_the_class_again() {
    let folder = scratch("rebuilt");
    let class = r#"#[derive(RefObject)] #[ccb(owner_of = "A.ccbi")] pub struct A { base: Object, logo: Member<Node> }"#;
    folder.manifest("rc-core", "", "").write("src/lib.rs", format!("{PRELUDE}{class}"));
    let publish = |path, root| _ = folder.write(path, Document::new(root).write().unwrap());
    let named = |name| Node::new("CCSprite").with_member(Target::Owner, name);
    publish(
        "A.ccbi",
        Node::new("CCBFile").with_property("ccbFile", Value::CcbFile("B.ccb".into())),
    );
    publish("B.ccbi", named("logo"));
    folder.cargo("check").succeeds();
    publish("B.ccbi", named("icon"));
    assert_mentions(
        folder.cargo("check").fails(),
        &["no member \"logo\"", "nearest name is \"icon\""],
    );
}

#[test]
#[ignore = "slow: runs cargo"]
fn two_hundred_densely_linked_classes_pass_and_one_link_back_does_not() {
    let folder = scratch("dense");
    let check = |last_field: &str| {
        let classes = (0..200).map(|at| {
            let fields: String =
                (at + 1..200).take(20).map(|to| format!("to{to}: Slot<C{to}>,")).collect();
            let fields = if at == 199 { last_field } else { &fields };
            format!("#[derive(RefObject, Default)] pub struct C{at} {{ base: Node, {fields} }}\n")
        });
        let code = format!("#![allow(dead_code)]\n{PRELUDE}{}", classes.collect::<String>());
        folder.manifest("rc-core", "", "").write("src/lib.rs", code).cargo("check")
    };
    check("").succeeds();
    assert_mentions(check("back: Slot<C0>").fails(), &["retain cycle: C0.", "C199.back -> C0"]);
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_cycle_is_seen_through_another_crates_fields() {
    let folder = scratch("two_crates");
    let engine = scratch("two_crates_engine");
    engine.manifest("rc-core", "", "").write(
        "src/lib.rs",
        format!("{PRELUDE}#[derive(RefObject)] pub struct Camera {{ base: Object, pub follows: Slot<Node> }}"),
    );
    folder.manifest("rc-core", "", "two_crates_engine = { path = \"../two_crates_engine\" }").write(
        "src/lib.rs",
        format!("{PRELUDE}#[derive(RefObject)] struct Hero {{ base: Node, camera: Slot<two_crates_engine::Camera> }}"),
    );
    assert_mentions(
        folder.cargo("check").fails(),
        &["Hero.camera -> Camera.follows -> Node, a base of Hero"],
    );
}
