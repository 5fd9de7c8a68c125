//! The actions that tie a timeline to the scene.
//!
//! In cocos2d-x each node's keyframes are its own actions, and the callbacks and the completion are
//! the root's. Here the root's action plays the whole timeline, which keeps the nodes in step. Another
//! node's action moves that node only while the root's is paused or has been stopped. Either kind can be
//! stopped as any action can.

use super::manager::AnimationManager;
use super::player::{AnimatedNode, is_paused};
use crate::scene::Action;
use crate::scene::action::every_tick;
use crate::{Node, ObjectExt};
use std::ptr;

impl AnimationManager {
    /// Gives an action to the root and to each node that is about to move. As in cocos2d-x, it stops
    /// the other actions of every node that any of the timelines animates.
    pub(super) fn start_actions(&self, has_tween: bool) {
        let Some(player) = self.player.as_ref().filter(|it| it.root().in_tree().is_some()) else {
            return;
        };
        for (index, animated) in player.nodes.iter().enumerate() {
            let Some(node) = animated.in_tree() else { continue };
            // An action that is there already is kept, so a loop allocates nothing.
            let own = usize::from(animated.has_action());
            if node.running_action_count() > own && !animated.is_shared {
                node.stop_all_actions();
            }
            if !(index == 0 || has_tween || player.has_tracks(animated)) {
                animated.end_action();
                animated.action.set(None);
            } else if !animated.has_action() {
                let step = if index == 0 { self.root_action() } else { self.node_action(index) };
                animated.action.set(Some(node.run_action(step)));
            }
        }
    }

    fn root_action(&self) -> Action {
        let this = self.weak();
        every_tick(move |_: &Node, dt| {
            if let Some(this) = this.upgrade() {
                this.advance(dt);
            }
        })
    }

    fn node_action(&self, index: usize) -> Action {
        let this = self.weak();
        every_tick(move |_: &Node, dt| {
            if let Some(this) = this.upgrade()
                && let Some(player) = this.player.as_ref().filter(|it| !it.root().is_playing())
            {
                this.step_alone(&player.nodes[index], dt);
            }
        })
    }

    /// Plays the tracks of one node, apart from the timeline.
    #[cold]
    fn step_alone(&self, node: &AnimatedNode, dt: f32) {
        let (Some(player), Some(head), Some(object)) =
            (&self.player, self.head.get(), node.object.upgrade())
        else {
            return;
        };
        let (from, last_key) = (player.time_of(node), self.data.scores[head.timeline].last_key);
        let step =
            if dt > 0.0 { f64::from(dt.min(f32::MAX)) * f64::from(self.speed()) } else { 0.0 };
        let end = if step < 0.0 { from.min(0.0) } else { from.max(last_key.into()) };
        if step != 0.0 && step.abs() >= (end - from).abs() {
            node.lag.update(|lag| lag - (end - from));
            node.end_action();
        } else {
            node.lag.update(|lag| lag - step);
        }
        player.show(node, &object);
    }

    /// Plays the nodes that still have keyframes to play, after the timeline has ended.
    pub(super) fn step_unfinished(&self, dt: f32) {
        let Some(player) = &self.player else { return };
        player.for_each_present(|node, object| {
            if node.has_action() && !ptr::eq(node, player.root()) && !is_paused(object) {
                self.step_alone(node, dt);
            }
        });
        self.end_actions(|_| false);
    }

    /// Ends the actions of the nodes that `is_done` picks, and then the root's if no other is left.
    pub(super) fn end_actions(&self, is_done: impl Fn(&AnimatedNode) -> bool) {
        let Some(player) = &self.player else { return };
        let others = &player.nodes[1..];
        others.iter().filter(|node| is_done(node)).for_each(AnimatedNode::end_action);
        if self.moving_playhead().is_none() && !others.iter().any(AnimatedNode::has_action) {
            player.root().end_action();
        }
    }
}
