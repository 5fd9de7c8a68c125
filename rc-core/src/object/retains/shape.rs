//! The graph of types that a constant can read: each [`Shape`] has an [`Edge`] for each field.

use crate::object::RefObject;

/// A class, a struct or an enum, and what its fields may retain.
pub struct Shape {
    pub(super) name: &'static str,
    /// Where it is declared, if it is a class whose own fields are checked for cycles.
    pub(super) checked_at: Option<u32>,
    /// A class's first edge is to its base.
    pub(super) edges: &'static [Edge],
}

/// A `&'static Shape`, and an identity that a constant can compare.
///
/// Constants cannot refer to each other in a circle, but statics can. So a type keeps its shape in
/// a static, and this is a raw pointer, which the compiler does not follow until a check does.
///
/// A generic type can have no static. So that no circle forms, its fields lead to *outlines*. The
/// outline of a generic type leaves out its own fields; that of any other type is its shape.
#[derive(Clone, Copy)]
pub struct ShapeRef {
    pub(super) id: u64,
    shape: *const Shape,
}

// SAFETY: it stands for a shared reference to immutable data.
unsafe impl Sync for ShapeRef {}

/// Where one field leads.
#[derive(Clone, Copy)]
pub struct Edge {
    pub(super) target: ShapeRef,
    pub(super) kind: EdgeKind,
    /// A hash of the target and of how it is reached: through a handle, or not.
    pub(super) key: u64,
    pub(super) field: &'static str,
    pub(super) owns: bool,
}

#[derive(Clone, Copy)]
pub(super) enum EdgeKind {
    /// The field retains objects of the target class.
    Handle,
    /// The target is part of the field.
    Value,
    /// The field is a class's base.
    Base,
}

impl Shape {
    /// A class that is declared at `line`, and is not generic.
    #[must_use]
    pub const fn checked(name: &'static str, line: u32, edges: &'static [Edge]) -> Self {
        Self { name, checked_at: Some(line), edges }
    }

    /// Any other type.
    #[must_use]
    pub const fn unchecked(name: &'static str, edges: &'static [Edge]) -> Self {
        Self { name, checked_at: None, edges }
    }
}

impl ShapeRef {
    /// Refers to a static `shape`, without reading it. `place` is a text that is unique to its type.
    #[must_use]
    pub const fn at(place: &str, shape: &'static Shape) -> Self {
        let (mut id, mut rest) = (0, place.as_bytes());
        while let [byte, others @ ..] = rest {
            (id, rest) = (mix(id, *byte as u64), others);
        }
        Self { id, shape }
    }

    /// Refers to a `shape` that has no place of its own. Equal shapes get one identity.
    #[must_use]
    pub const fn by_content(shape: &'static Shape) -> Self {
        let (mut id, mut rest) = (Self::at(shape.name, shape).id, shape.edges);
        while let [edge, others @ ..] = rest {
            (id, rest) = (mix(mix(id, edge.key), edge.owns as u64), others);
        }
        Self { id, shape }
    }

    pub(super) const fn get(self) -> &'static Shape {
        // SAFETY: every `ShapeRef` is made from a `&'static Shape`.
        unsafe { &*self.shape }
    }

    pub(super) const fn base(self) -> Option<Self> {
        match self.get().edges {
            [Edge { kind: EdgeKind::Base, target, .. }, ..] => Some(*target),
            _ => None,
        }
    }

    /// Whether this is the class `base` or a subclass. Never if `base` is generic.
    pub(crate) const fn descends_from(self, base: Self) -> bool {
        (self.id == base.id && base.get().checked_at.is_some())
            || matches!(self.base(), Some(own) if own.descends_from(base))
    }
}

/// Adds `value` to a hash.
const fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value) as u128 * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl Edge {
    /// The edge of a field that retains nothing.
    pub const NOTHING: Self = Self::value(ShapeRef::by_content(&Shape::unchecked("", &[])));

    pub(super) const fn handle(class: ShapeRef, owns: bool) -> Self {
        Self { kind: EdgeKind::Handle, key: mix(class.id, 1), owns, ..Self::value(class) }
    }

    /// The edge of a field that has a `target` in it.
    #[must_use]
    pub const fn value(target: ShapeRef) -> Self {
        Self { target, kind: EdgeKind::Value, key: mix(target.id, 2), field: "", owns: false }
    }

    /// The edge from the class `T` to its base.
    #[must_use]
    pub const fn base_of<T: RefObject>() -> Self {
        Self::base(T::Base::SHAPE)
    }

    /// The edge to a base.
    #[must_use]
    pub const fn base(class: ShapeRef) -> Self {
        Self { kind: EdgeKind::Base, ..Self::value(class) }
    }

    pub(super) const fn is_handle(&self) -> bool {
        matches!(self.kind, EdgeKind::Handle)
    }

    pub(super) const fn is_base(&self) -> bool {
        matches!(self.kind, EdgeKind::Base)
    }
}
