//! A program pays only for the floors that it uses.

use crate::scratch;
use support::scratch::Expect;

/// The symbols of a program with one class, which has this base, and a pool. It is built with the
/// default features, and unoptimised, so that inlining hides nothing.
fn symbols(base: &str) -> String {
    let name = format!("links_{}", base.to_lowercase());
    let program = format!(
        "use rc_core::prelude::*;
        #[derive(RefObject, Default)]
        struct Coin {{ base: {base}, name: String }}
        fn main() {{ autoreleasepool(|pool| print!(\"{{}}\", Coin::create(pool).name)) }}"
    );
    let folder = scratch(&name);
    folder.manifest("rc-core", "", "").write("src/main.rs", program).cargo("build").succeeds();
    folder.command("nm").arg("--demangle").arg(folder.products().join(name)).succeeds()
}

fn mentioning<'a>(symbols: &'a str, paths: &[&str]) -> Vec<&'a str> {
    symbols.lines().filter(|symbol| paths.iter().any(|path| symbol.contains(path))).collect()
}

#[test]
#[ignore = "slow: runs cargo, and needs nm"]
fn a_program_links_no_floor_above_those_that_it_uses() {
    let (scene, ccb) = (["rc_core::scene", "glam::"], ["rc_core::ccb", "rc_ccbi::"]);
    let (object, node) = (symbols("Object"), symbols("Node"));
    assert!(!mentioning(&object, &["rc_core::object"]).is_empty());
    assert_eq!(mentioning(&object, &[scene, ccb].concat()), [""; 0]);
    assert!(!mentioning(&node, &scene).is_empty());
    assert_eq!(mentioning(&node, &ccb), [""; 0]);
}
