use rc_core::prelude::*;

#[interface]
trait Touchable {}

#[derive(RefObject, Default)]
#[rc(implements(Touchable))]
struct Button {
    base: Node,
}

impl Touchable for Button {}

fn main() {}
