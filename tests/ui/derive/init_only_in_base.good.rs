use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
struct Actor {
    base: Object,
}

impl Actor {
    fn init(&self) {}
}

#[derive(RefObject, Default)]
#[rc(inherit = fn init(&self))]
struct Sprite {
    base: Actor,
}

fn main() {}
