//! Tests that build and run other programs.
//!
//! One that needs more than `cargo` and `rustc` is marked `#[ignore = "needs …"]`. `.ci/run`
//! installs those programs, and runs it with `--include-ignored`.

mod command;
mod corpus;
mod cycles;
mod derive;
mod foreign;
mod half_typed;
mod hierarchies;
mod layers;
mod like_traits;
mod linking;

use support::scratch::Scratch;

fn scratch(name: &str) -> Scratch {
    Scratch::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/toolchain"), name)
}
