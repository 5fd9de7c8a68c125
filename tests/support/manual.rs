//! Compiles and runs each Rust snippet in the manual.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
struct Readme;
