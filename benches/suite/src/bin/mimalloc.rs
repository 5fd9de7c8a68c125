//! The suite with mimalloc under both sides.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    rc_bench::main();
}
