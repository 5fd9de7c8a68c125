//! Ships that live about a second. Each has an update and a repeating timer, and a child that turns for
//! ever. It runs a sequence that moves with easing, fades, calls back and removes it.

use super::Layout;
use crate::peer::action::{self as rc_action, RcAction};
use crate::peer::{RcClock, RcNode};
use crate::rows::drawing::Batch;
use crate::rows::{Chance, STEP};
use glam::{Vec2, vec2};
use rc_core::prelude::*;
use rc_core::scene::Easing;
use rc_core::scene::action::{callback, fade_out, move_by, remove_self, rotate_by, sequence};
use std::rc::Rc;

/// In frames.
const MEAN_LIFE: usize = 64;
const RELOAD: f32 = 0.25;
const FADE: f32 = 0.25;
const TURN: f32 = 0.75;

/// What is chosen by chance about a ship.
struct Launch {
    hull: Layout,
    rotor: Layout,
    z_order: i32,
    course: Vec2,
    seconds: f32,
}

/// Launches ships at the rate that keeps `ships` of them alive.
struct Launcher {
    ships: usize,
    frames: usize,
    launched: usize,
    chance: Chance,
}

impl Launcher {
    fn new(ships: usize) -> Self {
        Self { ships, frames: 0, launched: 0, chance: Chance::default() }
    }

    fn frame(&mut self) -> impl Iterator<Item = Launch> {
        let first = self.launched;
        self.frames += 1;
        self.launched = self.frames * self.ships / MEAN_LIFE;
        (first..self.launched).map(|serial| {
            let (tag, roll) = (2 * serial as i32, |limit| self.chance.below(limit) as f32);
            Launch {
                hull: Layout::centered(tag, vec2(roll(960), roll(640)), vec2(32.0, 24.0)),
                rotor: Layout::centered(tag + 1, vec2(16.0, 12.0), vec2(20.0, 4.0)),
                z_order: roll(4) as i32,
                course: vec2(roll(400), roll(400)) - 200.0,
                seconds: (32.5 + roll(32)) * STEP,
            }
        })
    }
}

/// What a ship's update and timer change.
#[derive(Default)]
struct Log {
    age: Cell<f32>,
    shots: Cell<u32>,
}

impl Log {
    fn points(&self) -> u64 {
        (self.age.get() / STEP) as u64 + 1_000 * u64::from(self.shots.get())
    }
}

#[derive(RefObject, Default)]
struct Ship {
    base: Node,
    log: Log,
}

impl Ship {
    fn update(&self, dt: f32) {
        self.log.age.set(self.log.age.get() + dt);
    }

    fn fire(&self, _: f32) {
        self.log.shots.set(self.log.shots.get() + 1);
    }

    fn land(&self) {
        if let Some(sky) = self.parent_as::<Sky>() {
            sky.score.set(sky.score.get() + self.log.points());
        }
    }
}

#[derive(RefObject, Default)]
struct Sky {
    base: Node,
    score: Cell<u64>,
}

impl Sky {
    fn launch(&self, launch: Launch) {
        let (ship, rotor) = (Retained::new(Ship::default()), Retained::new(Node::new()));
        launch.hull.apply(&ship);
        launch.rotor.apply(&rotor);
        ship.set_cascades_opacity(true);
        ship.add_child(&rotor);
        self.add_child_with_z(&ship, launch.z_order);
        ship.schedule_update(Ship::update);
        ship.schedule(RELOAD, Ship::fire);
        ship.run_action(sequence([
            move_by(launch.seconds, launch.course).ease(Easing::SineOut),
            fade_out(FADE),
            callback(ship.method_callback(Ship::land)),
            remove_self(),
        ]));
        rotor.run_action(rotate_by(TURN, 360.0).repeat_forever());
    }
}

pub fn ours(ships: usize) -> impl FnMut(&mut Batch) -> u64 {
    let (scene, sky) = (Retained::new(Node::new()), Retained::new(Sky::default()));
    scene.add_child(&sky);
    scene.enter();
    let mut launcher = Launcher::new(ships);
    move |batch| {
        for launch in launcher.frame() {
            sky.launch(launch);
        }
        scene.tick(STEP);
        batch.draw(&scene);
        sky.score.get()
    }
}

pub fn peer(ships: usize) -> impl FnMut(&mut Batch) -> u64 {
    use rc_action::{call, fade_to, forever, move_by, remove_self, rotate_by, sine_out};

    let node = || RcNode::new(Log::default());
    let (scene, sky, clock, score) = (node(), node(), RcClock::new(), Rc::new(Cell::new(0)));
    scene.add_child(sky.clone(), 0);
    let mut launcher = Launcher::new(ships);
    move |batch| {
        for launch in launcher.frame() {
            let (ship, rotor, score) = (node(), node(), score.clone());
            launch.hull.apply_to_peer(&ship);
            launch.rotor.apply_to_peer(&rotor);
            ship.cascades_opacity.set(true);
            clock.schedule_update(&ship, |it, dt| it.state.age.set(it.state.age.get() + dt));
            clock.schedule(&ship, RELOAD, |it, _| it.state.shots.set(it.state.shots.get() + 1));
            let flight = move_by(launch.seconds, launch.course, sine_out)
                .then(fade_to(FADE, 0))
                .then(call(move |it: &RcNode<Log>| score.set(score.get() + it.state.points())))
                .then(remove_self());
            clock.run_action(&ship, flight);
            clock.run_action(&rotor, forever(|| rotate_by(TURN, 360.0)));
            ship.add_child(rotor, 0);
            sky.add_child(ship, launch.z_order);
        }
        clock.tick(STEP);
        batch.draw_peer(&scene);
        score.get()
    }
}
