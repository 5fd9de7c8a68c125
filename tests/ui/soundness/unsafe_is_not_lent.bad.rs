use rc_core::prelude::*;

trait Update<const N: usize> {}

const unsafe fn danger() -> usize {
    0
}

#[derive(RefObject, Default)]
#[rc(implements(Update<{ danger() }>))]
struct Sprite {
    base: Object,
}

impl<const N: usize> Update<N> for Sprite {}

fn main() {}
