//! A scroll view, whose children are in its container.

use super::{Layer, ScrollView, StockNode};
use crate::{Node, NodeEvents, ObjectExt, Retained, WeakSlot};

impl ScrollView {
    pub(super) fn around(base: Layer) -> Self {
        base.hear_of_children_early();
        Self { base, container: WeakSlot::new() }
    }

    /// The child that scrolls: the root of the file that this view shows, or else a layer that is
    /// made when it is first needed.
    #[doc(alias = "getContainer")]
    pub fn container(&self) -> Option<Retained<Node>> {
        self.container.get().filter(|container| self.children().contains(container))
    }

    /// Removes the view's children, and makes `container` the one that scrolls.
    #[doc(alias = "setContainer")]
    #[track_caller]
    pub fn set_container(&self, container: &Node) {
        // It may be the present container, and have no other owner.
        let container = Retained::from(container);
        self.remove_all_children();
        self.add_container(&container);
    }

    #[track_caller]
    fn add_container(&self, container: &Node) {
        anchor_at_corner(container);
        self.container.set(container);
        self.base.add_child(container);
    }

    #[track_caller]
    fn container_or_new(&self) -> Retained<Node> {
        self.container().unwrap_or_else(|| {
            let container: Retained<Node> = Retained::new(Layer::default()).upcast();
            self.add_container(&container);
            container
        })
    }

    /// Adds `child` to the container. As in cocos2d-x 2.x, that anchors it at its bottom left.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (view, row) = (Retained::<ccb::ScrollView>::default(), Retained::<Node>::default());
    /// view.add_child(&row);
    /// assert_eq!(row.parent(), view.container());
    /// ```
    ///
    /// # Panics
    ///
    /// As [`Node::add_child`].
    #[track_caller]
    pub fn add_child(&self, child: &Node) {
        self.add_child_with_z(child, child.z_order());
    }

    /// Like [`add_child`](Self::add_child), and sets the z-order of `child`.
    #[track_caller]
    pub fn add_child_with_z(&self, child: &Node, z_order: i32) {
        anchor_at_corner(child);
        self.container_or_new().add_child_with_z(child, z_order);
    }

    /// Like [`add_child`](Self::add_child), and sets the z-order and the tag of `child`.
    #[track_caller]
    pub fn add_child_with_z_and_tag(&self, child: &Node, z_order: i32, tag: i32) {
        anchor_at_corner(child);
        self.container_or_new().add_child_with_z_and_tag(child, z_order, tag);
    }

    /// The size of the part that shows. It is what a file, and [`StockNode`], call the content size.
    #[doc(alias = "getViewSize")]
    #[track_caller]
    pub fn view_size(&self) -> (f32, f32) {
        self.base.content_size()
    }

    /// Sets [`view_size`](Self::view_size).
    #[doc(alias = "setViewSize")]
    pub fn set_view_size(&self, size: (f32, f32)) {
        self.base.set_content_size(size);
    }

    /// The size of the container.
    #[track_caller]
    pub fn content_size(&self) -> (f32, f32) {
        self.stock_container().map_or((0.0, 0.0), |container| container.content_size())
    }

    /// Sets the size of the container.
    ///
    /// # Panics
    ///
    /// If the container is not a [`StockNode`].
    #[track_caller]
    pub fn set_content_size(&self, size: (f32, f32)) {
        self.container_to_change().set_content_size(size);
    }

    /// The position of the container.
    #[doc(alias = "getContentOffset")]
    #[track_caller]
    pub fn content_offset(&self) -> (f32, f32) {
        self.stock_container().map_or((0.0, 0.0), |container| container.position())
    }

    /// Sets the position of the container.
    ///
    /// # Panics
    ///
    /// If the container is not a [`StockNode`].
    #[doc(alias = "setContentOffset")]
    #[track_caller]
    pub fn set_content_offset(&self, offset: (f32, f32)) {
        self.container_to_change().set_position(offset);
    }

    fn stock_container(&self) -> Option<Retained<StockNode>> {
        self.container()?.try_cast().ok()
    }

    #[track_caller]
    fn container_to_change(&self) -> Retained<StockNode> {
        match self.container_or_new().try_cast() {
            Ok(container) => container,
            Err(other) => panic!(
                "this scroll view's container is a `{}`, which has no size or position: base that \
                 class on `ccb::StockNode`",
                other.class_name(),
            ),
        }
    }
}

/// A child that was added through a `&Node` goes on to the container, before it has entered.
impl NodeEvents for ScrollView {
    fn on_child_added(&self, child: &Node) {
        if !self.container.to_weak().points_to(child) {
            anchor_at_corner(child);
            child.move_to(&self.container_or_new());
        }
    }
}

fn anchor_at_corner(node: &Node) {
    if let Some(node) = node.downcast::<StockNode>() {
        node.set_ignores_anchor_point(false);
        node.set_anchor_point((0.0, 0.0));
    }
}

/// The copy has no container, as it has no children.
impl Clone for ScrollView {
    fn clone(&self) -> Self {
        Self::around(self.base.clone())
    }
}
