use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite {
    #[rc(base)]
    first: Object,
    #[rc(base)]
    second: Node,
}

fn main() {}
