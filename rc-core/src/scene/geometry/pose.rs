//! How a node is placed and tinted, and what that comes to in the world.
//!
//! The arithmetic is on plain numbers. Optimised builds vectorise it all the same, and unoptimised ones run
//! it several times as fast as glam's.

use super::sine::{scale_columns, turn};
use glam::{Affine2, Vec2};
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

const SKEWED: u8 = 1;
const IGNORES_ANCHOR: u8 = 2;

impl World {
    /// What the root of a visit is placed in.
    pub(in crate::scene) const EMPTY: Self =
        Self { axes: [1.0, 0.0, 0.0, 1.0], origin: Vec2::ZERO, tint: !0, passed_on: !0 };
}

/// A node's geometry and tint, with two caches. A setter works its own transform out at once. Its [`World`] is
/// worked out by the next visit of its root, and kept until a setter of its own or of an ancestor runs.
#[derive(Clone)]
#[repr(C)]
pub(in crate::scene) struct Pose {
    // The fields are in the order of how often a frame reads them.
    world_axes: Cell<[f32; 4]>,
    world_origin: Cell<Vec2>,
    world_tint: Cell<u32>,
    /// Whether a setter has run since its world was worked out. A hidden node stays so.
    is_stale: Cell<bool>,
    is_visible: Cell<bool>,
    /// [`SKEWED`] and [`IGNORES_ANCHOR`]. Most nodes have neither.
    oddities: Cell<u8>,
    /// All ones in each byte of the tint that does not cascade. The high byte stands for all three colours.
    kept_back: Cell<i16>,
    tint: Cell<u32>,
    /// The last part of its world.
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

impl Default for Pose {
    fn default() -> Self {
        Self::new()
    }
}

impl Pose {
    /// Where the fields that setters read begin.
    pub(in crate::scene) const OWN: usize = std::mem::offset_of!(Self, position);

    #[inline]
    pub(in crate::scene) const fn new() -> Self {
        Self {
            world_axes: Cell::new(World::EMPTY.axes),
            world_origin: Cell::new(Vec2::ZERO),
            world_tint: Cell::new(!0),
            is_stale: Cell::new(true),
            is_visible: Cell::new(true),
            oddities: Cell::new(0),
            passed_on: Cell::new(!0),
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
        anchor, set_anchor: Vec2, update_offset;
        size, set_size: Vec2, update_offset;
        rotation, set_rotation: Vec2, update_axes;
        scale, set_scale: Vec2, update_axes;
        skew, set_skew: Vec2, update_odd;
    }

    #[inline(always)]
    pub(in crate::scene) fn set_opacity(&self, opacity: u8) {
        self.set_tint(self.tint() & !OPACITY | opacity as u32);
    }

    #[inline]
    pub(in crate::scene) fn ignores_anchor(&self) -> bool {
        self.oddities.get() & IGNORES_ANCHOR != 0
    }

    #[inline]
    pub(in crate::scene) fn set_ignores_anchor(&self, ignores: bool) {
        if ignores != self.ignores_anchor() {
            self.set_oddity(IGNORES_ANCHOR, ignores);
            self.forget_world();
            self.update_odd();
        }
    }

    #[inline]
    fn set_oddity(&self, oddity: u8, has_it: bool) {
        self.oddities.set(self.oddities.get() & !oddity | if has_it { oddity } else { 0 });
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

    /// Needed when the node gets another parent too.
    #[inline(always)]
    pub(in crate::scene) fn forget_world(&self) {
        self.is_stale.set(true);
    }

    #[inline(always)]
    pub(in crate::scene) fn is_stale(&self) -> bool {
        self.is_stale.get()
    }

    /// Works its world out from the one that `parent` keeps, and keeps that.
    #[inline(always)]
    pub(in crate::scene) fn keep_world_in(&self, parent: &Self) -> World {
        let world = self.world_in(&parent.kept_world());
        self.world_axes.set(world.axes);
        self.world_origin.set(world.origin);
        self.world_tint.set(world.tint);
        self.passed_on.set(world.passed_on);
        self.is_stale.set(false);
        world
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
        // Which parents are fading is hard to predict, so the opacity is always multiplied.
        tint = tint & !OPACITY | ((tint & OPACITY) * (above & OPACITY) / 255);
        if above | OPACITY != !0 {
            tint = multiply_colors(tint, above);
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

    /// A point is skewed, scaled and then turned, all about the anchor.
    #[inline(always)]
    fn update_axes(&self) {
        let rotation = self.rotation.get();
        if self.oddities.get() == 0 && rotation.x.to_bits() == rotation.y.to_bits() {
            self.axes.set(turn(rotation.x, self.scale.get()));
            self.offset.set(self.turned_corner());
        } else {
            self.update_odd();
        }
    }

    #[inline(always)]
    fn update_offset(&self) {
        if self.oddities.get() == 0 {
            self.offset.set(self.turned_corner())
        } else {
            self.update_odd()
        }
    }

    /// Works out the axes and the offset of any node, however odd.
    #[cold]
    #[inline(never)]
    fn update_odd(&self) {
        let (rotation, scale, skew) = (self.rotation(), self.scale(), self.skew());
        // As in cocos2d-x, `rotationY` turns the x axis, and `rotationX` the y axis.
        let ([a, b, ..], [.., c, d]) = (turn(rotation.y, scale), turn(rotation.x, scale));
        let Vec2 { x, y } =
            if skew == Vec2::ZERO { skew } else { skew.map(|it| it.to_radians().tan()) };
        self.axes.set([a + c * y, b + d * y, a * x + c, b * x + d]);
        let pivot = if self.ignores_anchor() { self.size() * self.anchor() } else { Vec2::ZERO };
        self.offset.set(self.turned_corner() + pivot);
        self.set_oddity(SKEWED, skew != Vec2::ZERO);
    }

    /// Where the bottom left corner is, from the anchor.
    #[inline(always)]
    fn turned_corner(&self) -> Vec2 {
        let (size, anchor) = (self.size.get(), self.anchor.get());
        let corner = Vec2 { x: 0.0 - size.x * anchor.x, y: 0.0 - size.y * anchor.y };
        let [a, b, c, d] = scale_columns(self.axes.get(), corner);
        Vec2 { x: a + c, y: b + d }
    }
}

/// Multiplies the colours of two tints, and keeps the opacity of the first. As in cocos2d-x, the products are
/// truncated.
#[cold]
fn multiply_colors(own: u32, above: u32) -> u32 {
    let channel = |shift: u32| ((own >> shift & 255) * (above >> shift & 255) / 255) << shift;
    own & OPACITY | channel(8) | channel(16) | channel(24)
}
