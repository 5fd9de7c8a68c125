//! Star Harbour: steer the boat under the falling stars, and dodge or tap the meteors.
//!
//! It uses no engine, so `tests/scene/game.rs` plays it with no window.

pub mod art;
mod falling;
mod level;
mod login;
mod scenery;
mod screens;
mod widgets;

use rc_core::prelude::*;
use rc_core::scene::{Director, Vec2, vec2};

pub const WINDOW: Vec2 = vec2(480.0, 320.0);

/// Has the director's next tick show the login scene. `text_size` is the engine's measure of a label.
pub fn start(text_size: fn(&ccb::LabelTtf) -> Vec2) {
    ccb::measure_with(move |node| node.downcast().map(text_size).or_else(|| art::size(node)));
    let director = Director::shared();
    director.set_window_size(WINDOW);
    director.replace_scene(&login::Login::load());
}

/// What outlasts a scene.
#[derive(RefObject, Default)]
#[rc(shared)]
struct Session {
    base: Object,
    best_score: Cell<u32>,
    seed: Cell<u32>,
}

/// A number from `low` to `high`. The sequence is the same in every run, so a test can replay it.
fn random(low: f32, high: f32) -> f32 {
    let session = Session::shared();
    session.seed.update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    low + (high - low) * (session.seed.get() as f32 / u32::MAX as f32)
}
