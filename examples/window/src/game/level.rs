//! The level: a minute of falling stars.

use super::art::{GOLD, RED, WHITE};
use super::falling::{Meteor, Star, burst};
use super::scenery::{SEA_LEVEL, add_harbour, add_lighthouse, add_moon, sway};
use super::screens::{show_game_over, show_pause};
use super::widgets::{add, add_button, add_label, add_sprite};
use super::{WINDOW, random};
use rc_core::prelude::*;
use rc_core::scene::{Easing, Rect, Touch, Vec2, action::*, vec2};

const SECONDS: u32 = 60;
const LIVES: u8 = 3;
const TOP_ROW: f32 = WINDOW.y - 22.0;

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
pub struct Level {
    base: ccb::Layer,
    boat: WeakSlot<Node>,
    /// The parent of all that falls.
    air: WeakSlot<Node>,
    score_label: WeakSlot<ccb::LabelTtf>,
    time_label: WeakSlot<ccb::LabelTtf>,
    /// A small boat for each life that is left.
    #[rc(owns)]
    lives: RefVec<Node>,
    /// The x that the boat is sailing to.
    heading: Cell<f32>,
    score: Cell<u32>,
    seconds_played: Cell<u32>,
}

fn add_boat(parent: &Node, position: Vec2) -> Retained<Node> {
    let boat = add(parent, position, Node::create);
    _ = add_sprite(&boat, "sail.png", WHITE, (14.0, 36.0), (26.0, 42.0));
    add_sprite(&boat, "sail.png", [205, 215, 240], (-11.0, 31.0), (18.0, 32.0)).set_scale_x(-1.0);
    _ = add_sprite(&boat, "hull.png", RED, (0.0, 4.0), (68.0, 18.0));
    boat
}

#[methods]
impl Level {
    fn init(&self) {
        add_harbour(self);
        add_moon(self);
        add_lighthouse(self);
        self.heading.set(WINDOW.x / 2.0);
        let boat = add_boat(self, vec2(self.heading.get(), SEA_LEVEL));
        boat.set_rotation(-3.0);
        boat.run_action(sway(rotate_by(1.1, 6.0)));
        boat.set_name("boat");
        self.boat.set(&boat);
        self.air.set(&add(self, Vec2::ZERO, Node::create));
        self.add_top_row();

        let hint =
            add_label(self, "Drag to catch stars. Tap meteors.", 16.0, (WINDOW.x / 2.0, 22.0));
        hint.set_z_order(2);
        hint.run_action(sequence([delay(8.0), fade_out(1.0), remove_self()]));

        self.set_touch_enabled(true);
        self.schedule_update(Self::update);
        self.schedule_once(0.0, Self::drop_something);
        self.schedule(1.0, Self::count_second);
    }

    fn add_top_row(&self) {
        _ = add_sprite(self, "star.png", GOLD, (22.0, TOP_ROW), (22.0, 22.0));
        let score = add_label(self, "0", 32.0, (40.0, TOP_ROW));
        score.set_anchor_point(vec2(0.0, 0.5));
        self.score_label.set(&score);
        self.time_label.set(&add_label(
            self,
            &SECONDS.to_string(),
            32.0,
            (WINDOW.x / 2.0, TOP_ROW),
        ));
        for n in 0..LIVES {
            let life = add_boat(self, vec2(414.0 - 28.0 * f32::from(n), TOP_ROW - 9.0));
            life.set_uniform_scale(0.34);
            self.lives.push(&life);
        }
        let menu = add(self, (WINDOW.x - 24.0, TOP_ROW), ccb::Menu::create);
        let pause = self.callback(|this, _| show_pause(this.score.get()));
        add_button(&menu, "small_button.png", "II", Vec2::ZERO, pause);
    }

    /// Things fall more often and faster as the minute goes by.
    fn drop_something(&self, _dt: f32) {
        let progress = self.seconds_played.get() as f32 / SECONDS as f32;
        let (air, start) = (self.air.must(), vec2(random(30.0, WINDOW.x - 30.0), WINDOW.y + 20.0));
        let thing: Retained<Node> = if random(0.0, 1.0) < 0.14 + 0.18 * progress {
            add(&air, start, Meteor::create).upcast()
        } else {
            add(&air, start, Star::create).upcast()
        };
        let fall = move_to(random(3.2, 4.0) - 1.6 * progress, (start.x, SEA_LEVEL - 10.0));
        let splash = call(|thing| burst(thing, "disc.png", [150, 200, 255]));
        thing.run_action(sequence([fall.ease(Easing::In(1.4)), splash]));
        self.schedule_once(0.6 - 0.25 * progress, Self::drop_something);
    }

    fn count_second(&self, _dt: f32) {
        self.seconds_played.update(|seconds| seconds + 1);
        let left = SECONDS.saturating_sub(self.seconds_played.get());
        self.time_label.must().set_string(left.to_string());
        if left == 0 {
            self.finish("Safe in harbour");
        }
    }

    fn update(&self, dt: f32) {
        let boat = self.boat.must();
        let x = boat.position().x;
        boat.set_position_x(x + (self.heading.get() - x) * (10.0 * dt).min(1.0));

        let deck = Rect::new(boat.position() - vec2(38.0, 0.0), (76.0, 44.0));
        for thing in self.air.must().children().iter().filter(|it| deck.contains(it.position())) {
            if let Some(star) = thing.downcast::<Star>() {
                self.catch(star);
            } else if let Some(meteor) = thing.downcast::<Meteor>() {
                self.take_hit(meteor);
            }
        }
    }

    fn catch(&self, star: &Star) {
        burst(star, "star.png", GOLD);
        self.score.update(|score| score + 1);
        let label = self.score_label.must();
        label.set_string(self.score.get().to_string());
        label.set_uniform_scale(1.5);
        label.run_action(scale_to(0.25, Vec2::ONE));
    }

    fn take_hit(&self, meteor: &Meteor) {
        meteor.shatter();
        let jolt = move_by(0.05, (0.0, -5.0));
        self.boat.must().run_action(sequence([jolt.clone(), jolt.reverse()]).repeat(4));
        if let Some(life) = self.lives.pop() {
            burst(&life, "disc.png", RED);
            if self.lives.is_empty() {
                self.finish("Sunk!");
            }
        }
    }

    fn finish(&self, title: &str) {
        self.unschedule_all();
        show_game_over(title, self.score.get());
    }

    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        self.on_touch_moved(touch);
        true
    }

    #[rc(override)]
    fn on_touch_moved(&self, touch: &Touch) {
        self.heading.set(touch.location().x.clamp(34.0, WINDOW.x - 34.0));
    }
}
