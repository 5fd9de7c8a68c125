use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(singleton)]
struct Sprite {
    base: Object,
}

fn main() {
    autoreleasepool(|pool| _ = Sprite::create(pool).retain());
}
