//! The compile-time check for retain cycles.
//!
//! A strong field that is not marked `owns` is an error if it leads
//!
//! - back to exactly its own class, along any strong fields, or
//! - to one of that class's bases, along fields none of which is `owns`.
//!
//! All of this runs in the compiler's interpreter, where a call costs as much as dozens of
//! statements, so the inner loop is written out.

mod search;
mod verdict;

pub use verdict::{Verdict, check_cycles};
