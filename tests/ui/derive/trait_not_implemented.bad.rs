use rc_core::prelude::*;

trait Update {}

#[derive(RefObject, Default)]
#[rc(implements(Update))]
struct Sprite {
    base: Object,
}

fn main() {}
