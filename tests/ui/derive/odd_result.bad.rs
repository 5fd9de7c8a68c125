use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self) -> u8)]
struct Sprite {
    base: Object,
}

impl Sprite {
    fn init(&self) -> u8 {
        0
    }
}

fn main() {}
