use rc_core::prelude::*;

fn main() {
    let slot = Slot::from(Retained::new(Node::default()));
    let node: &Node = slot.get().as_deref().unwrap();
    slot.clear();
    assert_eq!(node.retain_count(), 1);
}
