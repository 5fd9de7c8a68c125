use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Layer {
    base: Node,
    animations: Slot<Animations>,
}

#[derive(RefObject, Default)]
struct Animations {
    base: Object,
    target: Slot<Object>,
}

fn main() {}
