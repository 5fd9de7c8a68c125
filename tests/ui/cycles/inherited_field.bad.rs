use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Weapon {
    base: Object,
    #[rc(owns)]
    user: Slot<Hero>,
}

#[derive(RefObject, Default)]
struct Sword {
    base: Weapon,
}

#[derive(RefObject, Default)]
struct Hero {
    base: Object,
    sword: Slot<Sword>,
}

fn main() {}
