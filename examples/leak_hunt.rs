//! A retain cycle that types cannot show, its report, and the fix.
//!
//! With the argument `--dot` it prints the report for Graphviz instead.

use rc_core::leaks;
use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Texture {
    base: Object,
}

#[derive(RefObject, Default)]
struct Enemy {
    base: Node,
    texture: Slot<Texture>,
}

#[derive(RefObject, Default)]
struct Level {
    base: Node,
}

/// Nothing in these types says that a level's children include a `Spawner`.
#[derive(RefObject, Default)]
struct Spawner {
    base: Node,
    level: Slot<Level>,
}

#[derive(RefObject, Default)]
struct FixedSpawner {
    base: Node,
    level: WeakSlot<Level>,
}

fn crowded_level(pool: &Pool) -> &Level {
    let level = Level::create(pool);
    let texture = Texture::create(pool);
    for _ in 0..40 {
        let enemy = Enemy::create(pool);
        enemy.texture.set(texture);
        level.add_child(enemy);
    }
    level
}

fn leaky(pool: &Pool) {
    let (level, spawner) = (crowded_level(pool), Spawner::create(pool));
    level.add_child(spawner);
    spawner.level.set(level);
}

fn fixed(pool: &Pool) {
    let (level, spawner) = (crowded_level(pool), FixedSpawner::create(pool));
    level.add_child(spawner);
    spawner.level.set(level);
}

fn main() {
    let report = leaks::check(|| autoreleasepool(leaky)).expect_err("the first version leaks");
    if std::env::args().any(|argument| argument == "--dot") {
        return print!("{}", report.to_dot());
    }
    println!("{report}");
    leaks::assert_no_leaks(|| autoreleasepool(fixed));
    println!("with a WeakSlot in the spawner, nothing is left alive");
}
