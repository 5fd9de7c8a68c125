use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    node.paired::<()>(|outer| {
        node.paired(|_inner| outer.release());
        unreachable!()
    });
    assert_eq!(node.retain_count(), 1);
}
