use glam::{Affine2, Vec2};

/// A rectangle whose sides are parallel to the axes. Its edges are part of it, as in cocos2d-x.
///
/// ```
/// # use rc_core::scene::{Rect, vec2};
/// let door = Rect::new((10.0, 0.0), (20.0, 40.0));
/// assert_eq!(door.max(), vec2(30.0, 40.0));
/// assert!(door.contains((30.0, 5.0)));
/// assert!(!door.intersects(Rect::new((31.0, 0.0), (5.0, 5.0))));
/// ```
#[doc(alias("CCRect", "CCRectMake"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The bottom left corner.
    pub origin: Vec2,
    /// The width and the height.
    pub size: Vec2,
}

impl Rect {
    /// The rectangle with this bottom left corner and this size.
    #[inline]
    #[must_use]
    pub fn new(origin: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), size: size.into() }
    }

    /// The bottom left corner.
    #[doc(alias("getMinX", "getMinY"))]
    #[inline]
    #[must_use]
    pub fn min(self) -> Vec2 {
        self.origin
    }

    /// The top right corner.
    #[doc(alias("getMaxX", "getMaxY"))]
    #[inline]
    #[must_use]
    pub fn max(self) -> Vec2 {
        self.origin + self.size
    }

    /// The point in the middle.
    #[doc(alias("getMidX", "getMidY"))]
    #[inline]
    #[must_use]
    pub fn center(self) -> Vec2 {
        self.origin + self.size / 2.0
    }

    /// Whether `point` is inside, or on an edge. A point that is NaN is not.
    #[doc(alias = "containsPoint")]
    #[inline]
    #[must_use]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.intersects(Self::new(point, Vec2::ZERO))
    }

    /// Whether the two overlap or touch.
    #[doc(alias = "intersectsRect")]
    #[inline]
    #[must_use]
    pub fn intersects(self, other: Self) -> bool {
        self.min().cmple(other.max()).all() && other.min().cmple(self.max()).all()
    }

    /// The smallest rectangle around this one's corners, once `transform` has moved them.
    #[doc(alias = "RectApplyAffineTransform")]
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        let across = transform.matrix2.x_axis * self.size.x;
        let up = transform.matrix2.y_axis * self.size.y;
        let corner = transform.transform_point2(self.origin);
        Self {
            origin: corner + across.min(Vec2::ZERO) + up.min(Vec2::ZERO),
            size: across.abs() + up.abs(),
        }
    }
}
