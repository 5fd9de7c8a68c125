use rc_core::prelude::*;

#[derive(RefObject)]
#[repr(C, packed)]
struct Sprite {
    base: Object,
}

fn main() {}
