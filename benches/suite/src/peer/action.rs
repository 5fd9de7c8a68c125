//! Actions as closures that nest by type, so that a whole sequence is one box and one indirect call.

use super::node::RcNode;
use glam::Vec2;
use std::f32::consts::FRAC_PI_2;

pub trait RcAction<T> {
    /// Plays `dt` seconds. If that ends the action, it gives the time that is left over.
    fn step(&mut self, node: &RcNode<T>, dt: f32) -> Option<f32>;

    fn then(mut self, mut next: impl RcAction<T>) -> impl RcAction<T>
    where
        Self: Sized,
    {
        let mut has_ended = false;
        move |node: &RcNode<T>, mut dt: f32| {
            if !has_ended {
                dt = self.step(node, dt)?;
                has_ended = true;
            }
            next.step(node, dt)
        }
    }
}

impl<T, F: FnMut(&RcNode<T>, f32) -> Option<f32>> RcAction<T> for F {
    #[inline]
    fn step(&mut self, node: &RcNode<T>, dt: f32) -> Option<f32> {
        self(node, dt)
    }
}

/// Reads a value with `start` in its first step, and gives that to `show` with the fraction played.
fn tween<T, V>(
    seconds: f32,
    start: impl Fn(&RcNode<T>) -> V,
    show: impl Fn(&RcNode<T>, &mut V, f32),
) -> impl RcAction<T> {
    let (mut time, mut from) = (0.0, None);
    move |node: &RcNode<T>, dt: f32| {
        time += dt;
        show(node, from.get_or_insert_with(|| start(node)), (time / seconds).min(1.0));
        (time >= seconds).then_some(time - seconds)
    }
}

pub fn linear(fraction: f32) -> f32 {
    fraction
}

pub fn sine_out(fraction: f32) -> f32 {
    (fraction * FRAC_PI_2).sin()
}

/// It adds to whatever else moves the node meanwhile, as ours does.
pub fn move_by<T>(seconds: f32, change: Vec2, ease: impl Fn(f32) -> f32) -> impl RcAction<T> {
    let show = move |node: &RcNode<T>, done: &mut f32, fraction| {
        let eased = ease(fraction);
        node.pose.position.set(node.pose.position.get() + change * (eased - *done));
        *done = eased;
    };
    tween(seconds, |_| 0.0, show)
}

pub fn rotate_by<T>(seconds: f32, degrees: f32) -> impl RcAction<T> {
    let show = move |node: &RcNode<T>, from: &mut f32, fraction: f32| {
        node.pose.set_rotation(*from + degrees * fraction);
    };
    tween(seconds, |node| node.pose.rotation(), show)
}

pub fn scale_to<T>(seconds: f32, scale: Vec2) -> impl RcAction<T> {
    let show = move |node: &RcNode<T>, from: &mut Vec2, fraction| {
        node.pose.set_scale(from.lerp(scale, fraction));
    };
    tween(seconds, |node| node.pose.scale(), show)
}

pub fn fade_to<T>(seconds: f32, opacity: u8) -> impl RcAction<T> {
    let show = move |node: &RcNode<T>, from: &mut f32, fraction: f32| {
        node.opacity.set((*from + (f32::from(opacity) - *from) * fraction) as u8);
    };
    tween(seconds, |node| f32::from(node.opacity.get()), show)
}

pub fn blink<T>(seconds: f32, times: u32) -> impl RcAction<T> {
    let show = move |node: &RcNode<T>, was_visible: &mut bool, fraction: f32| {
        let is_on = (fraction * times as f32).fract() > 0.5;
        node.is_visible.set(if fraction < 1.0 { is_on } else { *was_visible });
    };
    tween(seconds, |node| node.is_visible.get(), show)
}

pub fn delay<T>(seconds: f32) -> impl RcAction<T> {
    tween(seconds, |_| (), |_, (), _| ())
}

pub fn call<T>(handler: impl Fn(&RcNode<T>)) -> impl RcAction<T> {
    move |node: &RcNode<T>, dt: f32| {
        handler(node);
        Some(dt)
    }
}

pub fn remove_self<T>() -> impl RcAction<T> {
    call(RcNode::remove_from_parent)
}

pub fn forever<T, A: RcAction<T>>(make: impl Fn() -> A) -> impl RcAction<T> {
    let mut round = make();
    move |node: &RcNode<T>, mut dt: f32| {
        loop {
            dt = round.step(node, dt)?;
            round = make();
        }
    }
}
