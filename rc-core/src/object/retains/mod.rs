//! What does this field retain? The answer serves the cycle check and the leak report.
//!
//! | File | Job |
//! |---|---|
//! | this one | the types that hold objects themselves |
//! | `containers.rs` | the types that only hold other types: `Option`, `Vec`, tuples and so on |
//! | `survey.rs` | takes a field's type apart, and finds the first kind inside the second |
//! | `shape.rs` | the answer at compile time: a graph of classes |
//! | `tracer.rs` | the answer at run time: the objects that a field retains now |
//! | `cycles/` | searches that graph |
//!
//! # Invariant
//!
//! - **R1.** Tracing runs only this crate's code and derived code, and changes no field.

mod containers;
#[forbid(unsafe_code)]
mod cycles;
mod shape;
#[forbid(unsafe_code)]
mod survey;
#[forbid(unsafe_code)]
mod tracer;

pub use cycles::Verdict;
pub use shape::{Edge, Shape, ShapeRef};
pub use tracer::Tracer;

pub(crate) use containers::{Part, container};
pub(crate) use survey::{Container, Inside};

use super::RefObject;

/// A struct or an enum that is not a class, and whose fields may retain objects.
///
/// Implement it with [`#[derive(HoldsObjects)]`](derive@crate::HoldsObjects), so that the cycle
/// check and the leak report can see inside. The handles and the collections have it already.
///
/// ```
/// use rc_core::prelude::*;
///
/// /// With the bound, both checks see inside `value`.
/// #[derive(HoldsObjects)]
/// struct Timed<T: HoldsObjects> {
///     value: T,
///     seconds_left: f32,
/// }
///
/// #[derive(RefObject, Default)]
/// struct Shield { base: Object }
///
/// #[derive(RefObject)]
/// struct Hero { base: Object, shield: Timed<Slot<Shield>> }
/// ```
///
/// # Safety
///
/// Only the derive implements this trait. It promises that tracing runs no other code.
#[diagnostic::on_unimplemented(note = "add `#[derive(HoldsObjects)]` to `{Self}`")]
pub unsafe trait HoldsObjects {
    /// The edge of a field of this type.
    #[doc(hidden)]
    const __RC_EDGE: Edge;
    /// The same, but to an [outline](ShapeRef).
    #[doc(hidden)]
    const __RC_OUTLINE: Edge;
    /// The edges of this type's own fields.
    #[doc(hidden)]
    const __RC_FIELDS: &'static [Edge] = &[];

    /// Shows the objects that `this` retains now.
    #[doc(hidden)]
    fn __rc_trace(this: &Self, tracer: &mut Tracer<'_>);
}

/// A handle or a collection of this crate, which owns counts of objects of one class.
///
/// No other crate can name this trait, so it can be safe to implement.
pub trait Handle {
    /// The class of those objects, or a base that they share.
    type Class: RefObject;
    /// Whether a field of this type counts as marked `#[rc(owns)]`.
    const OWNS: bool = false;

    /// Shows the object of each count that this owns, and does nothing else (R1).
    fn trace(&self, tracer: &mut Tracer<'_>);
}

// SAFETY: every `Handle` is this crate's, and keeps to R1.
#[diagnostic::do_not_recommend]
unsafe impl<H: Handle> HoldsObjects for H {
    const __RC_EDGE: Edge = Edge::handle(H::Class::SHAPE, H::OWNS);
    const __RC_OUTLINE: Edge = Edge::handle(H::Class::OUTLINE, H::OWNS);

    fn __rc_trace(this: &Self, tracer: &mut Tracer<'_>) {
        this.trace(tracer);
    }
}
