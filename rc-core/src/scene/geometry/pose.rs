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
    /// The transform's two axes.
    axes: Cell<[f32; 4]>,
    /// The transform's translation, less the position.
    offset: Cell<Vec2>,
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

        #[inline]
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
            axes: Cell::new([1.0, 0.0, 0.0, 1.0]),
            offset: Cell::new(Vec2::ZERO),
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
        if self.is_stale.get() {
            self.refresh();
        }
        Affine2 {
            matrix2: Mat2::from_cols_array(&self.axes.get()),
            translation: self.position.get() + self.offset.get(),
        }
    }

    /// A point is skewed, scaled and then turned, all about the anchor.
    fn refresh(&self) {
        let (rotation, scale, skew) = (self.rotation(), self.scale(), self.skew());
        // As in cocos2d-x, `rotationY` turns the x axis, and `rotationX` the y axis.
        let (sin_x, cos_x) = rotation.x.to_radians().sin_cos();
        let (sin_y, cos_y) = if rotation.y == rotation.x {
            (sin_x, cos_x)
        } else {
            rotation.y.to_radians().sin_cos()
        };
        let mut axes = Mat2::from_cols(vec2(cos_y, -sin_y) * scale.x, vec2(sin_x, cos_x) * scale.y);
        if skew != Vec2::ZERO {
            let slope = skew.map(|degrees| degrees.to_radians().tan());
            axes *= Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0));
        }
        let pivot = self.size() * self.anchor();
        let corner = if self.ignores_anchor() { pivot } else { Vec2::ZERO };
        self.offset.set(corner - axes * pivot);
        self.axes.set(axes.to_cols_array());
        self.is_stale.set(false);
    }
}
