use rc_core::prelude::*;

fn main() {
    autoreleasepool(|pool| {
        let node = Node::create(pool);
        node.release();
        assert_eq!(node.retain_count(), 1);
    });
}
