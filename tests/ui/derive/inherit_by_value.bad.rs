use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(inherit = fn init(lives: u32) -> Self)]
struct Hero {
    base: Node,
}

fn main() {}
