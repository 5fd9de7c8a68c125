//! `action_traces.txt` has 300 seeded random actions, and what cocos2d-x 3.10 gave a node after each tick:
//!
//! ```text
//! start X Y ROTATION SCALE_X SCALE_Y OPACITY R G B VISIBLE
//! run ( ACTION )
//! tick DT X Y ROTATION SCALE_X SCALE_Y OPACITY R G B VISIBLE RUNNING CALLS…
//! ```
//!
//! The engine loses an action's first frame, so each case starts with a tick of 0. Its `Repeat` is wrong
//! for a frame in each round, so each `repeat` was measured as the same sequence written out.

use rc_core::prelude::*;
use rc_core::scene::{Action, Easing, Vec2, action::*, vec2};
use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};
use support::{log, note};

struct Words<'a>(Peekable<SplitWhitespace<'a>>);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a str {
        self.0.next().unwrap()
    }

    fn read<T: FromStr<Err: std::fmt::Debug>>(&mut self) -> T {
        self.word().parse().unwrap()
    }

    fn pair(&mut self) -> Vec2 {
        vec2(self.read(), self.read())
    }

    fn actions(&mut self) -> Vec<Action> {
        std::iter::from_fn(|| (self.0.peek() == Some(&"(")).then(|| self.action())).collect()
    }

    fn easing(&mut self) -> Easing {
        match (self.word(), self.read()) {
            ("in", rate) => Easing::In(rate),
            ("out", rate) => Easing::Out(rate),
            ("in_out", rate) => Easing::InOut(rate),
            ("elastic_in", period) => Easing::ElasticIn(period),
            ("elastic_out", period) => Easing::ElasticOut(period),
            ("elastic_in_out", period) => Easing::ElasticInOut(period),
            ("sine_in", _) => Easing::SineIn,
            ("sine_out", _) => Easing::SineOut,
            ("sine_in_out", _) => Easing::SineInOut,
            ("back_in", _) => Easing::BackIn,
            ("back_out", _) => Easing::BackOut,
            ("back_in_out", _) => Easing::BackInOut,
            ("bounce_in", _) => Easing::BounceIn,
            ("bounce_out", _) => Easing::BounceOut,
            ("bounce_in_out", _) => Easing::BounceInOut,
            (other, _) => panic!("{other}"),
        }
    }

    fn action(&mut self) -> Action {
        assert_eq!(self.word(), "(");
        let action = match self.word() {
            "move_by" => move_by(self.read(), self.pair()),
            "move_to" => move_to(self.read(), self.pair()),
            "jump_by" => jump_by(self.read(), self.pair(), self.read(), self.read()),
            "jump_to" => jump_to(self.read(), self.pair(), self.read(), self.read()),
            "bezier_by" => bezier_by(self.read(), self.pair(), self.pair(), self.pair()),
            "bezier_to" => bezier_to(self.read(), self.pair(), self.pair(), self.pair()),
            "rotate_by" => rotate_by(self.read(), self.read()),
            "rotate_to" => rotate_to(self.read(), self.read()),
            "scale_by" => scale_by(self.read(), self.pair()),
            "scale_to" => scale_to(self.read(), self.pair()),
            "fade_in" => fade_in(self.read()),
            "fade_out" => fade_out(self.read()),
            "fade_to" => fade_to(self.read(), self.read()),
            "tint_to" => tint_to(self.read(), [self.read(), self.read(), self.read()]),
            "blink" => blink(self.read(), self.read()),
            "show" => show(),
            "hide" => hide(),
            "toggle_visibility" => toggle_visibility(),
            "place" => place(self.pair()),
            "delay" => delay(self.read()),
            "sequence" => sequence(self.actions()),
            "spawn" => spawn(self.actions()),
            "reverse" => self.action().reverse(),
            "repeat_forever" => self.action().repeat_forever(),
            "call" => {
                let number = self.word().to_owned();
                call(move |_| note(&*number))
            }
            "repeat" => {
                let times = self.read();
                self.action().repeat(times)
            }
            "speed" => {
                let factor = self.read();
                self.action().speed(factor)
            }
            "ease" => {
                let easing = self.easing();
                self.action().ease(easing)
            }
            other => panic!("{other}"),
        };
        assert_eq!(self.word(), ")");
        action
    }
}

fn play(case: &str) -> Result<(), String> {
    let node = Retained::new(Node::new());
    node.enter();
    log();
    for line in case.lines().skip(1) {
        let mut words = Words(line.split_whitespace().peekable());
        match words.word() {
            "start" => {
                node.set_position(words.pair());
                node.set_rotation(words.read());
                node.set_scale(words.pair());
                node.set_opacity(words.read());
                node.set_color([words.read(), words.read(), words.read()]);
                node.set_visible(words.word() == "1");
            }
            "run" => _ = node.run_action(words.action()),
            _ => {
                node.tick(words.read());
                let (at, scale, [r, g, b]) =
                    (node.position(), node.scale(), node.color().map(f32::from));
                let (opacity, visible) = (f32::from(node.opacity()), f32::from(node.is_visible()));
                let running = node.running_action_count() as f32;
                let found = [
                    at.x,
                    at.y,
                    node.rotation(),
                    scale.x,
                    scale.y,
                    opacity,
                    r,
                    g,
                    b,
                    visible,
                    running,
                ];
                let allowed = [0.05, 0.05, 0.05, 0.002, 0.002, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0];
                let agrees = found.iter().zip(allowed).all(|(found, allowed)| {
                    let expected: f32 = words.read();
                    (found - expected).abs() <= allowed + expected.abs() * 0.0002
                });
                let calls = log();
                if !agrees || !words.0.eq(calls.split_whitespace()) {
                    return Err(format!("{case}\nat: {line}\nfound: {found:?} {calls}\n"));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn actions_give_the_values_that_the_engine_does() {
    let cases: Vec<&str> = include_str!("action_traces.txt").trim().split("\n\n").collect();
    let wrong: Vec<String> = cases.iter().filter_map(|case| play(case).err()).collect();
    assert!(
        cases.len() == 300 && wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}
