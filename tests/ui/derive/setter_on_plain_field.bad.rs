use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    base: Object,
    #[rc(set)]
    speed: f32,
}

fn main() {}
