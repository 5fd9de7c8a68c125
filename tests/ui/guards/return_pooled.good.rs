use rc_core::prelude::*;

fn main() {
    let node = autoreleasepool(|pool| Node::create(pool).retain());
    assert_eq!(node.retain_count(), 1);
}
