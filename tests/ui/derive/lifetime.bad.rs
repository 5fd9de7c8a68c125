use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Sprite<'a> {
    base: Object,
    name: &'a str,
}

fn main() {}
