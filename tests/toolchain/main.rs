//! Tests that build and run other programs. They need `cc`, `c++`, `valgrind` and clippy.

mod command;
mod corpus;
mod derive;
mod foreign;

use support::scratch::Scratch;

fn scratch(name: &str) -> Scratch {
    Scratch::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/toolchain"), name)
}
