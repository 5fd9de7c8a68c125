//! Compiles and runs each Rust snippet in the manual.
