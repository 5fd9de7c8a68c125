//! The suite on the system allocator.

fn main() {
    rc_bench::main();
}
