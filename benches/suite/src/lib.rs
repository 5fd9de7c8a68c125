//! Each workload beside its peer. `benches/table` builds this in several ways, and lays out the
//! results.
//!
//! - `WORDS…` runs the rows whose names contain them all, or every row if there are none.
//! - `--row NAME` runs one row in this process.
//! - `--row NAME ours RUNS`, or `peer`, sets the row up and checks it. It then runs that side alone,
//!   untimed, for so many frames or runs. That is for a profiler, or for counting instructions with
//!   `valgrind --tool=callgrind --toggle-collect='*run_alone*'`.

mod peer;
mod rows;
mod timing;

use std::env;
use std::process::Command;

/// Prints a line for each row: its name, its peer, our cost and the ratio, between tabs.
pub fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["--row", name] => run(name),
        ["--row", name, side @ ("ours" | "peer"), runs] => {
            timing::run_only(usize::from(side == "peer"), runs.parse().expect("a number of runs"));
            run(name);
        }
        ["--row", ..] => {
            panic!("write `--row NAME`, `--row NAME ours RUNS` or `--row NAME peer RUNS`")
        }
        ref words => {
            // A process each, so that no row runs on a heap that another has fragmented.
            for row in rows::all().filter(|row| words.iter().all(|word| row.name.contains(word))) {
                let program = env::current_exe().expect("this program's path");
                let status = Command::new(program).args(["--row", &row.name]).status();
                assert!(status.is_ok_and(|status| status.success()), "{} failed", row.name);
            }
        }
    }
}

fn run(name: &str) {
    let row = rows::all().find(|row| row.name == name).expect("the whole name of a row");
    let timing::Outcome { cost, unit, ratio } = (row.run)();
    println!("{name}\t{}\t{cost:.1} {unit}\t{ratio:.3}", row.peer);
}
