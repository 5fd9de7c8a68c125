use rc_core::prelude::*;

fn main() {
    autoreleasepool(|_outer| {
        let node = autoreleasepool(|_inner| Node::create(_outer));
        assert_eq!(node.retain_count(), 1);
    });
}
