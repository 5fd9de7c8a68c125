use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Enemy {
    base: Node,
}

#[methods]
impl Enemy {
    fn update(&self, _dt: f32) {}
}

#[derive(RefObject, Default)]
struct Boss {
    base: Enemy,
}

#[methods]
impl Boss {
    fn update(&self, _dt: f32) {
        self.set_tag(7);
    }
}

fn main() {
    let boss = Retained::new(Boss::default()).upcast::<Enemy>();
    boss.enter();
    boss.schedule_update(Enemy::update);
    boss.tick(0.1);
    assert_eq!(boss.tag(), 7);
}
