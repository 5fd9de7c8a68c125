use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    node.paired(|held| {
        if held.tag() < 0 {
            return;
        }
        held.release()
    });
    assert_eq!(node.retain_count(), 1);
}
