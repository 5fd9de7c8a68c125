use rc_core::prelude::*;

#[derive(RefObject)]
#[rc(factory = fn init(&self))]
struct Sprite {
    base: Object,
}

impl Sprite {
    fn init(&self) {}
}

fn main() {}
