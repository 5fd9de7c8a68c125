//! How one scene gives way to the next.

use crate::scene::action::{delay, targeted};
use crate::scene::touch::Suspension;
use crate::scene::{Action, Node, RunningAction, Vec2};
use crate::{Object, RefObject, Retain, Retained};

/// A change of scene that takes time. Both scenes run meanwhile, and each may be given an action.
///
/// The actions end with the transition. A scene that had one is then visible, at (0, 0), and not
/// scaled, turned or skewed. The old scene also gets back its opacity and colour.
///
/// ```
/// # use rc_core::prelude::*;
/// use rc_core::scene::{Director, Transition, action::*};
///
/// let slide = Transition::new(0.5)
///     .incoming(sequence([place((480.0, 0.0)), move_to(0.5, (0.0, 0.0))]))
///     .outgoing(move_by(0.5, (-480.0, 0.0)));
///
/// let (director, level) = (Director::shared(), Retained::new(Node::new()));
/// director.replace_scene_with(&level, slide);
/// director.tick(0.25);
/// assert_eq!(level.position().x, 480.0);
/// director.tick(0.25);
/// assert_eq!(level.position().x, 240.0);
/// ```
#[doc(alias("CCTransitionScene", "TransitionScene", "TransitionFade", "TransitionSlideInL"))]
#[derive(Clone, Debug)]
#[must_use = "a transition does nothing until the director is given it"]
pub struct Transition {
    seconds: f32,
    incoming: Option<Action>,
    outgoing: Option<Action>,
    is_outgoing_in_front: bool,
}

impl Transition {
    /// One that lasts `seconds`, with the new scene in front. A negative time, or NaN, counts as 0.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds, incoming: None, outgoing: None, is_outgoing_in_front: false }
    }

    /// Gives the new scene an action. What it does at once, such as a `place`, is done before the
    /// scene is first drawn.
    pub fn incoming(self, action: Action) -> Self {
        Self { incoming: Some(action), ..self }
    }

    /// Gives the old scene an action.
    pub fn outgoing(self, action: Action) -> Self {
        Self { outgoing: Some(action), ..self }
    }

    /// Draws the old scene in front of the new one.
    #[doc(alias = "sceneOrder")]
    pub fn outgoing_in_front(self) -> Self {
        Self { is_outgoing_in_front: true, ..self }
    }
}

/// A transition that has begun.
#[derive(RefObject)]
pub(super) struct RunningTransition {
    base: Object,
    pub(super) incoming: Retained<Node>,
    pub(super) outgoing: Option<Retained<Node>>,
    /// A root of its own that runs the actions, so that a scene cannot pause or stop them.
    runner: Retained<Node>,
    countdown: RunningAction,
    plan: Transition,
    /// The opacity and colour that the old scene had.
    old_look: Option<(u8, [u8; 3])>,
    _no_touches: Suspension,
}

impl RunningTransition {
    /// Runs none of the user's code: the actions start with the first `tick`.
    pub(super) fn new(plan: Transition, outgoing: Option<&Node>, incoming: &Node) -> Self {
        let runner = Retained::new(Node::new());
        runner.enter();
        Self {
            base: Object::new(),
            incoming: incoming.retain(),
            outgoing: outgoing.map(Node::retain),
            countdown: runner.run_action(delay(plan.seconds)),
            runner,
            plan,
            old_look: outgoing.map(|scene| (scene.opacity(), scene.color())),
            _no_touches: Suspension::new(),
        }
    }

    /// Each scene that has an action, with that action.
    fn animated(&self) -> impl Iterator<Item = (&Node, &Action)> {
        let outgoing = self.outgoing.as_deref().zip(self.plan.outgoing.as_ref());
        outgoing.into_iter().chain(Some(&*self.incoming).zip(self.plan.incoming.as_ref()))
    }

    pub(super) fn start_actions(&self) {
        for (scene, action) in self.animated() {
            self.runner.run_action(targeted(scene, action.clone()));
        }
        self.tick(0.0);
    }

    pub(super) fn tick(&self, dt: f32) {
        self.runner.tick(dt);
    }

    pub(super) fn is_over(&self) -> bool {
        !self.countdown.is_running()
    }

    /// Brings the actions to their end, so that a scene is not left half faded in.
    pub(super) fn skip_to_end(&self) {
        if !self.is_over() {
            self.tick(self.plan.seconds);
        }
    }

    /// Stops the actions, and undoes what they would leave behind.
    pub(super) fn reset_scenes(&self) {
        self.runner.cleanup();
        for (scene, _) in self.animated() {
            scene.set_visible(true);
            scene.set_position(Vec2::ZERO);
            scene.set_scale(Vec2::ONE);
            scene.set_rotation(0.0);
            scene.set_skew(Vec2::ZERO);
        }
        if self.plan.outgoing.is_some()
            && let (Some(scene), Some((opacity, color))) = (&self.outgoing, self.old_look)
        {
            scene.set_opacity(opacity);
            scene.set_color(color);
        }
    }

    pub(super) fn back_to_front(&self) -> [Option<Retained<Node>>; 2] {
        let (old, new) = (self.outgoing.clone(), Some(self.incoming.clone()));
        if self.plan.is_outgoing_in_front { [new, old] } else { [old, new] }
    }
}
