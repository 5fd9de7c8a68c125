use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Texture {
    base: Object,
}

#[derive(RefObject, Default)]
struct Label {
    base: Node,
    texture: Slot<Texture>,
}

#[derive(RefObject, Default)]
struct Sprite {
    base: Node,
    texture: Slot<Texture>,
}

/// A diamond, down to one shared texture.
#[derive(RefObject, Default)]
struct Layer {
    base: Node,
    title: Slot<Label>,
    sprites: RefVec<Sprite>,
    parent: WeakSlot<Node>,
    menu: Member<Node>,
    on_tap: Callback<Layer>,
    #[rc(owns)]
    popup: Slot<Layer>,
}

mod other {
    use rc_core::prelude::*;

    #[derive(RefObject, Default)]
    pub struct Sprite {
        base: Node,
        namesake: Slot<super::Sprite>,
    }
}

fn main() {
    autoreleasepool(|pool| {
        assert!(Layer::create(pool).title.is_empty());
        assert!(!other::Sprite::create(pool).is::<Sprite>());
    });
}
