use super::StockNode;

impl StockNode {
    /// What takes a point in this node to its parent, as `[a, b, c, d, tx, ty]`: (x, y) goes to
    /// (a·x + c·y + tx, b·x + d·y + ty). The node's own (0, 0) is its bottom left corner.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let sprite = ccb::Sprite::default();
    /// sprite.set_content_size((20.0, 10.0));
    /// sprite.set_position((100.0, 100.0));
    /// sprite.set_scale((2.0, 2.0));
    /// assert_eq!(sprite.transform(), [2.0, 0.0, 0.0, 2.0, 80.0, 90.0]);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`position`](Self::position).
    #[doc(alias("nodeToParentTransform", "getNodeToParentTransform"))]
    #[track_caller]
    pub fn transform(&self) -> [f32; 6] {
        let (scale, skew) = (self.scale(), self.skew());
        // As in cocos2d-x, `rotation_y` turns the x axis, and `rotation_x` the y axis.
        let (sin_x, cos_x) = self.rotation_x().to_radians().sin_cos();
        let (sin_y, cos_y) = self.rotation_y().to_radians().sin_cos();
        let turn = |x: f32, y: f32| {
            let (x, y) = (x * scale.0, y * scale.1);
            (cos_y * x + sin_x * y, cos_x * y - sin_y * x)
        };
        let (a, b) = turn(1.0, skew.1.to_radians().tan());
        let (c, d) = turn(skew.0.to_radians().tan(), 1.0);

        let (size, anchor) = (self.content_size(), self.anchor_point());
        let pivot = (size.0 * anchor.0, size.1 * anchor.1);
        let (mut x, mut y) = self.position();
        if self.ignores_anchor_point() {
            (x, y) = (x + pivot.0, y + pivot.1);
        }
        [a, b, c, d, x - a * pivot.0 - c * pivot.1, y - b * pivot.0 - d * pivot.1]
    }
}
