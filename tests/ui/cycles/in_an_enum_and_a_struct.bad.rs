use rc_core::prelude::*;

#[derive(HoldsObjects)]
enum Mood {
    Idle,
    Chasing { prey: Retained<Hero> },
}

#[derive(HoldsObjects)]
struct Grudge(u32, Slot<Enemy>);

#[derive(RefObject)]
struct Enemy {
    base: Node,
    mood: RefCell<Mood>,
}

#[derive(RefObject)]
struct Hero {
    base: Node,
    grudges: Vec<Grudge>,
}

fn main() {}
