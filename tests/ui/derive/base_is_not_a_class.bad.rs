use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    base: String,
}

fn main() {}
