use super::effect::{Effect, Goal, Path};
use super::value::{Action, Rule};
use crate::scene::tree::Node;
use crate::{Callback, ObjectExt};
use glam::{Vec2, Vec3};
use std::rc::Rc;

/// Moves the node by `change`. Moves, jumps and curves add up, with each other and with what code does.
#[doc(alias("CCMoveBy", "MoveBy"))]
#[inline]
pub fn move_by(seconds: f32, change: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Move(Goal::By, change.into(), Path::Straight))
}

/// The [`move_by`] that would take the node to `position` from where it is when this starts.
#[doc(alias("CCMoveTo", "MoveTo"))]
#[inline]
pub fn move_to(seconds: f32, position: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Move(Goal::To, position.into(), Path::Straight))
}

/// Moves the node by `change`, in `jumps` hops of this height.
#[doc(alias("CCJumpBy", "JumpBy"))]
#[inline]
pub fn jump_by(seconds: f32, change: impl Into<Vec2>, height: f32, jumps: u32) -> Action {
    Action::simple(seconds, Effect::Move(Goal::By, change.into(), Path::Jump { height, jumps }))
}

/// Moves the node to `position`, in `jumps` hops of this height.
#[doc(alias("CCJumpTo", "JumpTo"))]
#[inline]
pub fn jump_to(seconds: f32, position: impl Into<Vec2>, height: f32, jumps: u32) -> Action {
    Action::simple(seconds, Effect::Move(Goal::To, position.into(), Path::Jump { height, jumps }))
}

/// Moves the node along a cubic Bézier curve. The two control points and the end are relative to where
/// it starts.
#[doc(alias("CCBezierBy", "BezierBy"))]
#[inline]
pub fn bezier_by(
    seconds: f32,
    first: impl Into<Vec2>,
    second: impl Into<Vec2>,
    end: impl Into<Vec2>,
) -> Action {
    Action::simple(
        seconds,
        Effect::Move(Goal::By, end.into(), Path::Bezier(first.into(), second.into())),
    )
}

/// Moves the node along a cubic Bézier curve. The two control points and the end are positions.
#[doc(alias("CCBezierTo", "BezierTo"))]
#[inline]
pub fn bezier_to(
    seconds: f32,
    first: impl Into<Vec2>,
    second: impl Into<Vec2>,
    end: impl Into<Vec2>,
) -> Action {
    Action::simple(
        seconds,
        Effect::Move(Goal::To, end.into(), Path::Bezier(first.into(), second.into())),
    )
}

/// Turns the node clockwise by `degrees`.
#[doc(alias("CCRotateBy", "RotateBy"))]
#[inline]
pub fn rotate_by(seconds: f32, degrees: f32) -> Action {
    Action::simple(seconds, Effect::Rotate(Goal::By, degrees))
}

/// Turns the node to `degrees`, from its angle modulo 360. If that is over half a turn away, the goal
/// is a whole turn nearer.
#[doc(alias("CCRotateTo", "RotateTo"))]
#[inline]
pub fn rotate_to(seconds: f32, degrees: f32) -> Action {
    Action::simple(seconds, Effect::Rotate(Goal::To, degrees))
}

/// Multiplies the node's scale by `factor`.
#[doc(alias("CCScaleBy", "ScaleBy"))]
#[inline]
pub fn scale_by(seconds: f32, factor: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Scale(Goal::By, factor.into()))
}

/// Changes the node's scale to `scale`.
#[doc(alias("CCScaleTo", "ScaleTo"))]
#[inline]
pub fn scale_to(seconds: f32, scale: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Scale(Goal::To, scale.into()))
}

/// Adds `degrees` to the node's skew.
#[doc(alias("CCSkewBy", "SkewBy"))]
#[inline]
pub fn skew_by(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Skew(Goal::By, degrees.into()))
}

/// Changes the node's skew to `degrees`.
#[doc(alias("CCSkewTo", "SkewTo"))]
#[inline]
pub fn skew_to(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    Action::simple(seconds, Effect::Skew(Goal::To, degrees.into()))
}

/// Takes the node's opacity from what it is to 255.
#[doc(alias("CCFadeIn", "FadeIn"))]
#[inline]
pub fn fade_in(seconds: f32) -> Action {
    Action::simple(seconds, Effect::FadeIn)
}

/// Takes the node's opacity from what it is to 0.
#[doc(alias("CCFadeOut", "FadeOut"))]
#[inline]
pub fn fade_out(seconds: f32) -> Action {
    Action::simple(seconds, Effect::FadeOut)
}

/// Takes the node's opacity from what it is to `opacity`.
#[doc(alias("CCFadeTo", "FadeTo"))]
#[inline]
pub fn fade_to(seconds: f32, opacity: u8) -> Action {
    Action::simple(seconds, Effect::FadeTo(opacity))
}

/// Changes the node's colour to `color`.
#[doc(alias("CCTintTo", "TintTo"))]
#[inline]
pub fn tint_to(seconds: f32, color: [u8; 3]) -> Action {
    Action::simple(seconds, Effect::Tint(Goal::To, Vec3::from_array(color.map(f32::from))))
}

/// Adds `change` to the node's red, green and blue, which stop at 0 and 255.
#[doc(alias("CCTintBy", "TintBy"))]
#[inline]
pub fn tint_by(seconds: f32, change: [i16; 3]) -> Action {
    Action::simple(seconds, Effect::Tint(Goal::By, Vec3::from_array(change.map(f32::from))))
}

/// Hides and shows the node `times` times. When it ends or is stopped, the node is as visible as it was.
#[doc(alias("CCBlink", "Blink"))]
#[inline]
pub fn blink(seconds: f32, times: u32) -> Action {
    Action::simple(seconds, Effect::Blink(times))
}

/// Makes the node visible.
#[doc(alias("CCShow", "Show"))]
#[inline]
pub fn show() -> Action {
    Action::simple(0.0, Effect::SetVisible(true))
}

/// Hides the node.
#[doc(alias("CCHide", "Hide"))]
#[inline]
pub fn hide() -> Action {
    Action::simple(0.0, Effect::SetVisible(false))
}

/// Hides the node if it is visible, and shows it if not.
#[doc(alias("CCToggleVisibility", "ToggleVisibility"))]
#[inline]
pub fn toggle_visibility() -> Action {
    Action::simple(0.0, Effect::ToggleVisibility)
}

/// Sets the node's position.
#[doc(alias("CCPlace", "Place"))]
#[inline]
pub fn place(position: impl Into<Vec2>) -> Action {
    Action::simple(0.0, Effect::Place(position.into()))
}

/// Removes the node from its parent for good, which ends all of its actions.
///
/// As in cocos2d-x, the instant parts of this action that are due in the same tick still run, such as a
/// [`call`] that comes next.
#[doc(alias("CCRemoveSelf", "RemoveSelf"))]
#[inline]
pub fn remove_self() -> Action {
    Action::simple(0.0, Effect::RemoveSelf)
}

/// Calls `handler` with the node. It may do anything that a timer's handler may.
#[doc(alias("CCCallFuncN", "CallFuncN"))]
#[inline]
pub fn call(handler: impl Fn(&Node) + 'static) -> Action {
    Action::simple(0.0, Effect::Call(Rc::new(handler)))
}

/// Calls `callback`, unless its target has died.
#[doc(alias("CCCallFunc", "CallFunc"))]
#[inline]
pub fn callback(callback: Callback) -> Action {
    let effect = callback.into_binding().map(|(target, method)| Effect::Callback(target, method));
    Action::simple(0.0, effect.unwrap_or(Effect::Delay))
}

/// An action of your own. In each tick, `show` gets the node and the fraction of the time that is past,
/// after any easing. The last call has exactly 1, or 0 if the action is reversed.
///
/// ```
/// # use rc_core::{prelude::*, scene::action::*};
/// let score = Retained::new(Node::new());
/// score.enter();
/// score.run_action(tween(2.0, |score, fraction| score.set_tag((500.0 * fraction) as i32)));
/// score.tick(1.0);
/// assert_eq!(score.tag(), 250);
/// ```
#[doc(alias("CCActionTween", "ActionTween", "ActionFloat"))]
#[inline]
pub fn tween(seconds: f32, show: impl Fn(&Node, f32) + 'static) -> Action {
    Action::simple(seconds, Effect::Tween { show: Rc::new(show), is_reversed: false })
}

/// An action of your own that never ends, such as a camera that follows. In each tick, `step` gets the
/// node and the seconds that have passed.
#[doc(alias("CCFollow", "Follow"))]
#[inline]
pub fn every_tick(step: impl Fn(&Node, f32) + 'static) -> Action {
    Action::simple(f32::INFINITY, Effect::EveryTick(Rc::new(step)))
}

/// Waits.
#[doc(alias("CCDelayTime", "DelayTime"))]
#[inline]
pub fn delay(seconds: f32) -> Action {
    Action::simple(seconds, Effect::Delay)
}

/// Runs `actions` one after another. The time that one leaves of a tick goes to the next.
#[doc(alias("CCSequence", "Sequence"))]
#[inline]
pub fn sequence(actions: impl IntoIterator<Item = Action>) -> Action {
    Action::group(Rule::Sequence, actions)
}

/// Runs `actions` together, and ends when the longest does.
#[doc(alias("CCSpawn", "Spawn"))]
#[inline]
pub fn spawn(actions: impl IntoIterator<Item = Action>) -> Action {
    Action::group(Rule::Spawn, actions)
}

/// Has `action` change `node`, and not the node that runs it. It holds `node` weakly: once that has
/// died, the time passes and nothing happens.
///
/// # Panics
///
/// If `node` is [unmanaged](crate::Object).
#[doc(alias("CCTargetedAction", "TargetedAction"))]
#[track_caller]
#[inline]
pub fn targeted(node: &Node, action: Action) -> Action {
    action.inside(Rule::Target(node.weak()))
}
