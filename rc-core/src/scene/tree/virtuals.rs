//! The methods of a node that a subclass may override.

use super::node::Node;
use super::phase::Flag;
use crate::scene::geometry::Rect;
use crate::scene::touch_state::Touch;
use crate::{Retained, methods};
use glam::Vec2;
use std::ptr;

/// These are virtual, and actions and timelines call the setters. On a value that is not yet an object, they
/// reach the versions here.
#[methods(__callable_unplaced)]
impl Node {
    /// Sets [`position`](Self::position).
    ///
    /// ```
    /// # use rc_core::{prelude::*, scene::{Vec2, vec2}};
    /// #[derive(RefObject, Default)]
    /// struct Tile { base: Node }
    ///
    /// #[methods]
    /// impl Tile {
    ///     #[rc(override)]
    ///     fn set_position(&self, position: Vec2) {
    ///         super.set_position(position.round());
    ///     }
    /// }
    ///
    /// let tile: Retained<Node> = Retained::new(Tile::default()).upcast();
    /// tile.set_position(vec2(1.2, 3.8));
    /// assert_eq!(tile.position(), vec2(1.0, 4.0));
    /// ```
    #[doc(alias = "setPosition")]
    #[rc(virtual)]
    #[inline]
    pub fn set_position(&self, position: Vec2) {
        self.pose.set_position(position);
    }

    /// Sets both [`rotation_x`](Self::rotation_x) and [`rotation_y`](Self::rotation_y).
    #[doc(alias = "setRotation")]
    #[rc(virtual)]
    #[inline]
    pub fn set_rotation(&self, degrees: f32) {
        self.pose.set_rotation(Vec2::splat(degrees));
    }

    /// Sets [`scale`](Self::scale).
    #[doc(alias = "setScale")]
    #[rc(virtual)]
    #[inline]
    pub fn set_scale(&self, scale: Vec2) {
        self.pose.set_scale(scale);
    }

    /// Sets [`skew`](Self::skew).
    #[rc(virtual)]
    #[inline]
    pub fn set_skew(&self, degrees: Vec2) {
        self.pose.set_skew(degrees);
    }

    /// Sets [`anchor_point`](Self::anchor_point).
    #[doc(alias = "setAnchorPoint")]
    #[rc(virtual)]
    #[inline]
    pub fn set_anchor_point(&self, anchor: Vec2) {
        self.pose.set_anchor(anchor);
    }

    /// The width and height, before scaling. They start at 0.
    ///
    /// As in cocos2d-x, an override does not change the transform or the bounding box. Those use the
    /// size that was set.
    #[doc(alias = "getContentSize")]
    #[rc(virtual)]
    #[inline]
    pub fn content_size(&self) -> Vec2 {
        self.pose.size()
    }

    /// Sets [`content_size`](Self::content_size). The children stay where they are in this node.
    #[doc(alias = "setContentSize")]
    #[rc(virtual)]
    #[inline]
    pub fn set_content_size(&self, size: Vec2) {
        self.pose.set_size(size);
    }

    /// The smallest rectangle in the parent that holds this node. Its children do not count.
    #[doc(alias("boundingBox", "getBoundingBox"))]
    #[rc(virtual)]
    pub fn bounding_box(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.pose.size()).transformed(self.pose.transform())
    }

    /// Sets [`is_visible`](Self::is_visible).
    #[doc(alias = "setVisible")]
    #[rc(virtual)]
    #[inline]
    pub fn set_visible(&self, is_visible: bool) {
        self.pose.set_visible(is_visible);
    }

    /// Sets [`opacity`](Self::opacity).
    #[doc(alias = "setOpacity")]
    #[rc(virtual)]
    #[inline]
    pub fn set_opacity(&self, opacity: u8) {
        self.pose.set_opacity(opacity);
    }

    /// Sets [`color`](Self::color).
    #[doc(alias = "setColor")]
    #[rc(virtual)]
    #[inline]
    pub fn set_color(&self, color: [u8; 3]) {
        self.pose.set_tint(u32::from_le_bytes([self.opacity(), color[0], color[1], color[2]]));
    }

    /// Has this node's actions, updates and timers wait for [`resume`](Self::resume), with those that
    /// it is given meanwhile. It hears no touches either.
    ///
    /// The node keeps running, no hook is called, and its children go on: to pause a subtree, use
    /// `walk(Node::pause)`. A node always enters unpaused, so this does nothing to one that is not
    /// running.
    ///
    /// As in cocos2d-x 3.x, an override also hears when the node exits, and one of `resume` when it
    /// enters.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let bomb = Retained::new(Node::new());
    /// let fuse = bomb.schedule_once(1.0, |_, _| ());
    /// bomb.enter();
    /// bomb.pause();
    /// bomb.tick(5.0);
    /// assert!(bomb.is_paused() && fuse.is_pending());
    /// bomb.resume();
    /// bomb.tick(1.0);
    /// assert!(!fuse.is_pending());
    /// ```
    #[doc(alias("pauseSchedulerAndActions", "pauseTarget"))]
    #[rc(virtual)]
    pub fn pause(&self) {
        if self.is_running() {
            self.life.set(Flag::Paused, true);
            self.pause_tasks(self.clock().as_ref());
        }
    }

    /// Ends a [`pause`](Self::pause). Each action and timer goes on from where it was.
    #[doc(alias("resumeSchedulerAndActions", "resumeTarget"))]
    #[rc(virtual)]
    pub fn resume(&self) {
        self.life.set(Flag::Paused, false);
        self.resume_tasks(self.clock().as_ref());
    }

    /// A finger has come down, and this node has [touches enabled](Self::set_touch_enabled). Returning
    /// `true` takes the touch: the node then hears it move, and hears once that it ended or was cancelled.
    #[doc(alias("onTouchBegan", "ccTouchBegan"))]
    #[rc(virtual)]
    pub fn on_touch_began(&self, touch: &Touch) -> bool {
        _ = touch;
        false
    }

    /// A touch that this node took has moved.
    #[doc(alias("onTouchMoved", "ccTouchMoved"))]
    #[rc(virtual)]
    pub fn on_touch_moved(&self, touch: &Touch) {
        _ = touch;
    }

    /// The finger of a touch that this node took has been lifted.
    #[doc(alias("onTouchEnded", "ccTouchEnded"))]
    #[rc(virtual)]
    pub fn on_touch_ended(&self, touch: &Touch) {
        _ = touch;
    }

    /// A touch that this node took will not end here: the system cancelled it, or the node can no longer
    /// hear it.
    #[doc(alias("onTouchCancelled", "ccTouchCancelled"))]
    #[rc(virtual)]
    pub fn on_touch_cancelled(&self, touch: &Touch) {
        _ = touch;
    }

    /// The node below this one that holds its children for it, as a scroll view's container does. A
    /// plain node has none.
    ///
    /// What is added to this node goes there. Lookups by tag or name, `remove_child` and
    /// `remove_all_children` reach there too. [`children`](Self::children) stays this node's own.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Panel { base: Node, #[rc(owns)] inside: Retained<Node> }
    ///
    /// #[methods]
    /// impl Panel {
    ///     #[rc(override)]
    ///     fn child_container(&self) -> Option<Retained<Node>> {
    ///         Some(self.inside.clone())
    ///     }
    /// }
    ///
    /// let (panel, row) = (Retained::new(Panel::default()), Retained::new(Node::new()));
    /// panel.add_child(&panel.inside);
    /// panel.add_child_with_z_and_tag(&row, 0, 7);
    /// assert_eq!((row.parent(), panel.child_by_tag(7)), (Some(panel.inside.clone()), Some(row)));
    /// ```
    #[rc(virtual)]
    #[inline]
    pub fn child_container(&self) -> Option<Retained<Node>> {
        None
    }

    /// The node that `child` goes under when it is added to this one, or `None` for this one itself.
    /// It is the [`child_container`](Self::child_container), unless `child` is that container.
    ///
    /// Override it to choose for each child, or to prepare a child before it enters.
    #[rc(virtual)]
    #[inline]
    pub fn parent_for(&self, child: &Node) -> Option<Retained<Node>> {
        self.child_container().filter(|container| !ptr::eq(&**container, child))
    }
}
