use rc_core::prelude::*;

fn main() {
    autoreleasepool(|_outer| {
        let node = autoreleasepool(|_inner| Node::create(_inner));
        assert_eq!(node.retain_count(), 1);
    });
}
