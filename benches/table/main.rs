//! `cargo bench`: the table for docs/performance.md, and then the other rows.
//! `cargo bench -- WORDS` runs only the rows whose names contain them.
//!
//! This package has the leak check on, so the workloads are in `benches/suite`, which is built apart.

mod compile_time;
#[cfg(feature = "leak-check")]
mod leak_report;
mod report;

use std::process::{Command, Stdio};
use std::time::Instant;
use support::scratch::{Expect, ROOT};

/// A workload's result in one build.
struct Row {
    name: String,
    peer: String,
    cost: String,
    /// The peer's cost over ours.
    ratio: f64,
}

impl Row {
    fn new(name: String, peer: &str, cost: String, ratio: f64) -> Self {
        Self { name, peer: peer.into(), cost, ratio }
    }
}

fn main() {
    let (flags, filters): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let builds = [("system", "release"), ("mimalloc", "release"), ("system", "dev")];
    let [mut system, mimalloc, debug] =
        builds.map(|(allocator, profile)| suite(allocator, profile, &filters));
    let is_wanted = |name: &str| filters.iter().all(|filter| name.contains(filter));
    system.extend(compile_time::rows(is_wanted));
    #[cfg(feature = "leak-check")]
    system.extend(leak_report::row(is_wanted));

    let results = report::Results { system, mimalloc, debug };
    results.print();
    if filters.is_empty() {
        results.check_features();
    }
}

fn suite(allocator: &str, profile: &str, filters: &[String]) -> Vec<Row> {
    eprintln!("timing the {profile} build on {allocator}");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "-p", "rc-bench", "--bin", allocator, "--profile", profile]);
    let lines = cargo.arg("--").args(filters).current_dir(ROOT).stderr(Stdio::inherit()).succeeds();
    let row = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, peer, cost, ratio] = fields[..] else { panic!("not a row: {line}") };
        Row::new(name.into(), peer, cost.into(), ratio.parse().expect("a number"))
    };
    lines.lines().map(row).collect()
}

/// Runs two slow jobs in turn, three times, and gives the least time of each, in seconds.
fn best_times(jobs: [&dyn Fn(); 2]) -> [f64; 2] {
    let mut best = [f64::MAX; 2];
    for at in (0..2).cycle().take(6) {
        let start = Instant::now();
        jobs[at]();
        best[at] = best[at].min(start.elapsed().as_secs_f64());
    }
    best
}
