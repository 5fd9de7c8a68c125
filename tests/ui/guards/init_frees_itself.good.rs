use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self) -> bool)]
struct Sprite {
    base: Object,
}

impl Sprite {
    fn init(&self) -> bool {
        false
    }
}

fn main() {
    autoreleasepool(|pool| assert!(Sprite::create(pool).is_none()));
}
