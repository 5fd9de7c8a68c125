use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    node.paired(|held| std::mem::forget(held));
    assert_eq!(node.retain_count(), 1);
}
