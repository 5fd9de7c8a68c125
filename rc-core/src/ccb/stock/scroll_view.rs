//! A scroll view, whose children are in its container.

use super::classes::{Layer, ScrollView};
use crate::scene::Vec2;
use crate::{Node, ObjectExt, Retained, methods};

#[methods(__callable_unplaced)]
impl ScrollView {
    /// The child that scrolls: the root of the file that this view shows, or else a layer as large
    /// as the window. Only a value that is not an object has none.
    ///
    /// What is added to the view goes there. As in cocos2d-x 2.x, that anchors it at its bottom left.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (view, row) = (Retained::<ccb::ScrollView>::default(), Retained::<Node>::default());
    /// view.add_child(&row);
    /// assert_eq!(row.parent(), view.container());
    /// ```
    #[doc(alias = "getContainer")]
    pub fn container(&self) -> Option<Retained<Node>> {
        // A value cannot make its container in `Default`, so it is made when it is first needed.
        if self.present_container().is_none() && self.is::<Self>() {
            let layer = Retained::new(Layer::default());
            layer.set_content_size(self.state.first_size.get());
            self.set_container(&layer);
        }
        self.present_container()
    }

    fn present_container(&self) -> Option<Retained<Node>> {
        self.state.container.get().filter(|container| self.children().contains(container))
    }

    /// Removes the container with all that is in it, and makes `container` the child that scrolls.
    ///
    /// # Panics
    ///
    /// As [`Node::add_child`].
    #[doc(alias = "setContainer")]
    #[track_caller]
    pub fn set_container(&self, container: &Node) {
        // It may be the present container, and have no other owner.
        let container = Retained::from(container);
        if let Some(old) = self.present_container() {
            old.remove_from_parent();
        }
        self.state.container.set(&container);
        self.add_child(&container);
    }

    /// The [`container`](Self::container).
    #[rc(override)]
    pub fn child_container(&self) -> Option<Retained<Node>> {
        self.container()
    }

    /// Anchors `child` at its bottom left, on its way to the container.
    #[rc(override)]
    pub fn parent_for(&self, child: &Node) -> Option<Retained<Node>> {
        child.set_ignores_anchor_point(false);
        child.set_anchor_point(Vec2::ZERO);
        if self.state.container.to_weak().points_to(child) { None } else { self.child_container() }
    }

    /// The size of the container.
    #[rc(override)]
    pub fn content_size(&self) -> Vec2 {
        self.present_container().map_or(self.state.first_size.get(), |it| it.content_size())
    }

    /// Sets the size of the container.
    #[rc(override)]
    pub fn set_content_size(&self, size: Vec2) {
        match self.present_container() {
            Some(container) => container.set_content_size(size),
            None => self.state.first_size.set(size),
        }
    }

    /// The size of the part that shows, which starts at 200 by 200. Files call it `contentSize`.
    #[doc(alias = "getViewSize")]
    pub fn view_size(&self) -> Vec2 {
        self.own_size()
    }

    /// Sets [`view_size`](Self::view_size).
    #[doc(alias = "setViewSize")]
    pub fn set_view_size(&self, size: impl Into<Vec2>) {
        self.set_own_size(size.into());
    }

    /// The position of the container.
    #[doc(alias = "getContentOffset")]
    pub fn content_offset(&self) -> Vec2 {
        self.present_container().map_or(Vec2::ZERO, |container| container.position())
    }

    /// Sets the position of the container. Unless the property `bounces` is on, as it is at first,
    /// the container goes no further than its edges.
    #[doc(alias = "setContentOffset")]
    pub fn set_content_offset(&self, offset: impl Into<Vec2>) {
        let Some(container) = self.container() else { return };
        let mut offset: Vec2 = offset.into();
        if self.property("bounces") == Some(false) {
            let least = self.view_size() - container.content_size() * container.scale();
            offset = offset.min(Vec2::ZERO).max(least);
        }
        container.set_position(offset);
    }
}
