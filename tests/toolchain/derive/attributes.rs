//! An attribute on a class or an interface does what it does on a plain struct or trait.
//!
//! Each attribute goes in each place of each item, one case to a line. The compiler must say the same of
//! each line with the macros as without them.

use crate::scratch;
use serde_json::Value as Json;
use std::collections::BTreeMap;

const HEAD: &str = "#![warn(missing_docs, missing_debug_implementations, unreachable_pub, unused_qualifications)] \
    #![allow(unused_imports)] #[deprecated] #[derive(Debug, Clone, Copy)] pub struct Old; \
    #[derive(rc_core::RefObject, Debug)] pub struct Part { base: rc_core::Object }";

/// Each `@` is a place for an attribute. What is between two `~` is left out of the plain item.
const ITEMS: &[&str] = &[
    "~#[derive(RefObject)] #[rc(shared, factory = fn init() -> Self)]~ @ pub struct Hero { @ pub base: Object,
        @ ~#[rc(get, set, clear)]~ pub part: Slot<Part> }
        impl Hero { pub fn init() -> Self { loop {} } }",
    "@ ~#[derive(RefObject)]~ pub struct hero<@ t> { pub base: Object, pub extra: t }",
    "@ ~#[derive(RefObject)]~ pub struct Port { pub base: Object,
        @ ~#[rc(get, set)]~ pub mOld: Cell<Old>, @ pub older: Vec<(Old, Slot<Part>)> }",
    "@ ~#[derive(RefObject)]~ struct Unused { base: Object }",
    "@ ~#[derive(RefObject)]~ struct Unused { base: Object, ~#[rc(get)]~ part: Slot<Part> }",
    "@ ~#[derive(RefObject)]~ pub struct Unread { pub base: Object, @ part: Slot<Part>, @ count: u8 }",
    "@ ~#[derive(HoldsObjects)]~ pub enum content<@ t> { @ Empty, @ Full(@ Slot<Part>, t), @ Named { @ mOld: Old } }",
    "@ ~#[derive(HoldsObjects)]~ pub struct Unread { @ part: Slot<Part> }",
    "~#[interface]~ @ pub trait Source<@ T = u8> { @ type Row; @ fn rows(&self, @ section: u8) -> u8; }",
    "@ ~#[interface]~ pub trait source<@ t> where Old: Copy { @ type row; @ fn Rows(&self, @ Old: u8) {} }",
    "@ ~#[interface]~ trait Private { @ fn rows(&self); } pub fn f() { _ = None::<&dyn Private> }",
    "~#[interface]~ pub trait Copier { #[cfg(any())] fn clone(&self); @ fn copy(&self); }",
];

const LINTS: &[&str] = &["dead_code", "deprecated", "missing_docs", "nonstandard_style"];
const LEVELS: &[&str] = &["allow", "expect", "warn", "deny", "forbid"];

const OTHERS: &[&str] = &[
    "cfg(all())",
    "cfg(any())",
    "cfg_attr(all(), cfg(any()))",
    "cfg_attr(any(), cfg(any()))",
    "cfg_attr(all(), allow(deprecated), expect(nonstandard_style, reason = \"a port\"))",
    "forbid(unsafe_code)",
    "deprecated",
    "deprecated(since = \"1.0.0\", note = \"use another\")",
    "must_use",
    "non_exhaustive",
    "repr(C)",
    "repr(align(32))",
    "doc = \"Text.\"",
    "doc(hidden)",
];

fn cases() -> Vec<String> {
    let lints =
        LEVELS.iter().flat_map(|level| LINTS.iter().map(move |lint| format!("{level}({lint})")));
    let attributes = Vec::from_iter(lints.chain(OTHERS.iter().map(|it| it.to_string())));
    let mut cases = Vec::new();
    for item in ITEMS.iter().map(|item| item.replace('\n', " ")) {
        cases.push(item.replace('@', ""));
        for (place, _) in item.match_indices('@') {
            let (before, after) = item.split_at(place);
            cases.extend(
                attributes.iter().map(|it| format!("{before}#[{it}]{after}").replace('@', "")),
            );
        }
    }
    cases
}

fn plain(case: &str) -> String {
    case.split('~').step_by(2).collect()
}

fn with_macros(case: &str) -> String {
    case.replace('~', "")
}

/// For each case and each lint or error code, whether it was an error.
type Findings = BTreeMap<(usize, String), bool>;

fn check(cases: &[String], spell: fn(&str) -> String, features: &str) -> Findings {
    let modules = cases.iter().enumerate().map(|(at, case)| {
        format!(
            "\n/** */ pub mod m{at} {{ use rc_core::prelude::*; use crate::*; {} }}",
            spell(case)
        )
    });
    let folder = scratch("attributes");
    folder
        .manifest("rc-core", features, "")
        .write("src/lib.rs", HEAD.to_owned() + &String::from_iter(modules));
    let output = folder.cargo("check --message-format=json").output().unwrap();
    let mut findings = Findings::new();
    for line in
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>().map(Result::unwrap)
    {
        let message = &line["message"];
        let spans = message["spans"].as_array().filter(|_| line["target"]["name"] == "attributes");
        let primary = spans.into_iter().flatten().find(|span| span["is_primary"] == true);
        if let Some(number) =
            primary.and_then(|span| span["line_start"].as_u64()).filter(|it| *it > 1)
        {
            let code = message["code"]["code"].as_str().unwrap_or("no code").to_owned();
            *findings.entry((number as usize - 2, code)).or_default() |=
                message["level"] == "error";
        }
    }
    findings
}

#[test]
#[ignore = "slow: runs cargo"]
fn an_attribute_compiles_and_warns_as_it_does_without_the_macros() {
    // An error that is no lint keeps the compiler from its lints, so such cases go until none is left.
    // A class cannot do without its base either.
    let mut cases = cases();
    cases.retain(|case| {
        !case.contains("cfg(any())] pub base") && !case.contains("all(), cfg(any()))] pub base")
    });
    let expected = loop {
        let findings = check(&cases, plain, "");
        let is_fatal =
            |code: &str| code.starts_with('E') || code == "no code" || code == "useless_deprecated";
        let fatal = findings.iter().filter(|((_, code), is_error)| **is_error && is_fatal(code));
        let fatal = Vec::from_iter(fatal.map(|((at, _), _)| cases[*at].clone()));
        if fatal.is_empty() {
            break findings;
        }
        cases.retain(|case| !fatal.contains(case));
    };
    for lint in ["dead_code", "deprecated", "non_snake_case", "unfulfilled_lint_expectations"] {
        assert!(expected.keys().any(|(_, code)| code == lint), "no case gives {lint}");
    }

    for features in ["", r#", features = ["leak-check"]"#] {
        let found = check(&cases, with_macros, features);
        let differences =
            expected.keys().chain(found.keys()).filter(|key| expected.get(key) != found.get(key));
        // The leak report reads every field that retains.
        let differences =
            differences.filter(|(at, _)| features.is_empty() || !cases[*at].contains("Unread"));
        let report = String::from_iter(differences.map(|key @ (at, code)| {
            format!(
                "{code}: {:?} became {:?} in {}\n",
                expected.get(key),
                found.get(key),
                cases[*at]
            )
        }));
        assert!(report.is_empty(), "{features}\n{report}");
    }
}
