use rc_core::prelude::*;

fn main() {
    let node = autoreleasepool(|pool| Node::create(pool));
    assert_eq!(node.retain_count(), 1);
}
