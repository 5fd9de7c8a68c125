//! What each simple action does to its node.

use crate::object::methods::method_bit;
use crate::scene::tree::Node;
use crate::{Object, Weak};
use glam::{Vec2, Vec3};
use std::rc::Rc;

/// Whether an action's value is a change, or the value to end at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    By,
    To,
}

/// The way that a move takes.
#[derive(Clone, Copy)]
pub(super) enum Path {
    Straight,
    Jump {
        height: f32,
        jumps: u32,
    },
    /// The two control points. Once it has started, they are relative to its start.
    Bezier(Vec2, Vec2),
}

/// A simple action, before it has started.
#[derive(Clone)]
pub(super) enum Effect {
    Move(Goal, Vec2, Path),
    Rotate(Goal, f32),
    Scale(Goal, Vec2),
    Skew(Goal, Vec2),
    FadeIn,
    FadeOut,
    FadeTo(u8),
    Tint(Goal, Vec3),
    Blink(u32),
    Delay,
    SetVisible(bool),
    ToggleVisibility,
    Place(Vec2),
    RemoveSelf,
    Call(Rc<dyn Fn(&Node)>),
    Callback(Weak<Object>, Method),
    Tween { show: UserStep, is_reversed: bool },
    EveryTick(UserStep),
}

/// What a `Callback` calls on its target.
type Method = Rc<dyn Fn(&Object, &(), &())>;
type UserStep = Rc<dyn Fn(&Node, f32)>;

/// A simple action that has read its starting values.
#[repr(u8)]
pub(super) enum Motion {
    Wait,
    /// `last` is the position that it set last. Whatever else has moved the node since then moves
    /// both ends of the path, so moves add up.
    Move {
        from: Vec2,
        to: Vec2,
        last: Vec2,
        path: Path,
    },
    /// The values are `rotation_x` and `rotation_y`.
    Rotate {
        from: Vec2,
        to: Vec2,
    },
    Scale {
        from: Vec2,
        to: Vec2,
    },
    Skew {
        from: Vec2,
        to: Vec2,
    },
    Fade {
        from: f32,
        to: f32,
    },
    Tint {
        from: Vec3,
        to: Vec3,
    },
    Blink {
        times: u32,
        was_visible: bool,
    },
    /// One that reads nothing at its start.
    Other(Effect),
}

impl Effect {
    #[inline(always)]
    pub(super) fn start(&self, node: &Node) -> Motion {
        let fade = |to: u8| Motion::Fade { from: node.opacity().into(), to: to.into() };
        match *self {
            Self::Move(goal, value, path) => {
                let from = node.position();
                let (to, path) = match (goal, path) {
                    (Goal::By, _) => (from + value, path),
                    (Goal::To, Path::Bezier(a, b)) => (value, Path::Bezier(a - from, b - from)),
                    (Goal::To, _) => (value, path),
                };
                Motion::Move { from, to, last: from, path }
            }
            Self::Rotate(goal, degrees) => {
                let angles = Vec2::new(node.rotation_x(), node.rotation_y());
                let (from, to) = match goal {
                    Goal::By => (angles, angles + degrees),
                    Goal::To => the_short_way(angles % 360.0, Vec2::splat(degrees)),
                };
                Motion::Rotate { from, to }
            }
            Self::Scale(goal, scale) => {
                let from = node.scale();
                Motion::Scale { from, to: if goal == Goal::By { from * scale } else { scale } }
            }
            Self::Skew(goal, degrees) => {
                // The engine wraps the two axes differently.
                let from = node.skew() % Vec2::new(180.0, 360.0);
                let (from, to) = if goal == Goal::By {
                    (from, from + degrees)
                } else {
                    the_short_way(from, degrees)
                };
                Motion::Skew { from, to }
            }
            Self::FadeIn => fade(255),
            Self::FadeOut => fade(0),
            Self::FadeTo(opacity) => fade(opacity),
            Self::Tint(goal, color) => {
                let from = Vec3::from_array(node.color().map(f32::from));
                Motion::Tint { from, to: if goal == Goal::By { from + color } else { color } }
            }
            Self::Blink(times) => Motion::Blink { times, was_visible: node.is_visible() },
            Self::Delay => Motion::Wait,
            _ => Motion::Other(self.clone()),
        }
    }
}

/// Adds or subtracts one whole turn to or from `to`, if it is more than half a turn away.
fn the_short_way(from: Vec2, to: Vec2) -> (Vec2, Vec2) {
    let turn =
        (to - from).map(|change| if change.abs() > 180.0 { 360f32.copysign(change) } else { 0.0 });
    (from, to - turn)
}

/// The value at the fraction `t` of the way.
#[inline(always)]
fn between(from: Vec2, to: Vec2, t: f32) -> Vec2 {
    Vec2 { x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t }
}

impl Motion {
    /// Whether showing it only stores values, because the class of `node` does not override its setter.
    pub(super) fn runs_no_user_code(&self, node: &Node) -> bool {
        !node.overrides_any(match self {
            Self::Wait => 0,
            Self::Move { .. } => const { method_bit::<Node>("set_position") },
            Self::Rotate { from, to } if from.x != from.y || to.x != to.y => return false,
            Self::Rotate { .. } => const { method_bit::<Node>("set_rotation") },
            Self::Scale { .. } => const { method_bit::<Node>("set_scale") },
            Self::Fade { .. } => const { method_bit::<Node>("set_opacity") },
            Self::Blink { .. } => const { method_bit::<Node>("set_visible") },
            Self::Skew { .. } | Self::Tint { .. } | Self::Other(_) => return false,
        })
    }

    /// Sets the node's values for the fraction `t` of the way, which an easing may take past 0 or 1.
    /// `VIRTUAL` may be `false` if it [runs no user code](Self::runs_no_user_code).
    #[inline(always)]
    pub(super) fn show<const VIRTUAL: bool>(&mut self, node: &Node, t: f32) {
        let pose = &node.pose;
        match self {
            Self::Move { from, to, last, path } => {
                let now = pose.position();
                if (now.x.to_bits() ^ last.x.to_bits()) | (now.y.to_bits() ^ last.y.to_bits()) != 0
                {
                    std::hint::cold_path();
                    (*from, *to) = (*from + (now - *last), *to + (now - *last));
                }
                *last = if let Path::Straight = path {
                    between(*from, *to, t)
                } else {
                    path.point(*from, *to, t)
                };
                if VIRTUAL { node.set_position(*last) } else { pose.set_position(*last) }
            }
            Self::Rotate { from, to } if !VIRTUAL => {
                pose.set_rotation(Vec2::splat(between(*from, *to, t).x))
            }
            Self::Rotate { from, to } => match between(*from, *to, t) {
                angles if angles.x == angles.y => node.set_rotation(angles.x),
                angles => pose.set_rotation(angles),
            },
            Self::Scale { from, to } if VIRTUAL => node.set_scale(between(*from, *to, t)),
            Self::Scale { from, to } => pose.set_scale(between(*from, *to, t)),
            Self::Fade { from, to } => {
                // This cast truncates, and stops at 0 and 255.
                let opacity = (*from + (*to - *from) * t) as u8;
                if VIRTUAL { node.set_opacity(opacity) } else { pose.set_opacity(opacity) }
            }
            Self::Blink { times, .. } => {
                let is_visible = *times == 0 || (t * *times as f32).fract() > 0.5;
                if VIRTUAL { node.set_visible(is_visible) } else { pose.set_visible(is_visible) }
            }
            _ if !VIRTUAL => {}
            Self::Skew { from, to } => node.set_skew(between(*from, *to, t)),
            Self::Tint { from, to } => {
                node.set_color((*from + (*to - *from) * t).to_array().map(|it| it as u8))
            }
            Self::Other(Effect::Tween { show, is_reversed }) => {
                show(node, if *is_reversed { 1.0 - t } else { t })
            }
            Self::Wait | Self::Other(_) => {}
        }
    }

    /// [`show`](Self::show), for one that runs no user code.
    #[inline(always)]
    pub(super) fn show_plainly(&mut self, node: &Node, t: f32) {
        // An arm each, so that the three commonest kinds are found by comparing, and not by a jump table.
        match self {
            Self::Move { .. } => self.show::<false>(node, t),
            Self::Rotate { .. } => self.show::<false>(node, t),
            Self::Fade { .. } => self.show::<false>(node, t),
            _ => self.show_plainly_out_of_line(node, t),
        }
    }

    #[inline(never)]
    fn show_plainly_out_of_line(&mut self, node: &Node, t: f32) {
        self.show::<false>(node, t);
    }

    /// Sets the values of its end, or does what an instant action does.
    pub(super) fn finish(&mut self, node: &Node) {
        match self {
            Self::Blink { .. } => self.stop(node),
            Self::Other(Effect::SetVisible(is_visible)) => node.set_visible(*is_visible),
            Self::Other(Effect::ToggleVisibility) => node.set_visible(!node.is_visible()),
            Self::Other(Effect::Place(position)) => node.set_position(*position),
            Self::Other(Effect::RemoveSelf) => _ = node.remove_from_parent(),
            Self::Other(Effect::Call(call)) => call(node),
            Self::Other(Effect::Callback(target, method)) => {
                if let Some(target) = target.upgrade() {
                    method(&target, &(), &());
                }
            }
            // With the start moved to the end, rounding cannot leave it short.
            Self::Move { from, to, path, .. } => {
                (*from, *path) = (*to, Path::Straight);
                self.show::<true>(node, 1.0);
            }
            Self::Rotate { from, to } | Self::Scale { from, to } | Self::Skew { from, to } => {
                *from = *to;
                self.show::<true>(node, 1.0);
            }
            _ => self.show::<true>(node, 1.0),
        }
    }

    /// Frees its closure, whose destructor is the user's.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        *self = Self::Wait;
    }

    /// For an action that is stopped before its end.
    pub(super) fn stop(&mut self, node: &Node) {
        if let Self::Blink { was_visible, .. } = self {
            node.set_visible(*was_visible);
        }
    }
}

impl Path {
    fn point(self, from: Vec2, to: Vec2, t: f32) -> Vec2 {
        match self {
            Self::Straight => between(from, to, t),
            Self::Jump { height, jumps } => {
                let hop = (t * jumps as f32).fract();
                between(from, to, t) + Vec2::new(0.0, 4.0 * height * hop * (1.0 - hop))
            }
            Self::Bezier(first, second) => {
                let rest = 1.0 - t;
                between(from, to, t * t * t) + (first * rest + second * t) * (3.0 * t * rest)
            }
        }
    }
}
