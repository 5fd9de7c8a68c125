use rc_core::prelude::*;

trait Pressable {
    fn release(&self) {}
}

#[derive(RefObject, Default)]
struct Key {
    base: Node,
}

impl Pressable for Key {}

fn main() {}
