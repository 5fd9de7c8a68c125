use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    let tag = node.paired(|held| {
        let tag = "x".parse::<i32>();
        held.release().with(tag)
    });
    assert!(tag.is_err());
    assert_eq!(node.retain_count(), 1);
}
