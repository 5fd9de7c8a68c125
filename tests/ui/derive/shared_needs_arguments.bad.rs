use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(shared, factory = fn init(&self, size: u8))]
struct Sprite {
    base: Object,
}

impl Sprite {
    fn init(&self, _size: u8) {}
}

fn main() {}
