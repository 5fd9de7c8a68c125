use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Ghost {
    base: Node,
}

fn main() {
    let ghost = Retained::new(Ghost::default());
    let node: &Node = &ghost;
    assert_eq!(ghost.opacity(), node.opacity());
}
