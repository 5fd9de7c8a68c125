use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Login {
    base: ccb::Layer,
    #[ccb(members("a", "b"))]
    stars: [Member<ccb::Sprite>; 3],
}

fn main() {}
