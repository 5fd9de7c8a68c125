use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    base: Node,
    speed: Cell<u8>,
}

fn main() {
    let sprite = Retained::new(Sprite::default());
    sprite.speed.set(2);
    assert_eq!(sprite.speed.get(), 2);
}
