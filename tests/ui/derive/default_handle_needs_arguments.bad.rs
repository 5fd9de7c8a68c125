use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, lives: u32))]
struct Hero {
    base: Object,
}

impl Hero {
    fn init(&self, _lives: u32) {}
}

#[derive(RefObject, Default)]
struct Game {
    base: Object,
    hero: Retained<Hero>,
}

fn main() {}
