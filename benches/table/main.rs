//! `cargo bench`: one table of ratios. `cargo bench -- WORDS` runs only the rows that contain them.
//!
//! This package has the leak check on, so the workloads are in `benches/suite`, which is built apart.

mod compile_time;
#[cfg(feature = "leak-check")]
mod leak_report;

use std::process::{Command, Stdio};
use std::time::Instant;
use support::scratch::{Expect, ROOT};

/// A workload's result in one build.
struct Row {
    name: String,
    peer: String,
    cost: String,
    ratio: f64,
    /// On the system allocator, and on mimalloc. 0 is none.
    targets: [f64; 2],
}

fn main() {
    let (flags, filters): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let builds = [("system", "release"), ("mimalloc", "release"), ("system", "dev")];
    let [system, mimalloc, debug] =
        builds.map(|(allocator, profile)| suite(allocator, profile, &filters));

    println!("| Workload | Ours, each | Peer | System allocator | mimalloc | Debug build |");
    println!("|---|--:|---|---|---|---|");
    for ((system, mimalloc), debug) in system.iter().zip(&mimalloc).zip(&debug) {
        print(system, [verdict(mimalloc.ratio, system.targets[1]), verdict(debug.ratio, 0.0)]);
    }
    let is_wanted = |name: &str| filters.iter().all(|filter| name.contains(filter));
    let others = compile_time::rows(is_wanted);
    #[cfg(feature = "leak-check")]
    let others = others.chain(leak_report::row(is_wanted));
    others.for_each(|row| print(&row, Default::default()));
    println!();
    summarise("System allocator", &system);
    summarise("mimalloc", &mimalloc);
    summarise("Debug build", &debug);
}

/// Prints one line about the rows whose peer is made of `Rc` and the rest of std.
fn summarise(build: &str, rows: &[Row]) {
    let is_std =
        |row: &&Row| row.peer.contains("Rc") || row.peer.contains("rc::") || row.peer == "`Any`";
    let ratios: Vec<f64> = rows.iter().filter(is_std).map(|row| row.ratio).collect();
    let (count, below) = (ratios.len(), ratios.iter().filter(|&&ratio| ratio < 0.9).count());
    if count > 0 {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / count as f64).exp();
        println!(
            "- {build}: the geometric mean of the {count} rows with an `Rc` or std peer is {mean:.2}, \
             and {below} are below 0.9."
        );
    }
}

fn suite(allocator: &str, profile: &str, filters: &[String]) -> Vec<Row> {
    eprintln!("timing the {profile} build on {allocator}");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "run",
        "--quiet",
        "-p",
        "rc-bench",
        "--bin",
        allocator,
        "--profile",
        profile,
        "--",
    ]);
    let lines = cargo.args(filters).current_dir(ROOT).stderr(Stdio::inherit()).succeeds();
    let row = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, peer, cost] = [0, 1, 2].map(|at| fields[at].to_owned());
        let [ratio, system, mimalloc] = [3, 4, 5].map(|at| fields[at].parse().expect("a number"));
        Row { name, peer, cost, ratio, targets: [system, mimalloc] }
    };
    lines.lines().map(row).collect()
}

fn print(row: &Row, [mimalloc, debug]: [String; 2]) {
    let Row { name, peer, cost, ratio, targets } = row;
    println!(
        "| {name} | {cost} | {peer} | {} | {mimalloc} | {debug} |",
        verdict(*ratio, targets[0])
    );
}

fn verdict(ratio: f64, target: f64) -> String {
    if target == 0.0 {
        format!("{ratio:.2}")
    } else if ratio >= target {
        format!("{ratio:.2} (target {target})")
    } else {
        format!("**{ratio:.2} (misses {target})**")
    }
}

/// Runs two slow jobs in turn, and gives the least time of each, in seconds.
fn best_of_five(jobs: [&dyn Fn(); 2]) -> [f64; 2] {
    let mut best = [f64::MAX; 2];
    for at in (0..2).cycle().take(10) {
        let start = Instant::now();
        jobs[at]();
        best[at] = best[at].min(start.elapsed().as_secs_f64());
    }
    best
}
