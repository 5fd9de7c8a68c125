use rc_core::prelude::*;

fn main() {
    let list = RefVec::from_iter([Retained::new(Node::default())]);
    let mut last = None;
    list.for_each(|node| last = Some(node.retain()));
    list.clear();
    assert_eq!(last.unwrap().retain_count(), 1);
}
