//! What constant evaluation can know about a class: its base and its strong fields.
//!
//! Constants cannot refer to each other in a circle, but statics can point at each other. So each
//! class has a static [`Shape`], and a constant raw pointer to it, which the compiler does not
//! follow until a check reads through it.

use super::RefObject;

/// A class, or an unnamed group of handles inside one field.
pub struct Shape {
    /// Empty for a group.
    pub(crate) name: &'static str,
    /// Where the class is declared, or 0 if it cannot be told from others: a generic class, a group.
    pub(crate) line: u32,
    pub(crate) base: Option<ShapeRef>,
    pub(crate) edges: &'static [Edge],
}

/// A `&'static Shape`, and an identity that can be compared in a constant.
#[derive(Clone, Copy)]
pub struct ShapeRef {
    pub(crate) id: u64,
    shape: *const Shape,
}

// SAFETY: it stands for a shared reference to immutable data.
unsafe impl Sync for ShapeRef {}

/// One kind of object that a field may retain.
#[derive(Clone, Copy)]
pub struct Edge {
    pub(crate) target: ShapeRef,
    pub(crate) field: &'static str,
    pub(crate) owns: bool,
}

impl Shape {
    /// Describes the class `T`, which is declared at `line`.
    #[must_use]
    pub const fn of<T: RefObject>(line: u32) -> Self {
        Self::new(T::CLASS_NAME, line, Some(<T::Base as RefObject>::SHAPE), T::EDGES)
    }

    pub(crate) const fn new(
        name: &'static str,
        line: u32,
        base: Option<ShapeRef>,
        edges: &'static [Edge],
    ) -> Self {
        Self { name, line, base, edges }
    }
}

impl ShapeRef {
    /// Refers to `shape`. The identity is a hash of `place`, a text that is unique to the class.
    #[must_use]
    pub const fn new(place: &str, shape: &'static Shape) -> Self {
        let (mut id, mut rest) = (0, place.as_bytes());
        while let [byte, others @ ..] = rest {
            // The product of two 64-bit numbers cannot overflow, and this spares a call a byte.
            id = (((id ^ *byte as u64) as u128 * MULTIPLIER) >> 29) as u64;
            rest = others;
        }
        Self { id: id | 1 << 63, shape }
    }

    /// Makes the identity depend on `other` too.
    pub(crate) const fn and(self, other: Self) -> Self {
        Self { id: ((self.id as u128 * MULTIPLIER) >> 29) as u64 ^ other.id | 1 << 63, ..self }
    }

    pub(crate) const fn get(self) -> &'static Shape {
        // SAFETY: every `ShapeRef` is made from a `&'static Shape`.
        unsafe { &*self.shape }
    }

    /// Whether this is the class `base` or a subclass.
    pub(crate) const fn descends_from(self, base: Self) -> bool {
        let mut next = Some(self);
        while let Some(class) = next {
            let shape = class.get();
            if class.id == base.id && shape.line != 0 {
                return true;
            }
            next = shape.base;
        }
        false
    }
}

const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15;

impl Edge {
    /// What a field that retains nothing has. Its identity, 0, is no class's.
    pub(crate) const NONE: Self =
        Self::to(ShapeRef { id: 0, shape: &Shape::new("", 0, None, &[]) });

    pub(crate) const fn to(target: ShapeRef) -> Self {
        Self { target, field: "", owns: false }
    }

    /// Says which field this is, and whether it is marked `owns`.
    #[must_use]
    pub const fn in_field(self, field: &'static str, owns: bool) -> Self {
        Self { target: self.target, field, owns: self.owns || owns }
    }
}
