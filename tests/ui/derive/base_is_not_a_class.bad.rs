use rc_core::prelude::*;

#[derive(Default)]
struct Body;

#[derive(RefObject, Default)]
struct Sprite {
    base: Body,
}

fn main() {}
