use rc_core::prelude::*;

fn main() {
    autoreleasepool(|pool| {
        let node = Node::create(pool);
        node.autorelease(pool);
        assert_eq!(node.retain_count(), 2);
    });
}
