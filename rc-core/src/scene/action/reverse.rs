//! Playing an action backwards.

use super::effect::{Effect, Goal, Path};
use super::value::{Action, Body, Rule};

impl Action {
    /// The action that undoes this one, with its parts in the opposite order. It has no tag.
    ///
    /// The shorter parts of a spawn are delayed, so that all end together.
    ///
    /// ```
    /// # use rc_core::{prelude::*, scene::{action::*, vec2}};
    /// let node = Retained::new(Node::new());
    /// node.enter();
    /// node.run_action(move_by(1.0, vec2(8.0, 0.0)).reverse());
    /// node.tick(1.0);
    /// assert_eq!(node.position(), vec2(-8.0, 0.0));
    /// ```
    ///
    /// # Panics
    ///
    /// If any part of it is a `…_to`, which does not know where it will start.
    #[track_caller]
    pub fn reverse(&self) -> Self {
        // Each group comes up twice: to list its parts, and when their reversals are on `done`.
        let (mut todo, mut done) = (vec![(self, false)], Vec::new());
        while let Some((action, has_its_parts)) = todo.pop() {
            match &action.body {
                Body::Simple(effect, easing) => {
                    let simple = Self::simple(action.duration(), effect.reversed());
                    done.push(simple.ease(easing.reversed()));
                }
                Body::Group(group) if has_its_parts => {
                    let parts = done.drain(done.len() - group.parts.len()..).collect();
                    done.push(reversed_group(group.rule, parts));
                }
                Body::Group(group) => {
                    todo.push((action, true));
                    todo.extend(group.parts.iter().map(|part| (part, false)));
                }
            }
        }
        done.pop().expect("each action leaves one reversal")
    }
}

/// `parts` have been reversed, and the last comes first.
fn reversed_group(rule: Rule, parts: Vec<Action>) -> Action {
    match rule {
        Rule::Ease(easing) => Action::group(Rule::Ease(easing.reversed()), parts),
        Rule::Spawn => {
            let ends = parts.iter().map(|part| part.seconds).filter(|it| it.is_finite());
            let longest = ends.fold(0.0, f64::max);
            let delayed = parts.into_iter().rev().map(|part| match longest - part.seconds {
                seconds if seconds > 0.0 => {
                    let delay = Action { seconds, ..Action::simple(0.0, Effect::Delay) };
                    Action::group(Rule::Sequence, [delay, part])
                }
                _ => part,
            });
            Action::group(rule, delayed)
        }
        _ => Action::group(rule, parts),
    }
}

impl Effect {
    #[track_caller]
    fn reversed(&self) -> Self {
        let name = match *self {
            Self::Move(Goal::By, change, Path::Bezier(first, second)) => {
                return Self::Move(
                    Goal::By,
                    -change,
                    Path::Bezier(second - change, first - change),
                );
            }
            Self::Move(Goal::By, change, path) => return Self::Move(Goal::By, -change, path),
            Self::Rotate(Goal::By, degrees) => return Self::Rotate(Goal::By, -degrees),
            Self::Scale(Goal::By, factor) => return Self::Scale(Goal::By, factor.recip()),
            Self::Skew(Goal::By, degrees) => return Self::Skew(Goal::By, -degrees),
            Self::Tint(Goal::By, change) => return Self::Tint(Goal::By, -change),
            Self::FadeIn => return Self::FadeOut,
            Self::FadeOut => return Self::FadeIn,
            Self::SetVisible(is_visible) => return Self::SetVisible(!is_visible),
            Self::Tween { ref show, is_reversed } => {
                return Self::Tween { show: show.clone(), is_reversed: !is_reversed };
            }
            Self::Move(Goal::To, _, Path::Straight) => "move_to",
            Self::Move(Goal::To, _, Path::Jump { .. }) => "jump_to",
            Self::Move(Goal::To, _, Path::Bezier(..)) => "bezier_to",
            Self::Rotate(Goal::To, _) => "rotate_to",
            Self::Scale(Goal::To, _) => "scale_to",
            Self::Skew(Goal::To, _) => "skew_to",
            Self::Tint(Goal::To, _) => "tint_to",
            Self::FadeTo(_) => "fade_to",
            _ => return self.clone(),
        };
        panic!(
            "cannot reverse `{name}`, because it does not know where it will start: use a `…_by` \
             action, `fade_in` or `fade_out`, or write the way back as a second `{name}`"
        );
    }
}
