use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn setup(&self))]
struct Sprite {
    base: Object,
}

fn main() {}
