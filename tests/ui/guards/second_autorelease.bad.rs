use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    autoreleasepool(|pool| {
        node.autorelease(pool);
        assert_eq!(node.autorelease(pool).retain_count(), 2);
    });
}
