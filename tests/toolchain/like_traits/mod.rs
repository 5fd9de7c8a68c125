//! Virtual methods against Rust's own `dyn` traits, on seeded random signatures and attributes.

mod cases;

use crate::scratch;
use cases::{Case, SHARED};
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value as Json;
use std::collections::BTreeSet;
use support::scratch::Expect;

const CASES: usize = 300;

/// What a trait may do and a virtual method cannot. docs/virtual-methods.md lists each.
const REFUSALS: &[&str] = &[
    "lifetimes cannot have bounds",
    "must also be in a parameter",
    "which an override cannot inherit",
    "SameSignature` is not general enough",
];

#[derive(Clone, Debug, Default)]
struct Outcome {
    errors: Vec<String>,
    /// The line in the case, and the lint. A virtual method is never reported as dead code.
    warnings: BTreeSet<(usize, String)>,
    /// The versions that ran, each with the line that it took for its caller's.
    output: String,
}

/// Builds all the cases as one program. An error hides later ones, so this drops the cases that have
/// one and builds again.
fn outcomes(cases: &[Case], as_classes: bool) -> Vec<Outcome> {
    let folder = scratch(if as_classes { "like_traits_classes" } else { "like_traits_peer" });
    folder.manifest("rc-core", "", "");
    let mut outcomes = vec![Outcome::default(); cases.len()];
    loop {
        let (mut text, mut calls) = (format!("{SHARED}\n"), String::new());
        for (at, (case, outcome)) in cases.iter().zip(&mut outcomes).enumerate() {
            outcome.warnings.clear();
            if outcome.errors.is_empty() {
                text += &case.text(at, as_classes);
                calls += &format!("case{at}::run(); ");
            } else {
                text += &"\n".repeat(Case::LINES);
            }
            calls += "println!(\"--\"); ";
        }
        folder.write("src/main.rs", format!("{text}fn main() {{ {calls}}}"));
        let build = folder.cargo("build --message-format=json").output().unwrap();
        let mut has_new_error = false;
        for line in serde_json::Deserializer::from_slice(&build.stdout).into_iter::<Json>() {
            let message = &line.unwrap()["message"];
            let Some(line) = line_of(message).and_then(|line| line.checked_sub(2)) else {
                continue;
            };
            let Some(outcome) = outcomes.get_mut(line / Case::LINES) else { continue };
            if message["level"] == "error" {
                outcome.errors.push(message["message"].to_string());
                has_new_error = true;
            } else if message["code"]["code"] != "dead_code" {
                outcome.warnings.insert((line % Case::LINES, message["code"]["code"].to_string()));
            }
        }
        if !has_new_error {
            let output = folder.cargo("run").succeeds();
            for (outcome, output) in outcomes.iter_mut().zip(output.split("--\n")) {
                outcome.output = output.into();
            }
            return outcomes;
        }
    }
}

/// The line of the program that a message of the compiler's is about.
fn line_of(message: &Json) -> Option<usize> {
    let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let mut spans = std::iter::successors(Some(span), |it| it.get("expansion")?.get("span"));
    let span = spans.find(|it| {
        it["file_name"].as_str().is_some_and(|name| name.ends_with("main.rs"))
            && it["line_start"] != 1
    })?;
    span["line_start"].as_u64()?.try_into().ok()
}

#[test]
#[ignore = "slow: runs cargo"]
fn random_methods_compile_warn_and_run_as_a_dyn_traits_do() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[18; 32]);
    let cases: Vec<Case> = (0..CASES).map(|_| Case::random(&mut random)).collect();
    let (found, expected) = (outcomes(&cases, true), outcomes(&cases, false));

    let (mut differences, mut ran, mut failed) = (Vec::new(), 0, 0);
    for (at, (found, expected)) in found.iter().zip(&expected).enumerate() {
        let is_refusal = |error: &String| REFUSALS.iter().any(|reason| error.contains(reason));
        let agrees = match (found.errors.is_empty(), expected.errors.is_empty()) {
            (true, true) => {
                ran += usize::from(!found.output.is_empty());
                (&found.warnings, &found.output) == (&expected.warnings, &expected.output)
            }
            (false, false) => {
                failed += 1;
                true
            }
            (false, true) => found.errors.iter().any(is_refusal),
            (true, false) => false,
        };
        if !agrees {
            let text = cases[at].text(at, true);
            differences.push(format!("{text}classes: {found:?}\ntrait:   {expected:?}\n"));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    assert!(ran > CASES / 3 && failed > CASES / 10, "{ran} ran and {failed} failed");
}
