//! Tells the tests what this machine has, so that one that cannot run here shows as ignored.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=CCB_CORPUS");
    set("corpus", env::var_os("CCB_CORPUS").is_some());

    let rustc = Command::new(env::var_os("RUSTC").expect("Cargo sets RUSTC")).arg("-V").output();
    let version = String::from_utf8(rustc.expect("rustc runs").stdout).expect("a version");
    set("oldest_rust", version.starts_with(concat!("rustc ", env!("CARGO_PKG_RUST_VERSION"), ".")));
}

fn set(cfg: &str, is_on: bool) {
    println!("cargo::rustc-check-cfg=cfg({cfg})");
    if is_on {
        println!("cargo::rustc-cfg={cfg}");
    }
}
