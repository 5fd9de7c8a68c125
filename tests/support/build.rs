//! Lets the tests that need the corpus be visibly ignored without it.

fn main() {
    println!("cargo::rerun-if-env-changed=CCB_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    if std::env::var_os("CCB_CORPUS").is_some() {
        println!("cargo::rustc-cfg=corpus");
    }
}
