//! Real C and C++ programs, linked to Rust libraries.

use crate::scratch;
use std::path::PathBuf;
use std::sync::LazyLock;
use support::assert_mentions;
use support::scratch::{Expect, ROOT, Scratch};

fn library(name: &str, features: &str) -> PathBuf {
    let folder = scratch(name);
    let kinds = "[lib]\ncrate-type = [\"staticlib\", \"cdylib\"]";
    folder.manifest(
        "rc-core",
        &format!(", default-features = false, features = [\"scene\", {features}]"),
        kinds,
    );
    folder.write("src/lib.rs", include_str!("fixtures/library.rs").replace("PREFIX", name));
    folder.cargo("build").succeeds();
    folder.products().join(format!("lib{name}"))
}

/// Valgrind sees each of the game's objects, and the plugin's heap is of the other kind.
static GAME: LazyLock<PathBuf> = LazyLock::new(|| library("game", r#""ffi", "system-alloc""#));
static PLUGIN: LazyLock<PathBuf> = LazyLock::new(|| library("plugin", r#""ffi""#));

fn build(name: &str, compiler: [&str; 3], plugin_kind: &str) -> Scratch {
    let ([compiler, standard, source], folder) = (compiler, scratch(name));
    (folder.command(compiler))
        .args([standard, "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o", "program"])
        .args([
            format!("-I{ROOT}/rc-core/include"),
            format!("{ROOT}/tests/toolchain/fixtures/{source}"),
        ])
        .args([GAME.with_extension("a"), PLUGIN.with_extension(plugin_kind)])
        .args(["-lpthread", "-ldl", "-lm"])
        .succeeds();
    folder
}

fn assert_clean(folder: &Scratch) {
    let flags = ["--quiet", "--error-exitcode=9", "--leak-check=full", "./program"];
    assert_eq!(folder.command("valgrind").args(flags).succeeds(), "done\n");
}

const C: [&str; 3] = ["cc", "-std=c99", "main.c"];

#[test]
#[ignore = "needs cc, c++ and valgrind"]
fn a_c_program_shares_objects_with_two_static_libraries() {
    assert_clean(&build("c_static", C, "a"));
}

#[test]
#[ignore = "needs cc, c++ and valgrind"]
fn a_c_program_shares_objects_with_a_static_and_a_shared_library() {
    assert_clean(&build("c_shared", C, std::env::consts::DLL_EXTENSION));
}

#[test]
#[ignore = "needs cc, c++ and valgrind"]
fn a_cpp_program_passes_objects_both_ways() {
    assert_clean(&build("cpp", ["c++", "-std=c++11", "main.cpp"], "a"));
}

#[test]
#[ignore = "needs cc"]
fn misusing_a_pool_stops_the_program_with_its_cause() {
    let folder = build("c_misuse", C, "a");
    for (misuse, cause) in [
        ("out-of-order", "innermost first"),
        ("twice", "only once"),
        ("no-pool", "needs an open pool"),
        ("borrowed", "still using it"),
        ("under-rust", "opened after this one is still open"),
    ] {
        assert_mentions(
            folder.command(folder.0.join("program")).arg(misuse).fails(),
            &["rc-core: ", cause],
        );
    }
}
