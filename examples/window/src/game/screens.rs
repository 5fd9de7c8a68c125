//! The pause scene and the game over.

use super::art::GOLD;
use super::level::Level;
use super::login::Login;
use super::scenery::add_dim_harbour;
use super::widgets::{add, add_button, add_label};
use super::{Session, WINDOW};
use rc_core::prelude::*;
use rc_core::scene::{Director, Transition, Vec2, action::*};

/// A scene with a title, a line of text and a menu.
#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, title: &str, text: &str))]
struct Screen {
    base: ccb::Layer,
    menu: WeakSlot<ccb::Menu>,
}

impl Screen {
    fn init(&self, title: &str, text: &str) {
        add_dim_harbour(self);
        _ = add_label(self, title, 48.0, (WINDOW.x / 2.0, 250.0));
        add_label(self, text, 32.0, (WINDOW.x / 2.0, 200.0)).set_color(GOLD);
        self.menu.set(&add(self, (WINDOW.x / 2.0, 140.0), ccb::Menu::create));
    }

    fn add_choice(&self, title: &str, on_press: impl Fn() + 'static) {
        let menu = self.menu.must();
        let y = -44.0 * menu.children().len() as f32;
        add_button(&menu, "button.png", title, (0.0, y), self.callback(move |_, _| on_press()));
    }
}

/// Pushes the pause scene. The level's actions and timers wait below it.
pub fn show_pause(score: u32) {
    with_pool(|pool| {
        let screen = Screen::create(pool, "Paused", &format!("Stars: {score}"));
        screen.add_choice("Resume", || Director::shared().pop_scene());
        screen.add_choice("Give up", move || show_game_over("Game over", score));
        Director::shared().push_scene(screen);
    });
}

/// Puts the game over in place of the level, and of the pause scene if that is showing.
pub fn show_game_over(title: &str, score: u32) {
    let best = &Session::shared().best_score;
    best.set(best.get().max(score));
    with_pool(|pool| {
        let screen = Screen::create(pool, title, &format!("Stars: {score}  Best: {}", best.get()));
        screen.add_choice("Sail again", || fade_to_scene(&Retained::<Level>::default()));
        screen.add_choice("Back to port", || fade_to_scene(&Login::load()));
        Director::shared().pop_to_root_scene();
        fade_to_scene(screen);
    });
}

/// A curtain in the overlay comes down, the scenes change places behind it, and it goes up.
fn fade_to_scene(scene: &Node) {
    const HALF: f32 = 0.4;
    let director = Director::shared();
    let curtain = add(&director.overlay(), Vec2::ZERO, ccb::LayerColor::create);
    curtain.run_action(sequence([fade_in(HALF), fade_out(HALF), remove_self()]));
    let transition = Transition::new(2.0 * HALF)
        .outgoing(sequence([delay(HALF), hide()]))
        .incoming(sequence([hide(), delay(HALF), show()]));
    director.replace_scene_with(scene, transition);
}
