use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    assert_eq!(node.retain_count(), 1);
    node.release();
}
