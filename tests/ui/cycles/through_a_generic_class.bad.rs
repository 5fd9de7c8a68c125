use rc_core::prelude::*;

#[derive(RefObject)]
struct Recycler<T: RefObject> {
    base: Object,
    spare: RefVec<T>,
}

#[derive(RefObject)]
struct Bullet {
    base: Node,
    home: Slot<Recycler<Bullet>>,
}

fn main() {}
