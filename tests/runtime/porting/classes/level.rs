use super::{enemy::Enemy, hud::Hud};
use rc_core::prelude::*;
use rc_core::scene::{Director, Touch, vec2};

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, pool: &Pool))]
pub struct Level {
    base: ccb::Layer,
    hud: Slot<Hud>,
    enemies: RefVec<Enemy>,
    wave: Cell<i32>,
}

#[methods]
impl Level {
    fn init(&self, pool: &Pool) {
        self.hud.set(Hud::create(pool));
        self.add_child_with_z(&self.hud.must(), 10);

        self.set_touch_enabled(true);

        self.schedule(2.0, Self::add_enemy);
        self.schedule_update(Self::update);
    }

    fn add_enemy(&self, _dt: f32) {
        self.wave.set(self.wave.get() + 1);
        with_pool(|pool| {
            let enemy = Enemy::create(pool, self.wave.get());
            let x = 60 * (self.wave.get() % 7 + 1);
            enemy.set_position(vec2(x as f32, self.content_size().y));
            self.add_child(enemy);
            self.enemies.push(enemy);
        });
    }

    fn update(&self, dt: f32) {
        for enemy in &self.enemies {
            enemy.set_position_y(enemy.position().y - 40.0 * dt);
            if enemy.position().y < 0.0 {
                with_pool(|pool| Director::shared().replace_scene(Level::create(pool)));
                return;
            }
        }
    }

    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        let point = self.convert_to_node_space(touch.location());
        for enemy in &self.enemies {
            if enemy.bounding_box().contains(point) {
                enemy.hit(1);
                if enemy.health() <= 0 {
                    self.hud.must().add_score(enemy.reward());
                    self.enemies.remove_object(&enemy);
                }
                return true;
            }
        }
        false
    }
}
