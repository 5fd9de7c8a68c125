//! How a node is placed and tinted, and what that comes to in the world.
//!
//! The arithmetic is on plain numbers. Optimised builds vectorise it all the same, and unoptimised ones run
//! it several times as fast as glam's.

use super::sine::sin_cos;
use glam::{Affine2, Mat2, Vec2, vec2};
use std::cell::Cell;

/// The bits of the opacity in a *tint*. The three higher bytes are red, green and blue.
pub(in crate::scene) const OPACITY: u32 = 0xFF;

/// A node's pose and those of its ancestors, put together.
#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::scene) struct World {
    pub(in crate::scene) axes: Mat2,
    pub(in crate::scene) origin: Vec2,
    pub(in crate::scene) tint: u32,
    /// The low half is what the children's tints are multiplied by. The high half is a version, which
    /// changes each time that the world is worked out again.
    passed_on: u64,
}

/// No world has this version.
const NEVER: u32 = 0;

impl World {
    /// What the root of a visit is placed in. A node's versions are odd, so none is this one's.
    pub(in crate::scene) const EMPTY: Self = Self {
        axes: Mat2::IDENTITY,
        origin: Vec2::ZERO,
        tint: !0,
        passed_on: 2 << 32 | 0xFFFF_FFFF,
    };

    #[inline(always)]
    fn version(&self) -> u32 {
        (self.passed_on >> 32) as u32
    }
}

/// A node's geometry and tint, with two caches. A setter works its own transform out at once. Its [`World`] is
/// worked out by the next visit, and kept until a setter runs or the parent's world has a new version.
#[derive(Clone)]
#[repr(C)]
pub(in crate::scene) struct Pose {
    // The fields are in the order of how often a frame reads them.
    /// The version of the parent's world that `world` came from, or [`NEVER`].
    parent_version: Cell<u32>,
    // The parts of a `World`. Each is read at the width that it was written, or the processor would stall.
    world_tint: Cell<u32>,
    passed_on: Cell<u64>,
    world_axes: Cell<[f32; 4]>,
    world_origin: Cell<Vec2>,
    position: Cell<Vec2>,
    /// The columns that its own transform would have if the position were (0, 0).
    at_origin: Cell<[f32; 6]>,
    tint: Cell<u32>,
    /// All ones in each byte of the tint that does not cascade to the children.
    kept_back: Cell<u32>,
    is_visible: Cell<bool>,
    ignores_anchor: Cell<bool>,
    /// `rotationX` and `rotationY`, in degrees clockwise.
    rotation: Cell<Vec2>,
    /// The sine and the cosine of `rotationX`.
    turn: Cell<(f32, f32)>,
    scale: Cell<Vec2>,
    anchor: Cell<Vec2>,
    size: Cell<Vec2>,
    skew: Cell<Vec2>,
}

/// Each line ends with whether its setter changes `at_origin`.
macro_rules! accessors {
    ($($field:ident, $set:ident: $type:ty, $reshapes:literal;)*) => {$(
        #[inline(always)]
        pub(in crate::scene) fn $field(&self) -> $type {
            self.$field.get()
        }

        #[inline(always)]
        pub(in crate::scene) fn $set(&self, value: $type) {
            self.$field.set(value);
            self.forget_world();
            if $reshapes {
                self.reshape();
            }
        }
    )*};
}

impl Pose {
    #[inline]
    pub(in crate::scene) const fn new() -> Self {
        Self {
            parent_version: Cell::new(NEVER),
            world_tint: Cell::new(!0),
            passed_on: Cell::new(1 << 32),
            world_axes: Cell::new([0.0; 4]),
            world_origin: Cell::new(Vec2::ZERO),
            position: Cell::new(Vec2::ZERO),
            at_origin: Cell::new([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
            tint: Cell::new(!0),
            kept_back: Cell::new(!0),
            is_visible: Cell::new(true),
            ignores_anchor: Cell::new(false),
            rotation: Cell::new(Vec2::ZERO),
            turn: Cell::new((0.0, 1.0)),
            scale: Cell::new(Vec2::ONE),
            anchor: Cell::new(Vec2::ZERO),
            size: Cell::new(Vec2::ZERO),
            skew: Cell::new(Vec2::ZERO),
        }
    }

    accessors! {
        position, set_position: Vec2, false;
        tint, set_tint: u32, false;
        kept_back, set_kept_back: u32, false;
        is_visible, set_visible: bool, false;
        ignores_anchor, set_ignores_anchor: bool, true;
        scale, set_scale: Vec2, true;
        anchor, set_anchor: Vec2, true;
        size, set_size: Vec2, true;
        skew, set_skew: Vec2, true;
    }

    #[inline(always)]
    pub(in crate::scene) fn rotation(&self) -> Vec2 {
        self.rotation.get()
    }

    #[inline(always)]
    pub(in crate::scene) fn set_rotation(&self, degrees: Vec2) {
        self.rotation.set(degrees);
        self.turn.set(sin_cos(degrees.x));
        self.forget_world();
        self.reshape_inline();
    }

    #[inline(always)]
    pub(in crate::scene) fn set_opacity(&self, opacity: u8) {
        self.set_tint(self.tint() & !OPACITY | opacity as u32);
    }

    /// Has the bytes `bits` of the tint pass on to the children, or not.
    #[inline]
    pub(in crate::scene) fn set_cascades(&self, bits: u32, cascades: bool) {
        self.set_kept_back(self.kept_back() & !bits | if cascades { 0 } else { bits });
    }

    /// Needed when the node gets another parent too, since each parent counts its own versions.
    #[inline(always)]
    pub(in crate::scene) fn forget_world(&self) {
        self.parent_version.set(NEVER);
    }

    /// Its world inside `parent`, or `None` if it is hidden.
    #[inline(always)]
    pub(in crate::scene) fn world(&self, parent: &World) -> Option<World> {
        if self.parent_version.get() == parent.version() {
            let (axes, origin) =
                (Mat2::from_cols_array(&self.world_axes.get()), self.world_origin.get());
            return Some(World {
                axes,
                origin,
                tint: self.world_tint.get(),
                passed_on: self.passed_on.get(),
            });
        }
        if !self.is_visible.get() {
            return None;
        }
        let (mut tint, above) = (self.tint.get(), parent.passed_on as u32);
        if above != !0 {
            tint = tint & !OPACITY | ((tint & OPACITY) * (above & OPACITY) / 255);
            if above | OPACITY != !0 {
                tint = multiply_colors(tint, above);
            }
        }
        let ([a, b, c, d, x, y], [pa, pb, pc, pd]) = (self.columns(), parent.axes.to_cols_array());
        let axes = [pa * a + pc * b, pb * a + pd * b, pa * c + pc * d, pb * c + pd * d];
        let origin =
            Vec2 { x: pa * x + pc * y + parent.origin.x, y: pb * x + pd * y + parent.origin.y };
        let version = ((self.passed_on.get() >> 32) as u32).wrapping_add(2);
        let passed_on = (version as u64) << 32 | (tint | self.kept_back.get()) as u64;
        self.parent_version.set(parent.version());
        self.world_tint.set(tint);
        self.passed_on.set(passed_on);
        self.world_axes.set(axes);
        self.world_origin.set(origin);
        Some(World { axes: Mat2::from_cols_array(&axes), origin, tint, passed_on })
    }

    #[inline]
    pub(in crate::scene) fn transform(&self) -> Affine2 {
        Affine2::from_cols_array(&self.columns())
    }

    #[inline(always)]
    fn columns(&self) -> [f32; 6] {
        let [a, b, c, d, x, y] = self.at_origin.get();
        let position = self.position.get();
        [a, b, c, d, x + position.x, y + position.y]
    }

    /// Works `at_origin` out. A point is skewed, scaled and then turned, all about the anchor.
    #[inline(never)]
    fn reshape(&self) {
        self.reshape_inline();
    }

    #[inline(always)]
    fn reshape_inline(&self) {
        let (rotation, scale, skew) = (self.rotation.get(), self.scale.get(), self.skew.get());
        if (rotation.x.to_bits() ^ rotation.y.to_bits()) | skew.x.to_bits() | skew.y.to_bits() != 0
        {
            return self.shear();
        }
        let (sin, cos) = self.turn.get();
        self.set_axes([cos * scale.x, -sin * scale.x, sin * scale.y, cos * scale.y]);
    }

    #[inline(always)]
    fn set_axes(&self, [a, b, c, d]: [f32; 4]) {
        let (size, anchor) = (self.size.get(), self.anchor.get());
        let (x, y) = (size.x * anchor.x, size.y * anchor.y);
        let (mut left, mut bottom) = (-(a * x + c * y), -(b * x + d * y));
        if self.ignores_anchor.get() {
            std::hint::cold_path();
            (left, bottom) = (left + x, bottom + y);
        }
        self.at_origin.set([a, b, c, d, left, bottom]);
    }

    #[cold]
    fn shear(&self) {
        // As in cocos2d-x, `rotationY` turns the x axis, and `rotationX` the y axis.
        let ((sin_x, cos_x), (sin_y, cos_y)) =
            (sin_cos(self.rotation().x), sin_cos(self.rotation().y));
        let turn = Mat2::from_cols(vec2(cos_y, -sin_y), vec2(sin_x, cos_x));
        let slope = self.skew().map(|degrees| degrees.to_radians().tan());
        let skew = Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0));
        self.set_axes((turn * Mat2::from_diagonal(self.scale()) * skew).to_cols_array());
    }
}

/// Multiplies the colours of two tints, and keeps the opacity of the first. As in cocos2d-x, the products are
/// truncated.
#[cold]
fn multiply_colors(own: u32, above: u32) -> u32 {
    let channel = |shift: u32| ((own >> shift & 255) * (above >> shift & 255) / 255) << shift;
    own & OPACITY | channel(8) | channel(16) | channel(24)
}
