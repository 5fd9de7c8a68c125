use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Login {
    base: ccb::Layer,
    #[ccb(property)]
    speed: f32,
}

fn main() {}
