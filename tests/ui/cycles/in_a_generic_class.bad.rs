use rc_core::prelude::*;

#[derive(RefObject)]
struct Picker<T, const N: usize> {
    base: Node,
    choices: [T; N],
    screen: Slot<Node>,
}

fn main() {}
