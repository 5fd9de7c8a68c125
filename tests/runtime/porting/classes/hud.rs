use rc_core::prelude::*;
use rc_core::scene::{Director, Vec2, action::*, vec2};

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, pool: &Pool))]
pub struct Hud {
    base: ccb::Layer,
    label: Slot<ccb::LabelTtf>,
    score: Cell<i32>,
}

impl Hud {
    fn init(&self, pool: &Pool) {
        let size = Director::shared().window_size();

        let label = ccb::LabelTtf::create_with_text(pool, "Score: 0", "Arial", 24.0);
        label.set_anchor_point(vec2(0.0, 1.0));
        label.set_position(vec2(10.0, size.y - 10.0));
        self.add_child(label);
        self.label.set(label);

        let pause = ccb::MenuItemImage::create_with_frames(
            pool,
            "pause.png",
            "pause_down.png",
            self.method_callback(Self::on_pause),
        );
        pause.set_position(vec2(size.x - 30.0, size.y - 30.0));
        let menu = ccb::Menu::create_with_items(pool, &[pause]);
        menu.set_position(Vec2::ZERO);
        self.add_child_with_z(menu, 1);
    }

    pub fn add_score(&self, points: i32) {
        self.score.set(self.score.get() + points);
        let label = self.label.must();
        label.set_string(format!("Score: {}", self.score.get()));
        label.run_action(sequence([scale_to(0.1, Vec2::splat(1.2)), scale_to(0.1, Vec2::ONE)]));
    }

    fn on_pause(&self, _sender: &Object) {
        let director = Director::shared();
        if director.is_paused() {
            director.resume();
        } else {
            director.pause();
        }
    }
}
