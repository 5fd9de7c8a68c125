//! A node's place, shape and look. The setters that a subclass may override are in `virtuals`.

use super::node::Node;
use crate::scene::geometry::OPACITY;
use glam::{Affine2, Vec2};
use std::iter::successors;

/// Setters of one axis of a property.
macro_rules! axis_setters {
    ($($name:ident = $get:ident.$with:ident, $set:ident, $alias:literal;)*) => {$(
        #[doc = concat!("Calls [`", stringify!($set), "`](Self::", stringify!($set), ") with one axis changed.")]
        #[doc(alias = $alias)]
        #[inline]
        pub fn $name(&self, value: f32) {
            self.$set(self.$get().$with(value));
        }
    )*};
}

/// Lengths are in points, from the parent's bottom left corner. Angles are in degrees, clockwise.
impl Node {
    /// Where the anchor point is, in the parent. It starts at (0, 0).
    #[doc(alias("getPosition", "getPositionX", "getPositionY"))]
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.pose.position()
    }

    /// The point that the node turns and scales about, as a fraction of its size. It starts at (0, 0).
    #[doc(alias = "getAnchorPoint")]
    #[inline]
    pub fn anchor_point(&self) -> Vec2 {
        self.pose.anchor()
    }

    /// Whether the position is that of the bottom left corner, as a layer's is, and not the anchor's.
    #[inline]
    pub fn ignores_anchor_point(&self) -> bool {
        self.pose.ignores_anchor()
    }

    /// Sets [`ignores_anchor_point`](Self::ignores_anchor_point).
    #[doc(alias = "ignoreAnchorPointForPosition")]
    #[inline]
    pub fn set_ignores_anchor_point(&self, ignores: bool) {
        self.pose.set_ignores_anchor(ignores);
    }

    /// The scale in x and in y, which starts at (1, 1).
    #[doc(alias("getScale", "getScaleX", "getScaleY"))]
    #[inline]
    pub fn scale(&self) -> Vec2 {
        self.pose.scale()
    }

    /// Calls [`set_scale`](Self::set_scale) with the same scale on both axes.
    #[doc(alias = "setScale")]
    #[inline]
    pub fn set_uniform_scale(&self, scale: f32) {
        self.set_scale(Vec2::splat(scale));
    }

    /// The skew in x and in y, which starts at (0, 0).
    #[doc(alias("getSkewX", "getSkewY"))]
    #[inline]
    pub fn skew(&self) -> Vec2 {
        self.pose.skew()
    }

    axis_setters! {
        set_position_x = position.with_x, set_position, "setPositionX";
        set_position_y = position.with_y, set_position, "setPositionY";
        set_scale_x = scale.with_x, set_scale, "setScaleX";
        set_scale_y = scale.with_y, set_scale, "setScaleY";
        set_skew_x = skew.with_x, set_skew, "setSkewX";
        set_skew_y = skew.with_y, set_skew, "setSkewY";
    }

    /// The angle, which starts at 0. If `rotation_x` and `rotation_y` differ, it is the first.
    #[doc(alias = "getRotation")]
    #[inline]
    pub fn rotation(&self) -> f32 {
        self.rotation_x()
    }

    /// How far the y axis is turned. With an equal [`rotation_y`](Self::rotation_y) that is a
    /// rotation, and otherwise also a shear.
    #[doc(alias("getRotationX", "getRotationSkewX"))]
    #[inline]
    pub fn rotation_x(&self) -> f32 {
        self.pose.rotation().x
    }

    /// How far the x axis is turned.
    #[doc(alias("getRotationY", "getRotationSkewY"))]
    #[inline]
    pub fn rotation_y(&self) -> f32 {
        self.pose.rotation().y
    }

    /// Sets [`rotation_x`](Self::rotation_x) alone.
    #[doc(alias("setRotationX", "setRotationSkewX"))]
    #[inline]
    pub fn set_rotation_x(&self, degrees: f32) {
        self.pose.set_rotation(self.pose.rotation().with_x(degrees));
    }

    /// Sets [`rotation_y`](Self::rotation_y) alone.
    #[doc(alias("setRotationY", "setRotationSkewY"))]
    #[inline]
    pub fn set_rotation_y(&self, degrees: f32) {
        self.pose.set_rotation(self.pose.rotation().with_y(degrees));
    }

    /// Whether the node and its children are to be drawn, as they are at first.
    #[doc(alias = "isVisible")]
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.pose.is_visible()
    }

    /// From 0, clear, to 255, at which it starts.
    #[doc(alias = "getOpacity")]
    #[inline]
    pub fn opacity(&self) -> u8 {
        self.pose.tint() as u8
    }

    /// Red, green and blue. It starts white.
    #[doc(alias = "getColor")]
    #[inline]
    pub fn color(&self) -> [u8; 3] {
        let [_, color @ ..] = self.pose.tint().to_le_bytes();
        color
    }

    /// Whether the children's opacity is multiplied by this node's when they are drawn. At first it
    /// is not.
    #[inline]
    pub fn cascades_opacity(&self) -> bool {
        self.pose.kept_back() & OPACITY == 0
    }

    /// Sets [`cascades_opacity`](Self::cascades_opacity).
    #[doc(alias = "setCascadeOpacityEnabled")]
    #[inline]
    pub fn set_cascades_opacity(&self, cascades: bool) {
        self.pose.set_cascades(OPACITY, cascades);
    }

    /// Whether the children's colour is multiplied by this node's when they are drawn. At first it is
    /// not.
    #[inline]
    pub fn cascades_color(&self) -> bool {
        self.pose.kept_back() & !OPACITY == 0
    }

    /// Sets [`cascades_color`](Self::cascades_color).
    #[doc(alias = "setCascadeColorEnabled")]
    #[inline]
    pub fn set_cascades_color(&self, cascades: bool) {
        self.pose.set_cascades(!OPACITY, cascades);
    }

    /// What takes a point in this node to its parent. The node's own (0, 0) is its bottom left corner.
    ///
    /// ```
    /// # use rc_core::{prelude::*, scene::vec2};
    /// let sprite = Node::new();
    /// sprite.set_content_size(vec2(20.0, 10.0));
    /// sprite.set_anchor_point(vec2(0.5, 0.5));
    /// sprite.set_position(vec2(100.0, 100.0));
    /// sprite.set_uniform_scale(2.0);
    /// assert_eq!(sprite.transform().to_cols_array(), [2.0, 0.0, 0.0, 2.0, 80.0, 90.0]);
    /// ```
    #[doc(alias("nodeToParentTransform", "getNodeToParentTransform"))]
    #[inline]
    pub fn transform(&self) -> Affine2 {
        self.pose.transform()
    }

    /// What takes a point in this node to the world, which is the space that the root is placed in.
    #[doc(alias("nodeToWorldTransform", "getNodeToWorldTransform"))]
    pub fn world_transform(&self) -> Affine2 {
        let above = successors(self.parent(), |node| node.parent());
        above.fold(self.transform(), |below, node| node.transform() * below)
    }

    /// Where a point of this node is in the world.
    ///
    /// ```
    /// # use rc_core::{prelude::*, scene::vec2};
    /// let [ship, gun] = [(); 2].map(|()| Retained::new(Node::new()));
    /// ship.add_child(&gun);
    /// ship.set_position(vec2(100.0, 50.0));
    /// gun.set_uniform_scale(2.0);
    /// assert_eq!(gun.convert_to_world_space((12.0, 0.0)), vec2(124.0, 50.0));
    /// assert_eq!(gun.convert_to_node_space((124.0, 50.0)), vec2(12.0, 0.0));
    /// ```
    #[doc(alias = "convertToWorldSpace")]
    pub fn convert_to_world_space(&self, point: impl Into<Vec2>) -> Vec2 {
        self.world_transform().transform_point2(point.into())
    }

    /// Where a point of the world is in this node. A node that a scale of 0 has flattened has no such
    /// point, and gives NaN, which no [`Rect`](crate::scene::Rect) contains.
    #[doc(alias("convertToNodeSpace", "convertTouchToNodeSpace"))]
    pub fn convert_to_node_space(&self, point: impl Into<Vec2>) -> Vec2 {
        let Affine2 { matrix2, translation } = self.world_transform();
        if matrix2.determinant().is_normal() {
            matrix2.inverse() * (point.into() - translation)
        } else {
            Vec2::NAN
        }
    }
}
