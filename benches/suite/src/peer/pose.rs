//! A node's geometry.

use glam::{Affine2, Mat2, Vec2, vec2};
use std::cell::Cell;

/// It keeps its transform until a setter marks that stale. Moving does not.
pub struct RcPose {
    pub position: Cell<Vec2>,
    axes: Cell<[f32; 4]>,
    /// The transform's translation, less the position.
    offset: Cell<Vec2>,
    rotation: Cell<Vec2>,
    scale: Cell<Vec2>,
    skew: Cell<Vec2>,
    anchor: Cell<Vec2>,
    size: Cell<Vec2>,
    ignores_anchor: Cell<bool>,
    is_stale: Cell<bool>,
}

impl RcPose {
    #[inline]
    pub fn new() -> Self {
        Self {
            position: Cell::new(Vec2::ZERO),
            axes: Cell::new([1.0, 0.0, 0.0, 1.0]),
            offset: Cell::new(Vec2::ZERO),
            rotation: Cell::new(Vec2::ZERO),
            scale: Cell::new(Vec2::ONE),
            skew: Cell::new(Vec2::ZERO),
            anchor: Cell::new(Vec2::ZERO),
            size: Cell::new(Vec2::ZERO),
            ignores_anchor: Cell::new(false),
            is_stale: Cell::new(false),
        }
    }

    #[inline]
    pub fn rotation(&self) -> f32 {
        self.rotation.get().x
    }

    #[inline]
    pub fn scale(&self) -> Vec2 {
        self.scale.get()
    }

    #[inline]
    pub fn set_rotation(&self, degrees: f32) {
        self.set(&self.rotation, Vec2::splat(degrees));
    }

    #[inline]
    pub fn set_scale(&self, scale: Vec2) {
        self.set(&self.scale, scale);
    }

    #[inline]
    pub fn set_anchor(&self, anchor: Vec2) {
        self.set(&self.anchor, anchor);
    }

    #[inline]
    pub fn set_size(&self, size: Vec2) {
        self.set(&self.size, size);
    }

    #[inline]
    fn set(&self, field: &Cell<Vec2>, value: Vec2) {
        field.set(value);
        self.is_stale.set(true);
    }

    #[inline]
    pub fn transform(&self) -> Affine2 {
        if self.is_stale.get() {
            self.refresh();
        }
        let matrix2 = Mat2::from_cols_array(&self.axes.get());
        Affine2 { matrix2, translation: self.position.get() + self.offset.get() }
    }

    fn refresh(&self) {
        let (rotation, scale, skew) = (self.rotation.get(), self.scale.get(), self.skew.get());
        let sin_cos =
            |degrees: f32| if degrees == 0.0 { (0.0, 1.0) } else { degrees.to_radians().sin_cos() };
        let (sin_x, cos_x) = sin_cos(rotation.x);
        let (sin_y, cos_y) =
            if rotation.y == rotation.x { (sin_x, cos_x) } else { sin_cos(rotation.y) };
        let mut axes = Mat2::from_cols(vec2(cos_y, -sin_y) * scale.x, vec2(sin_x, cos_x) * scale.y);
        if skew != Vec2::ZERO {
            let slope = skew.map(|degrees| degrees.to_radians().tan());
            axes *= Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0));
        }
        let pivot = self.size.get() * self.anchor.get();
        let corner = if self.ignores_anchor.get() { pivot } else { Vec2::ZERO };
        self.offset.set(corner - axes * pivot);
        self.axes.set(axes.to_cols_array());
        self.is_stale.set(false);
    }
}
