use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    let extra = node.retain();
    extra.release();
    extra.release();
    assert_eq!(node.retain_count(), 1);
}
