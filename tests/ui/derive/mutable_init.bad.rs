use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&mut self))]
struct Sprite {
    base: Object,
}

fn main() {}
