//! What the derive finds by reading the crate's ordinary `impl`s.

use super::PRELUDE;
use crate::scratch;
use serde_json::Value as Json;
use std::path::Path;
use support::assert_mentions;
use support::scratch::{Expect, ROOT};

#[test]
#[ignore = "slow: runs cargo"]
fn exactly_the_methods_that_would_hide_a_virtual_one_are_refused() {
    let folder = scratch("hiding");
    let mut expected = Vec::new();
    for file in [
        "lib.rs",
        "broken.rs",
        "unrelated.rs",
        "nested/mod.rs",
        "nested/deeper.rs",
        "elsewhere/moved.rs",
    ] {
        let path = Path::new(ROOT).join("tests/toolchain/fixtures/hiding").join(file);
        let text = std::fs::read_to_string(path).unwrap();
        let refused = text.lines().zip(1..).filter(|(line, _)| line.ends_with("// refused"));
        expected.extend(refused.map(|(_, number)| format!("{file}:{number}")));
        folder.write(&format!("src/{file}"), text);
    }

    let output =
        folder.manifest("rc-core", "", "").cargo("check --message-format=json").output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>();
    let errors = messages.map(Result::unwrap).filter(|it| it["message"]["level"] == "error");
    let mut found = Vec::from_iter(errors.map(|error| {
        let text = error["message"]["rendered"].as_str().unwrap();
        let location =
            text.split_once("of this class, at ").and_then(|(_, rest)| rest.lines().next());
        location.unwrap_or_else(|| panic!("{text}")).replace('\\', "/")
    }));
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_private_init_in_another_file_withholds_create_only_while_it_exists() {
    let folder = scratch("private_init");
    let class = "mod setup; #[derive(RefObject, Default)] pub struct Hero { base: Object }
        pub fn make(pool: &Pool) -> &Hero { Hero::create(pool) }";
    folder.manifest("rc-core", "", "").write("src/lib.rs", format!("{PRELUDE}{class}"));
    let check = |condition: &str| {
        let setup = format!("impl crate::Hero {{ #[cfg({condition})] fn init(&self) {{}} }}");
        folder.write("src/setup.rs", setup).cargo("check")
    };
    check("any()").succeeds();
    assert_mentions(check("all()").fails(), &["`Hero` has no `create`", "1 previous error"]);
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_doctests_class_is_not_taken_for_the_crates() {
    let folder = scratch("doctest");
    let code = "
        /// ```
        /// use rc_core::prelude::*;
        /// #[derive(RefObject)] struct Hero { base: Node }
        /// ```
        #[derive(RefObject)] pub struct Hero { base: Object }
        impl Hero { pub fn pause(&self) {} }";
    folder.manifest("rc-core", "", "").write("src/lib.rs", format!("{PRELUDE}{code}"));
    assert_mentions(folder.cargo("test --doc").succeeds(), &["1 passed"]);
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_method_of_node_that_is_not_virtual_is_refused_with_what_to_use() {
    let folder = scratch("node_methods");
    let code = "#[derive(RefObject)] pub struct Panel { base: ccb::Layer }
        impl Panel { pub fn add_child(&self) {} pub fn set_scale_x(&self) {} pub fn color(&self) {} }";
    folder.manifest("rc-core", "", "").write("src/lib.rs", format!("{PRELUDE}{code}"));
    assert_mentions(
        folder.cargo("check").fails(),
        &[
            "`Node::add_child`",
            "`on_child_added`",
            "override `set_scale`",
            "`Node::color`",
            "3 previous errors",
        ],
    );
}
