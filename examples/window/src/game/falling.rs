//! What falls from the sky.

use super::art::{GOLD, RED};
use super::random;
use super::widgets::add_sprite;
use rc_core::prelude::*;
use rc_core::scene::{Easing, Touch, Vec2, action::*, vec2};

const FIRE: [u8; 3] = [255, 130, 60];

/// A star, to be caught.
#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
pub struct Star {
    base: Node,
}

impl Star {
    fn init(&self) {
        let glow = add_sprite(self, "disc.png", GOLD, Vec2::ZERO, (34.0, 34.0));
        glow.set_opacity(34);
        let star = add_sprite(self, "star.png", GOLD, Vec2::ZERO, (26.0, 26.0));
        star.run_action(rotate_by(1.0, random(-180.0, 180.0)).repeat_forever());
    }
}

/// A meteor, to be dodged or tapped.
#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
pub struct Meteor {
    base: Node,
}

#[methods]
impl Meteor {
    fn init(&self) {
        for (color, width, length) in [(RED, 24.0, 62.0), (FIRE, 16.0, 42.0)] {
            let flame = add_sprite(self, "cone.png", color, Vec2::ZERO, (width, length));
            flame.set_anchor_point(vec2(0.5, 0.0));
            flame.set_opacity(150);
            let flare = scale_by(0.12, (1.0, 1.2));
            flame.run_action(sequence([flare.clone(), flare.reverse()]).repeat_forever());
        }
        _ = add_sprite(self, "disc.png", FIRE, Vec2::ZERO, (26.0, 26.0));
        let rock = add_sprite(self, "rock.png", [74, 52, 66], Vec2::ZERO, (24.0, 24.0));
        rock.run_action(rotate_by(1.0, 200.0).repeat_forever());
        self.set_touch_enabled(true);
        // A tap on a meteor must not also steer the boat.
        self.set_swallows_touches(true);
    }

    pub fn shatter(&self) {
        burst(self, "rock.png", FIRE);
    }

    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        let is_hit = self.convert_to_node_space(touch.location()).length() < 28.0;
        if is_hit {
            self.shatter();
        }
        is_hit
    }
}

/// Replaces `node` with a ring of sparks, which remove themselves.
pub fn burst(node: &Node, image: &str, color: [u8; 3]) {
    let Some(parent) = node.parent() else { return };
    for n in 0..9 {
        let spark = add_sprite(&parent, image, color, node.position(), (10.0, 10.0));
        let flight = Vec2::from_angle((40.0 * n as f32).to_radians()) * random(28.0, 52.0);
        let fade = spawn([
            move_by(0.6, flight).ease(Easing::CubicOut),
            fade_out(0.6).ease(Easing::In(2.0)),
        ]);
        spark.run_action(sequence([fade, remove_self()]));
    }
    node.remove_from_parent();
}
