use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Enemy {
    base: Node,
    target: Slot<Player>,
}

#[derive(RefObject, Default)]
struct Player {
    base: Node,
    foes: RefVec<Enemy>,
}

fn main() {}
