use super::sine::shifted_sine;
use glam::{Affine2, Mat2, Vec2, vec2};
use std::cell::Cell;

/// Where a node is in its parent, how large it is, and how it is turned.
///
/// It remembers its transform. Moving keeps that valid, and any other change marks it stale.
#[derive(Clone)]
#[repr(C)]
pub(in crate::scene) struct Pose {
    // What drawing reads comes first, to share a cache line with the rest of what it reads.
    is_stale: Cell<bool>,
    ignores_anchor: Cell<bool>,
    pub(in crate::scene) position: Cell<Vec2>,
    /// The columns that the transform would have if the position were (0, 0).
    at_origin: Cell<[f32; 6]>,
    /// `rotationX` and `rotationY`, in degrees clockwise.
    rotation: Cell<Vec2>,
    scale: Cell<Vec2>,
    anchor: Cell<Vec2>,
    size: Cell<Vec2>,
    skew: Cell<Vec2>,
}

macro_rules! accessors {
    ($($field:ident, $set:ident: $type:ty;)*) => {$(
        #[inline]
        pub(in crate::scene) fn $field(&self) -> $type {
            self.$field.get()
        }

        #[inline(always)]
        pub(in crate::scene) fn $set(&self, value: $type) {
            self.$field.set(value);
            self.is_stale.set(true);
        }
    )*};
}

impl Pose {
    #[inline]
    pub(in crate::scene) const fn new() -> Self {
        Self {
            is_stale: Cell::new(false),
            ignores_anchor: Cell::new(false),
            position: Cell::new(Vec2::ZERO),
            at_origin: Cell::new([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
            rotation: Cell::new(Vec2::ZERO),
            scale: Cell::new(Vec2::ONE),
            anchor: Cell::new(Vec2::ZERO),
            size: Cell::new(Vec2::ZERO),
            skew: Cell::new(Vec2::ZERO),
        }
    }

    accessors! {
        ignores_anchor, set_ignores_anchor: bool;
        rotation, set_rotation: Vec2;
        scale, set_scale: Vec2;
        anchor, set_anchor: Vec2;
        size, set_size: Vec2;
        skew, set_skew: Vec2;
    }

    #[inline]
    pub(in crate::scene) fn transform(&self) -> Affine2 {
        Affine2::from_cols_array(&self.columns())
    }

    /// The transform as plain numbers, which unoptimised builds work with several times as fast.
    #[inline(always)]
    pub(in crate::scene) fn columns(&self) -> [f32; 6] {
        if self.is_stale.get() {
            self.refresh();
        }
        let ([a, b, c, d, x, y], position) = (self.at_origin.get(), self.position.get());
        [a, b, c, d, x + position.x, y + position.y]
    }

    /// A point is skewed, scaled and then turned, all about the anchor.
    fn refresh(&self) {
        let (rotation, scale, skew) = (self.rotation.get(), self.scale.get(), self.skew.get());
        // As in cocos2d-x, `rotationY` turns the x axis, and `rotationX` the y axis. The four have one
        // form, so that they are worked out side by side.
        let mut axes = [
            shifted_sine(rotation.y, 90.0) * scale.x,
            shifted_sine(rotation.y, 180.0) * scale.x,
            shifted_sine(rotation.x, 0.0) * scale.y,
            shifted_sine(rotation.x, 90.0) * scale.y,
        ];
        if skew.x != 0.0 || skew.y != 0.0 {
            axes = skewed(axes, skew);
        }
        let ([a, b, c, d], size, anchor) = (axes, self.size.get(), self.anchor.get());
        let (x, y) = (size.x * anchor.x, size.y * anchor.y);
        let kept = if self.ignores_anchor.get() { 1.0 } else { 0.0 };
        self.at_origin.set([a, b, c, d, kept * x - (a * x + c * y), kept * y - (b * x + d * y)]);
        self.is_stale.set(false);
    }
}

#[cold]
fn skewed(axes: [f32; 4], degrees: Vec2) -> [f32; 4] {
    let slope = degrees.map(|degrees| degrees.to_radians().tan());
    (Mat2::from_cols_array(&axes) * Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0)))
        .to_cols_array()
}
