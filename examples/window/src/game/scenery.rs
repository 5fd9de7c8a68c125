//! The harbour at night. All that moves here is an action that repeats for ever.

use super::art::{GOLD, RED, SHADE, WHITE};
use super::widgets::{add, add_sprite};
use super::{WINDOW, random};
use rc_core::prelude::*;
use rc_core::scene::{Action, Easing, Vec2, action::*, vec2};

pub const SEA_LEVEL: f32 = 52.0;

/// Does `action` and undoes it, gently, for ever.
pub fn sway(action: Action) -> Action {
    let action = action.ease(Easing::SineInOut);
    sequence([action.clone(), action.reverse()]).repeat_forever()
}

/// Adds a gradient as wide as the window, from its bottom up.
fn add_gradient(
    parent: &Node,
    height: f32,
    top: [u8; 4],
    bottom: [u8; 4],
) -> Retained<ccb::LayerGradient> {
    let gradient =
        add(parent, Vec2::ZERO, |pool| ccb::LayerGradient::create_with_colors(pool, top, bottom));
    gradient.set_content_size(vec2(WINDOW.x, height));
    gradient
}

/// The sky goes behind the scene's other children, and the sea in front of those at z-order 0.
pub fn add_harbour(scene: &Node) {
    let sky = add_gradient(scene, WINDOW.y, [10, 14, 44, 255], [112, 72, 128, 255]);
    sky.set_z_order(-1);
    for _ in 0..50 {
        let place = (random(4.0, WINDOW.x - 4.0), random(110.0, WINDOW.y - 4.0));
        let dot = add_sprite(&sky, "disc.png", WHITE, place, Vec2::splat(random(1.5, 3.0)));
        let seconds = random(0.6, 2.0);
        dot.run_action(sequence([fade_to(seconds, 50), fade_to(seconds, 220)]).repeat_forever());
    }
    for (x, width, height) in [(90.0, 180.0, 44.0), (200.0, 200.0, 62.0), (310.0, 170.0, 36.0)] {
        _ = add_sprite(
            &sky,
            "cone.png",
            [58, 44, 96],
            (x, SEA_LEVEL + height / 2.0),
            (width, height),
        );
    }

    let sea = add_gradient(scene, SEA_LEVEL, [28, 78, 132, 255], [10, 26, 64, 255]);
    sea.set_z_order(1);
    for _ in 0..16 {
        let place = (random(30.0, WINDOW.x - 44.0), random(6.0, SEA_LEVEL - 6.0).round());
        let ripple = add_sprite(&sea, "bar.png", WHITE, place, (random(14.0, 40.0), 2.0));
        ripple.set_opacity(36);
        ripple.run_action(sway(move_by(random(1.2, 2.4), (14.0, 0.0))));
    }
}

/// The harbour behind all of the scene, and dark enough to read text on.
pub fn add_dim_harbour(scene: &Node) {
    let backdrop = add(scene, Vec2::ZERO, Node::create);
    backdrop.set_z_order(-1);
    add_harbour(&backdrop);
    let shade = add(&backdrop, Vec2::ZERO, |pool| ccb::LayerColor::create_with_color(pool, SHADE));
    shade.set_z_order(2);
}

pub fn add_moon(scene: &Node) {
    for (width, opacity) in [(84.0, 12), (62.0, 22), (42.0, 255)] {
        let moon =
            add_sprite(scene, "disc.png", [250, 240, 215], (84.0, 218.0), Vec2::splat(width));
        moon.set_opacity(opacity);
    }
}

pub fn add_lighthouse(scene: &Node) {
    let base = &add(scene, (424.0, SEA_LEVEL), Node::create);
    let beam = add_sprite(base, "beam.png", [255, 240, 180], (0.0, 97.0), (90.0, 340.0));
    beam.set_anchor_point(vec2(0.5, 1.0));
    beam.set_opacity(110);
    beam.set_rotation(88.0);
    beam.run_action(sway(rotate_by(4.0, 24.0)));
    for (image, color, y, size) in [
        ("tower.png", [226, 220, 232], 50.0, (28.0, 80.0)),
        ("bar.png", RED, 38.0, (24.0, 11.0)),
        ("bar.png", RED, 64.0, (21.0, 11.0)),
        ("bar.png", GOLD, 97.0, (13.0, 14.0)),
        ("cone.png", RED, 110.0, (24.0, 13.0)),
        ("tower.png", [34, 28, 62], 8.0, (100.0, 16.0)),
    ] {
        _ = add_sprite(base, image, color, (0.0, y), size);
    }
}
