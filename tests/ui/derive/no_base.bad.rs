use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    speed: Cell<f32>,
}

fn main() {
    autoreleasepool(|pool| _ = Sprite::create(pool).retain());
}
