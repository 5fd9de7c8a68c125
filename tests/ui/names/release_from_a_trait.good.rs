use rc_core::prelude::*;

trait Pressable {
    fn let_go(&self) {}
}

#[derive(RefObject, Default)]
struct Key {
    base: Node,
}

impl Pressable for Key {}

fn main() {}
