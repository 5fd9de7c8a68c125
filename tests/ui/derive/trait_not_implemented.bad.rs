use rc_core::prelude::*;

#[interface]
trait Update {}

#[derive(RefObject, Default)]
#[rc(implements(Update))]
struct Sprite {
    base: Object,
}

fn main() {}
