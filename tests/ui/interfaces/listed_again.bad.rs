use rc_core::prelude::*;

#[interface]
trait Touchable {}

#[derive(RefObject, Default)]
#[rc(implements(Touchable))]
struct Button {
    base: Node,
}

impl Touchable for Button {}

#[derive(RefObject)]
struct Toggle {
    base: Button,
}

#[derive(RefObject)]
#[rc(implements(Touchable))]
struct Checkbox {
    base: Toggle,
}

impl Touchable for Checkbox {}

fn main() {}
