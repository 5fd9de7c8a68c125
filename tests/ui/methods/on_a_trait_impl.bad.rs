use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Node,
}

#[methods]
impl NodeEvents for Unit {}

fn main() {}
