use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    base: Object,
    #[rc(get, get)]
    speed: Cell<f32>,
}

fn main() {}
