//! Each workload beside its peer. `benches/table` builds this in several ways, and lays out the
//! results.
//!
//! With an argument, only the rows whose names contain it run. `--row NAME` runs one row in this
//! process, for a profiler.

mod peer;
mod rows;
mod timing;

use std::env;
use std::process::Command;

/// Prints a line for each row: name, peer, our cost, ratio and the two targets, between tabs.
pub fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, name] = &arguments[..]
        && flag == "--row"
    {
        let row = rows::all().find(|row| row.name == *name).expect("the whole name of a row");
        let timing::Outcome { cost, unit, ratio } = (row.run)();
        let (peer, [system, mimalloc]) = (row.peer, row.targets);
        return println!("{name}\t{peer}\t{cost:.1} {unit}\t{ratio}\t{system}\t{mimalloc}");
    }
    // A process each, so that no row runs on a heap that another has fragmented.
    for row in rows::all().filter(|row| arguments.iter().all(|word| row.name.contains(word))) {
        let program = env::current_exe().expect("this program's path");
        let status = Command::new(program).args(["--row", &row.name]).status();
        assert!(status.is_ok_and(|status| status.success()), "{} failed", row.name);
    }
}
