use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
struct Sprite {
    base: Object,
}

impl Sprite {
    fn init(&self, _path: &str) {}
}

fn main() {}
