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
    pub(in crate::scene) axes: [f32; 4],
    pub(in crate::scene) origin: Vec2,
    pub(in crate::scene) tint: u32,
    /// What the children's tints are multiplied by.
    passed_on: u32,
}

/// No world has this version, since theirs are odd.
const NEVER: u32 = 0;

impl World {
    /// What the root of a visit is placed in.
    pub(in crate::scene) const EMPTY: Self =
        Self { axes: [1.0, 0.0, 0.0, 1.0], origin: Vec2::ZERO, tint: !0, passed_on: !0 };
}

/// A node's geometry and tint, with two caches. A setter works its own transform out at once. Its [`World`] is
/// worked out by the next visit, and kept until a setter runs or the parent's world has a new version.
#[derive(Clone)]
#[repr(C)]
pub(in crate::scene) struct Pose {
    // Drawing a still node reads only these.
    world_axes: Cell<[f32; 4]>,
    world_origin: Cell<Vec2>,
    world_tint: Cell<u32>,
    /// The version of the parent's world that this one's came from, or [`NEVER`].
    parent_version: Cell<u32>,
    is_visible: Cell<bool>,

    ignores_anchor: Cell<bool>,
    /// All ones in each byte of the tint that does not cascade. The high byte stands for all three colours.
    kept_back: Cell<i16>,
    /// Changes each time that its world is worked out again.
    version: Cell<u32>,
    tint: Cell<u32>,
    passed_on: Cell<u32>,
    position: Cell<Vec2>,
    // Its own transform: the columns of the matrix, and the translation less the position.
    axes: Cell<[f32; 4]>,
    offset: Cell<Vec2>,
    /// `rotationX` and `rotationY`, in degrees clockwise.
    rotation: Cell<Vec2>,
    scale: Cell<Vec2>,
    anchor: Cell<Vec2>,
    size: Cell<Vec2>,
    skew: Cell<Vec2>,
}

/// Each line ends with what its setter works out again.
macro_rules! accessors {
    ($($field:ident, $set:ident: $type:ty $(, $update:ident)?;)*) => {$(
        #[inline(always)]
        pub(in crate::scene) fn $field(&self) -> $type {
            self.$field.get()
        }

        #[inline(always)]
        pub(in crate::scene) fn $set(&self, value: $type) {
            self.$field.set(value);
            self.forget_world();
            $(self.$update();)?
        }
    )*};
}

impl Pose {
    #[inline]
    pub(in crate::scene) const fn new() -> Self {
        Self {
            world_axes: Cell::new(World::EMPTY.axes),
            world_origin: Cell::new(Vec2::ZERO),
            world_tint: Cell::new(!0),
            parent_version: Cell::new(NEVER),
            is_visible: Cell::new(true),
            ignores_anchor: Cell::new(false),
            passed_on: Cell::new(!0),
            version: Cell::new(1),
            tint: Cell::new(!0),
            kept_back: Cell::new(!0),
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
        position, set_position: Vec2;
        tint, set_tint: u32;
        is_visible, set_visible: bool;
        ignores_anchor, set_ignores_anchor: bool, update_offset;
        anchor, set_anchor: Vec2, update_offset;
        size, set_size: Vec2, update_offset;
        rotation, set_rotation: Vec2, update_axes;
        scale, set_scale: Vec2, update_axes;
        skew, set_skew: Vec2, update_axes;
    }

    #[inline(always)]
    pub(in crate::scene) fn set_opacity(&self, opacity: u8) {
        self.set_tint(self.tint() & !OPACITY | opacity as u32);
    }

    /// Has the bytes `bits` of the tint pass on to the children, or not.
    #[inline]
    pub(in crate::scene) fn set_cascades(&self, bits: u32, cascades: bool) {
        self.kept_back.set((self.kept_back() & !bits | if cascades { 0 } else { bits }) as i16);
        self.forget_world();
    }

    /// The bits of the tint that do not pass on to the children.
    #[inline(always)]
    pub(in crate::scene) fn kept_back(&self) -> u32 {
        self.kept_back.get() as u32
    }

    /// Needed when the node gets another parent too, since each parent counts its own versions.
    #[inline(always)]
    pub(in crate::scene) fn forget_world(&self) {
        self.parent_version.set(NEVER);
    }

    /// Whether the world that it keeps came from the one that `parent` keeps. That of a hidden node never did.
    #[inline(always)]
    pub(in crate::scene) fn has_world_in(&self, parent: &Self) -> bool {
        self.parent_version.get() == parent.version.get()
    }

    #[inline(always)]
    pub(in crate::scene) fn keep_world_in(&self, parent: &Self) {
        let world = self.world_in(&parent.kept_world());
        self.world_axes.set(world.axes);
        self.world_origin.set(world.origin);
        self.world_tint.set(world.tint);
        self.passed_on.set(world.passed_on);
        self.parent_version.set(parent.version.get());
        self.version.set(self.version.get().wrapping_add(2));
    }

    #[inline(always)]
    pub(in crate::scene) fn kept_world(&self) -> World {
        World {
            axes: self.world_axes.get(),
            origin: self.world_origin.get(),
            tint: self.world_tint.get(),
            passed_on: self.passed_on.get(),
        }
    }

    #[inline(always)]
    pub(in crate::scene) fn world_in(&self, parent: &World) -> World {
        let (mut tint, above) = (self.tint.get(), parent.passed_on);
        if above != !0 {
            tint = tint & !OPACITY | ((tint & OPACITY) * (above & OPACITY) / 255);
            if above | OPACITY != !0 {
                tint = multiply_colors(tint, above);
            }
        }
        let ([a, b, c, d], [pa, pb, pc, pd]) = (self.axes.get(), parent.axes);
        let (offset, position, origin) = (self.offset.get(), self.position.get(), parent.origin);
        let (x, y) = (offset.x + position.x, offset.y + position.y);
        World {
            axes: [pa * a + pc * b, pb * a + pd * b, pa * c + pc * d, pb * c + pd * d],
            origin: Vec2 { x: pa * x + pc * y + origin.x, y: pb * x + pd * y + origin.y },
            tint,
            passed_on: tint | self.kept_back(),
        }
    }

    #[inline]
    pub(in crate::scene) fn transform(&self) -> Affine2 {
        let ([a, b, c, d], offset, position) =
            (self.axes.get(), self.offset.get(), self.position.get());
        Affine2::from_cols_array(&[a, b, c, d, offset.x + position.x, offset.y + position.y])
    }

    /// A point is skewed, scaled and then turned.
    #[inline(always)]
    fn update_axes(&self) {
        let (rotation, scale, skew) = (self.rotation.get(), self.scale.get(), self.skew.get());
        if (rotation.x.to_bits() ^ rotation.y.to_bits()) | skew.x.to_bits() | skew.y.to_bits() != 0
        {
            return self.shear();
        }
        let (sin, cos) = sin_cos(rotation.x);
        self.axes.set([cos * scale.x, -sin * scale.x, sin * scale.y, cos * scale.y]);
        self.update_offset();
    }

    #[cold]
    #[inline(never)]
    fn shear(&self) {
        // As in cocos2d-x, `rotationY` turns the x axis, and `rotationX` the y axis.
        let ((sin_x, cos_x), (sin_y, cos_y)) =
            (sin_cos(self.rotation().x), sin_cos(self.rotation().y));
        let turn = Mat2::from_cols(vec2(cos_y, -sin_y), vec2(sin_x, cos_x));
        let slope = self.skew().map(|degrees| degrees.to_radians().tan());
        let skew = Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0));
        self.axes.set((turn * Mat2::from_diagonal(self.scale()) * skew).to_cols_array());
        self.update_offset();
    }

    /// The axes turn about the anchor.
    #[inline(always)]
    fn update_offset(&self) {
        let ([a, b, c, d], size, anchor) = (self.axes.get(), self.size.get(), self.anchor.get());
        let (x, y) = (size.x * anchor.x, size.y * anchor.y);
        self.offset.set(Vec2 { x: -(a * x + c * y), y: -(b * x + d * y) });
        if self.ignores_anchor.get() {
            std::hint::cold_path();
            self.offset.set(self.offset.get() + Vec2 { x, y });
        }
    }
}

/// Multiplies the colours of two tints, and keeps the opacity of the first. As in cocos2d-x, the products are
/// truncated.
#[cold]
fn multiply_colors(own: u32, above: u32) -> u32 {
    let channel = |shift: u32| ((own >> shift & 255) * (above >> shift & 255) / 255) << shift;
    own & OPACITY | channel(8) | channel(16) | channel(24)
}
