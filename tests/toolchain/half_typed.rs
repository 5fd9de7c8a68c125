//! One mistake in a `#[methods]` block gives errors on its own line, and none in subclasses.

use crate::scratch;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

/// A mistake replaces the declaration of `hurt`, or its first override. All else is right, and uses it.
const PROGRAM: &str = "use rc_core::prelude::*;
#[derive(RefObject, Default)] struct Unit { base: Object }
#[derive(RefObject, Default)] struct Boss { base: Unit }
#[derive(RefObject, Default)] struct Dragon { base: Boss }
#[methods] impl Unit {
    #[rc(virtual)] fn before(&self) -> u32 { self.after() }
    #[rc(virtual)] fn hurt(&self, amount: u32) -> u32 { amount }
    #[rc(virtual)] fn after(&self) -> u32 { 1 }
}
#[methods] impl Boss {
    #[rc(override)] fn before(&self) -> u32 { super.before() + self.hurt(1) }
    #[rc(override)] fn hurt(&self, amount: u32) -> u32 { super.hurt(amount) + 1 }
    #[rc(override)] fn after(&self) -> u32 { super.after() + super.hurt(2) }
}
#[methods] impl Dragon {
    #[rc(override)] fn hurt(&self, amount: u32) -> u32 { super.hurt(amount) + self.after() }
    #[rc(override)] fn after(&self) -> u32 { super.before() }
}
fn main() { let it = Retained::new(Dragon::default()); it.hurt(it.before() + it.after()); }
";

/// The lines of the declaration and of the first override, and the key that each has.
const PLACES: [(usize, &str); 2] = [(7, "virtual"), (12, "override")];

const MISTAKES: &[&str] = &[
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { let x = ; amount }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { self. }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { super. }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { super.hu }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { if amount }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount amount }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> { amount }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) u32 { amount }",
    "#[rc(KEY)] fn hurt(&self, amount: ) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt(&self, amount) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt(&self, u32 amount) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt(&self, amount: Vec<u32) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt(&self, amount: Amount) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> Damage { 1 }",
    "#[rc(KEY)] fn hurt(&mut self, amount: u32) -> u32 { amount }",
    "#[rc(KEY)] fn hurt(self, amount: u32) -> u32 { amount }",
    "#[rc(KEY)] fn hurt(amount: u32) -> u32 { amount }",
    "#[rc(KEY)] fn hurt(&self, amount: impl Copy) -> u32 { 1 }",
    "#[rc(KEY)] fn hurt<T>(&self, amount: T) -> u32 { 1 }",
    "#[rc(KEY)] const fn hurt(&self, amount: u32) -> u32 { amount }",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount };",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } fn hurt(&self) {}",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } fn",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } fn heal",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } pub",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } const LIMIT: u32 = ;",
    "#[rc(KEY)] fn hurt(&self, amount: u32) -> u32 { amount } #[rc(override)] fn heal(&self) {}",
    "#[rc(virtul)] fn hurt(&self, amount: u32) -> u32 { amount }",
    "#[rc(virtual, override)] fn hurt(&self, amount: u32) -> u32 { amount }",
    "#[rc] fn hurt(&self, amount: u32) -> u32 { amount }",
    "#[rc()] fn hurt(&self, amount: u32) -> u32 { amount }",
    "#[rc(KEY)] #[inlin] fn hurt(&self, amount: u32) -> u32 { amount }",
    "fn hurt(&self, amount: u32) -> u32;",
    "virtual fn hurt(&self, amount: u32) -> u32 { amount }",
];

#[test]
#[ignore = "slow: runs cargo"]
fn a_mistake_gives_errors_on_its_own_line_only() {
    let folder = scratch("half_typed");
    folder.manifest("rc-core", "", "");
    let mut programs = BTreeMap::new();
    for (at, mistake) in MISTAKES.iter().enumerate() {
        for (line, key) in PLACES {
            let (name, mistake) = (format!("{key}{at}"), mistake.replace("KEY", key));
            let mut lines: Vec<&str> = PROGRAM.lines().collect();
            lines[line - 1] = &mistake;
            folder.write(&format!("src/bin/{name}.rs"), lines.join("\n"));
            programs.insert(name, (line as u64, mistake, BTreeSet::new()));
        }
    }
    folder.write("src/bin/right.rs", PROGRAM);

    let output = folder.cargo("check --keep-going --message-format=json").output().unwrap();
    for report in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>() {
        let report = report.unwrap();
        let (name, message) = (report["target"]["name"].as_str(), &report["message"]);
        if message["level"] == "error" {
            let (.., errors) = programs.get_mut(name.unwrap()).expect("only mistakes have errors");
            let spans = message["spans"].as_array().unwrap().iter();
            let lines = spans.filter(|it| it["is_primary"] == true).map(|it| &it["line_start"]);
            errors
                .extend(lines.map(|line| (line.as_u64().unwrap(), message["message"].to_string())));
        }
    }
    // The compiler's parser runs first, and may notice a missing part only at the next token.
    let is_near = |line: u64, (found, text): &(u64, String)| {
        *found == line
            || (*found == line + 1 && (text.starts_with("\"expected") || text.contains("non-item")))
    };
    programs.retain(|_, (line, _, errors)| {
        errors.is_empty() || !errors.iter().all(|it| is_near(*line, it))
    });
    assert!(
        programs.is_empty(),
        "{}",
        programs.values().map(|it| format!("\n{it:?}")).collect::<String>()
    );
}
