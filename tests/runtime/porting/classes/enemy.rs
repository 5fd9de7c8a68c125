use rc_core::prelude::*;
use rc_core::scene::{Easing, action::*, vec2};

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, health: i32))]
pub struct Enemy {
    base: ccb::Sprite,
    #[rc(get)]
    health: Cell<i32>,
}

#[methods]
impl Enemy {
    fn init(&self, health: i32) {
        self.set_display_frame("", "enemy.png");
        self.health.set(health);
        let sway = move_by(0.5, vec2(20.0, 0.0)).ease(Easing::SineInOut);
        self.run_action(sequence([sway.clone(), sway.reverse()]).repeat_forever());
    }

    #[rc(virtual)]
    pub fn reward(&self) -> i32 {
        10
    }

    pub fn hit(&self, damage: i32) {
        self.health.set(self.health() - damage);
        if self.health() > 0 {
            self.run_action(blink(0.3, 3));
        } else {
            self.stop_all_actions();
            self.run_action(sequence([fade_out(0.25), remove_self()]));
        }
    }
}
