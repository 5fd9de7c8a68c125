use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Button {
    base: Node,
    parent: Slot<Node>,
}

fn main() {}
