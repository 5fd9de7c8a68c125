//! Which rows are published, and how the tables look.

use crate::Row;
use std::collections::HashSet;

/// How the names of the headline rows begin.
const HEADLINE: &str = "Game frame";
/// The least ratios that are wanted of the headline rows. No other row has a target.
const RELEASE_TARGET: f64 = 1.5;
const DEBUG_TARGET: f64 = 1.0;

/// One row for each feature.
const FEATURES: &[&str] = &[
    "Frame of 1000: create, keep a random tenth, drain",
    "Retain and release",
    "A virtual call, 4 classes",
    "Tree work on 5000 nodes: a shooter",
    "Visit 1000 nodes with `visit_visible`",
    "`world_transform`, five nodes deep",
    "One running move, among 1000",
    "Make, run and finish a sequence of three",
    "Tick of 1000 nodes that spawn, update and go by a timer",
    "A tap among 1000 nodes, of which 100 listen",
    "Build a scene of 1000 nodes and change to it",
    "Load a cached file of 648 nodes",
    "Tick 1000 eased tracks, four to a node",
    "`cargo check` of 200 classes with five virtual methods each",
];
/// How many of the other rows are published, the worst first.
const LOSSES: usize = 3;

/// The rows of each build. Some are measured only in the first.
pub struct Results {
    pub system: Vec<Row>,
    pub mimalloc: Vec<Row>,
    pub debug: Vec<Row>,
}

impl Results {
    pub fn print(&self) {
        let headline =
            Vec::from_iter(self.system.iter().filter(|it| it.name.starts_with(HEADLINE)));
        let mut published = headline.clone();
        published.extend(FEATURES.iter().filter_map(|name| find(&self.system, name)));

        // A row that is compared with itself shows how it scales, and is no loss to anything.
        let is_loss = |row: &&Row| row.ratio < 1.0 && !row.peer.starts_with("itself");
        let mut losses = self.rows_outside(&published);
        losses.retain(is_loss);
        losses.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        // The same workload at another size would tell nothing new.
        let mut workloads = HashSet::new();
        losses.retain(|row| workloads.insert(row.name.replace(|it: char| it.is_ascii_digit(), "")));
        published.extend(losses.into_iter().take(LOSSES));

        self.print_table(&published);
        let others = self.rows_outside(&published);
        if !others.is_empty() {
            println!("The other rows:\n");
            self.print_table(&others);
        }
        for row in headline {
            let debug = find(&self.debug, &row.name).expect("every build has the headline");
            println!(
                "{}: {} in release, and {} in a debug build.",
                row.name,
                verdict(row.ratio, RELEASE_TARGET),
                verdict(debug.ratio, DEBUG_TARGET),
            );
        }
    }

    /// After a whole run, panics if a feature's row has been renamed or removed.
    pub fn check_features(&self) {
        for name in FEATURES {
            assert!(find(&self.system, name).is_some(), "`FEATURES` names no row: {name}");
        }
    }

    fn rows_outside(&self, rows: &[&Row]) -> Vec<&Row> {
        self.system.iter().filter(|row| rows.iter().all(|it| it.name != row.name)).collect()
    }

    fn print_table(&self, rows: &[&Row]) {
        if rows.is_empty() {
            return;
        }
        println!("| Workload | Ours, each | Peer | System allocator | mimalloc | Debug build |");
        println!("|---|--:|---|--:|--:|--:|");
        for Row { name, peer, cost, ratio } in rows {
            let [mimalloc, debug] = [&self.mimalloc, &self.debug].map(|rows| {
                find(rows, name).map_or(String::new(), |it| format!("{:.2}", it.ratio))
            });
            println!("| {name} | {cost} | {peer} | {ratio:.2} | {mimalloc} | {debug} |");
        }
        println!();
    }
}

fn find<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.name == name)
}

fn verdict(ratio: f64, target: f64) -> String {
    format!(
        "{ratio:.2} {} the target of {target}",
        if ratio >= target { "meets" } else { "misses" }
    )
}
