use rc_core::prelude::*;

#[derive(RefObject)]
struct Sprite {
    base: Object,
}

fn main() {
    autoreleasepool(|pool| _ = Sprite::create(pool).retain());
}
