use rc_core::prelude::*;

#[interface]
trait Update<const N: usize> {}

const unsafe fn danger() -> usize {
    0
}

#[derive(RefObject, Default)]
#[rc(implements(Update<{ danger() }>))]
struct Sprite {
    base: Object,
}

impl Update<0> for Sprite {}

fn main() {}
