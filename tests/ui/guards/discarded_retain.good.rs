use rc_core::prelude::*;

fn main() {
    #![deny(unused_must_use)]
    let node = Retained::new(Node::default());
    let _kept = node.retain();
    assert_eq!(node.retain_count(), 2);
}
