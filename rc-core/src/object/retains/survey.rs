//! Finds the handles in a field's type, however deep they are and whatever stands beside them.
//!
//! One trait cannot do this, because no impl can say "and any other type holds nothing". A method
//! call on a known type can: where an impl's bounds do not hold, the compiler follows `Deref` and
//! tries the next. So for each field the derive writes a closure that takes the type apart, one
//! piece for each call:
//!
//! ```text
//! |survey| survey.__rc_step().__rc_step().__rc_step().__rc_step()
//! ```
//!
//! | After step | Unread | Found |
//! |---|---|---|
//! | 0 | `Vec<(Instant, Slot<Enemy>)>` | |
//! | 1 | `(Instant, Slot<Enemy>)` | |
//! | 2 | `Instant`, `Slot<Enemy>` | |
//! | 3 | `Slot<Enemy>` | |
//! | 4 | | `Slot<Enemy>` |
//!
//! The closure is never called: its return type is the answer. Both columns are lists of
//! [`Path`]s, written as `(First, Rest)` and ending in `()`. The markers here only carry types.

use super::{Edge, HoldsObjects, Part, Shape, ShapeRef, Tracer};
use crate::object::RefObject;
use std::marker::PhantomData;
use std::ops::Deref;

/// A way from a field to the values of one type inside it.
pub trait Path {
    /// The type of the field.
    type Field: ?Sized;
    /// The type that the path leads to.
    type End: ?Sized;

    /// Visits each value that it leads to in `field`.
    fn for_each(field: &Self::Field, visit: &mut dyn FnMut(&Self::End));
}

/// The path to a field of type `F` itself.
pub struct Whole<F: ?Sized>(PhantomData<F>);

impl<F: ?Sized> Path for Whole<F> {
    type Field = F;
    type End = F;

    fn for_each(field: &F, visit: &mut dyn FnMut(&F)) {
        visit(field);
    }
}

/// The path to one part of the container that `Outer` leads to.
pub struct Inside<Outer, const INDEX: usize>(PhantomData<Outer>);

impl<Outer: Path<End: Part<INDEX>>, const INDEX: usize> Path for Inside<Outer, INDEX> {
    type Field = Outer::Field;
    type End = <Outer::End as Part<INDEX>>::Type;

    fn for_each(field: &Self::Field, visit: &mut dyn FnMut(&Self::End)) {
        Outer::for_each(field, &mut |container| container.for_each(visit));
    }
}

/// A type that only holds its [`Part`]s.
pub trait Container {
    /// The paths to those parts, if `Outer` is the path to the container, followed by `Rest`.
    type Parts<Outer, Rest>;
}

/// A survey under way. `GUESS` is what it next tries to take the first unread type for.
pub struct Survey<Unread, Found, const GUESS: u8 = HOLDER>(PhantomData<(Unread, Found)>);

/// A survey of a field of type `F`, before its first step.
pub type Start<F> = Survey<(Whole<F>, ()), ()>;

const HOLDER: u8 = 0;
const COPY: u8 = 1;
const CONTAINER: u8 = 2;
const CLASS: u8 = 3;
const UNKNOWN: u8 = 4;

/// For each guess: the bound that confirms it, the survey after that step, and the next guess.
macro_rules! guesses {
    ($($guess:ident $(if $bound:ident)? => $after:ty $(, else $next:ident)?;)*) => {$(
        impl<P: Path $(<End: $bound>)?, Rest, Found> Survey<(P, Rest), Found, $guess> {
            /// Deals with the first unread type.
            pub fn __rc_step(&self) -> $after {
                Survey(PhantomData)
            }
        }

        $(impl<P, Rest, Found> Deref for Survey<(P, Rest), Found, $guess> {
            type Target = Survey<(P, Rest), Found, $next>;

            fn deref(&self) -> &Self::Target {
                &Survey(PhantomData)
            }
        })?
    )*};
}

guesses! {
    HOLDER if HoldsObjects => Survey<Rest, (Holder<P>, Found)>, else COPY;
    // A type that can be copied owns no count, so it need not be taken apart.
    COPY if Copy => Survey<Rest, Found>, else CONTAINER;
    CONTAINER if Container => Survey<<P::End as Container>::Parts<P, Rest>, Found>, else CLASS;
    CLASS if RefObject => Survey<Rest, (Embedded<P>, Found)>, else UNKNOWN;
    UNKNOWN => Survey<Rest, Found>;
}

impl<Found> Survey<(), Found> {
    /// Does nothing. The derive writes spare steps, because it cannot see through a type alias.
    pub fn __rc_step(&self) -> Self {
        Survey(PhantomData)
    }
}

/// What has been found in a field of type `F`: one thing, a list, or a survey.
pub trait Findings<F: ?Sized> {
    /// Whether nothing is left unread.
    const IS_COMPLETE: bool = true;
    /// See [`HoldsObjects`].
    const EDGE: Edge;
    /// The same, but to an [outline](ShapeRef).
    const OUTLINE: Edge;

    /// Shows the objects that these parts of `field` retain now.
    fn trace(field: &F, tracer: &mut Tracer<'_>);
}

/// A path to a type that [holds objects](HoldsObjects).
pub struct Holder<P>(PhantomData<P>);

impl<P: Path<End: HoldsObjects>> Findings<P::Field> for Holder<P> {
    const EDGE: Edge = <P::End as HoldsObjects>::__RC_EDGE;
    const OUTLINE: Edge = <P::End as HoldsObjects>::__RC_OUTLINE;

    fn trace(field: &P::Field, tracer: &mut Tracer<'_>) {
        P::for_each(field, &mut |holder| HoldsObjects::__rc_trace(holder, tracer));
    }
}

/// A path to a class that is held by value, not through a handle.
pub struct Embedded<P>(PhantomData<P>);

impl<P: Path<End: RefObject>> Findings<P::Field> for Embedded<P> {
    const EDGE: Edge = Edge::value(<P::End as RefObject>::SHAPE);
    const OUTLINE: Edge = Edge::value(<P::End as RefObject>::OUTLINE);

    fn trace(field: &P::Field, tracer: &mut Tracer<'_>) {
        P::for_each(field, &mut |value| RefObject::trace(value, tracer));
    }
}

impl<F: ?Sized> Findings<F> for () {
    const EDGE: Edge = Edge::NOTHING;
    const OUTLINE: Edge = Edge::NOTHING;

    fn trace(_: &F, _: &mut Tracer<'_>) {}
}

impl<F: ?Sized, Only: Findings<F>> Findings<F> for (Only, ()) {
    const EDGE: Edge = Only::EDGE;
    const OUTLINE: Edge = Only::OUTLINE;

    fn trace(field: &F, tracer: &mut Tracer<'_>) {
        Only::trace(field, tracer);
    }
}

/// A field has one edge, so several findings are described as a struct with unnamed fields.
impl<F: ?Sized, First: Findings<F>, Second, Rest> Findings<F> for (First, (Second, Rest))
where
    (Second, Rest): Findings<F>,
{
    const EDGE: Edge = Edge::value(ShapeRef::by_content(
        &const { Shape::unchecked("", &const { [First::EDGE, <(Second, Rest)>::EDGE] }) },
    ));
    const OUTLINE: Edge = Edge::value(ShapeRef::by_content(
        &const { Shape::unchecked("", &const { [First::OUTLINE, <(Second, Rest)>::OUTLINE] }) },
    ));

    fn trace(field: &F, tracer: &mut Tracer<'_>) {
        First::trace(field, tracer);
        <(Second, Rest)>::trace(field, tracer);
    }
}

impl<F: ?Sized, Found: Findings<F>> Findings<F> for Survey<(), Found> {
    const EDGE: Edge = Found::EDGE;
    const OUTLINE: Edge = Found::OUTLINE;

    fn trace(field: &F, tracer: &mut Tracer<'_>) {
        Found::trace(field, tracer);
    }
}

impl<F: ?Sized, First, Rest, Found> Findings<F> for Survey<(First, Rest), Found> {
    const IS_COMPLETE: bool = false;
    const EDGE: Edge = Edge::NOTHING;
    const OUTLINE: Edge = Edge::NOTHING;

    fn trace(_: &F, _: &mut Tracer<'_>) {}
}

impl Edge {
    /// The edge of the field `name`, of type `F`. `owns` is whether it is so marked.
    #[track_caller]
    pub const fn field<F: ?Sized, Found: Findings<F>>(
        name: &'static str,
        owns: bool,
        _survey: impl FnOnce(Start<F>) -> Found + Copy,
    ) -> Self {
        Found::EDGE.in_field(name, owns, Found::IS_COMPLETE)
    }

    /// The same for a field of a generic type, which may only lead to [outlines](ShapeRef).
    #[track_caller]
    pub const fn field_of_generic<F: ?Sized, Found: Findings<F>>(
        name: &'static str,
        owns: bool,
        _survey: impl FnOnce(Start<F>) -> Found + Copy,
    ) -> Self {
        Found::OUTLINE.in_field(name, owns, Found::IS_COMPLETE)
    }

    #[track_caller]
    const fn in_field(self, field: &'static str, owns: bool, is_complete: bool) -> Self {
        assert!(
            is_complete,
            "this field has too many types behind an alias to be checked for retain cycles: write the type out here, or make a part of it a struct with #[derive(HoldsObjects)]"
        );
        Self { field, owns: owns || self.owns, ..self }
    }
}

impl Tracer<'_> {
    /// Shows the objects that `field`, which is called `name`, retains now.
    pub fn field<F: ?Sized, Found: Findings<F>>(
        &mut self,
        name: &'static str,
        field: &F,
        _survey: impl FnOnce(Start<F>) -> Found,
    ) {
        let outer = self.field;
        self.field = outer.or(Some(name));
        Found::trace(field, self);
        self.field = outer;
    }
}
