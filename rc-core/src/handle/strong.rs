//! Which field types retain objects. The cycle check and the leak report both read this.

use super::{Retained, RetainedDyn, Slot, Weak, WeakDyn, WeakSlot};
use crate::object::{Edge, Object, RefObject, Shape, ShapeRef, Tracer};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;

/// As `PART`, asks about all of a type. Every member of a tuple must then be a known type.
pub(crate) const WHOLE: usize = usize::MAX;

/// A type whose strong handles are known.
///
/// A tuple or a map may pair a handle with a type that this crate has never heard of, so the derive
/// asks about one `PART` at a time. Anything else has only part 0.
///
/// The trait cannot be named outside this crate, so `trace` never runs a user's code.
pub trait Strong<const PART: usize> {
    /// The class that it retains.
    const EDGE: Edge;
    /// Shows the objects that it retains now.
    fn trace(&self, tracer: &mut Tracer<'_>);
}

/// Asks about a field of type `F`, which only carries the type. The inherent items answer if `F`
/// is `Strong`; otherwise the compiler falls back on [`Opaque`].
pub struct Probe<F: ?Sized, const PART: usize>(PhantomData<F>);

impl<F: ?Sized + Strong<PART>, const PART: usize> Probe<F, PART> {
    /// The class that the field retains.
    pub const EDGE: Edge = F::EDGE;

    /// Shows the objects that the field retains now.
    pub fn trace(field: &F, name: &'static str, tracer: &mut Tracer<'_>) {
        tracer.field = name;
        field.trace(tracer);
    }
}

/// The answers for a field that is not known to retain anything.
pub trait Opaque<F: ?Sized> {
    /// No class.
    const EDGE: Edge = Edge::NONE;
    /// Shows nothing.
    fn trace(_: &F, _: &'static str, _: &mut Tracer<'_>) {}
}

impl<F: ?Sized, const PART: usize> Opaque<F> for Probe<F, PART> {}

/// Implements [`Strong`] for a type that has only part 0.
macro_rules! strong {
    ([$($generics:tt)*] $ty:ty, $edge:expr, |$this:pat_param, $tracer:pat_param| $trace:expr) => {
        $crate::handle::strong!(@ 0, [$($generics)*] $ty, $edge, |$this, $tracer| $trace);
        $crate::handle::strong!(@ usize::MAX, [$($generics)*] $ty, $edge, |$this, $tracer| $trace);
    };
    (@ $part:expr, [$($generics:tt)*] $ty:ty, $edge:expr, |$this:pat_param, $tracer:pat_param| $trace:expr) => {
        impl<$($generics)*> $crate::handle::Strong<{ $part }> for $ty {
            const EDGE: $crate::object::Edge = $edge;

            fn trace(&self, $tracer: &mut $crate::object::Tracer<'_>) {
                let $this = self;
                $trace
            }
        }
    };
}
pub(crate) use strong;

strong!([T: RefObject] Retained<T>, Edge::to(T::SHAPE), |this, tracer| tracer.show(Object::of(&**this)));
strong!([T: RefObject] Slot<T>, Edge::to(T::SHAPE), |this, tracer| Strong::<0>::trace(&this.get(), tracer));
// Any class may be behind it.
strong!([I: ?Sized] RetainedDyn<I>, Edge::to(Object::SHAPE), |this, tracer| tracer.show(RetainedDyn::object(this)));

macro_rules! containers {
    ($([$($generics:tt)*] $ty:ty, |$this:ident| $contents:expr;)*) => {$(
        impl<const PART: usize, X: Strong<PART>, $($generics)*> Strong<PART> for $ty {
            const EDGE: Edge = X::EDGE;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                let $this = self;
                $contents.into_iter().for_each(|item| X::trace(item, tracer));
            }
        }
    )*};
}

containers! {
    [] Option<X>, |this| this;
    [] OnceCell<X>, |this| this.get();
    // A field that is being changed is skipped.
    [] RefCell<X>, |this| this.try_borrow().ok().as_deref();
    [const N: usize] [X; N], |this| this;
    [] [X], |this| this;
    [] Vec<X>, |this| this;
    [] VecDeque<X>, |this| this;
    [] LinkedList<X>, |this| this;
    [] BinaryHeap<X>, |this| this;
    [] BTreeSet<X>, |this| this;
    [S] HashSet<X, S>, |this| this;
}

impl<const PART: usize, X: ?Sized + Strong<PART>> Strong<PART> for Box<X> {
    const EDGE: Edge = X::EDGE;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        X::trace(self, tracer);
    }
}

impl<const PART: usize, X: Strong<PART>> Strong<PART> for Cell<X> {
    const EDGE: Edge = X::EDGE;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: only this crate's `trace` and `Tracer` run meanwhile, and neither sets a field.
        X::trace(unsafe { &*self.as_ptr() }, tracer);
    }
}

macro_rules! maps {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        strong!([K, V: Strong<WHOLE>, $($generics)*] $ty, V::EDGE, |this, tracer| {
            this.values().for_each(|value| value.trace(tracer));
        });
        strong!(@ 1, [K: Strong<WHOLE>, V, $($generics)*] $ty, K::EDGE, |this, tracer| {
            this.keys().for_each(|key| key.trace(tracer));
        });
    )*};
}

maps! {
    [] BTreeMap<K, V>;
    [S] HashMap<K, V, S>;
}

macro_rules! tuples {
    ($(($($index:tt $member:ident),*))*) => {$(
        tuples!(@parts [$($member),*] $($index $member)*);

        impl<$($member: Strong<WHOLE>),*> Strong<WHOLE> for ($($member,)*) {
            const EDGE: Edge = Edge::to(
                ShapeRef::new("", &const { Shape::new("", 0, None, &[$($member::EDGE),*]) })
                    $(.and($member::EDGE.target))*
            );

            fn trace(&self, tracer: &mut Tracer<'_>) {
                $(self.$index.trace(tracer);)*
            }
        }
    )*};
    (@parts $all:tt $($index:tt $member:ident)*) => { $(tuples!(@part $all $index $member);)* };
    (@part [$($all:ident),*] $index:tt $member:ident) => {
        impl<$($all),*> Strong<$index> for ($($all,)*)
        where
            $member: Strong<WHOLE>,
        {
            const EDGE: Edge = $member::EDGE;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                self.$index.trace(tracer);
            }
        }
    };
}

tuples! {
    (0 A)
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
}

/// The types that may stand beside a handle in a nested tuple.
macro_rules! inert {
    ($($([$($generics:tt)*])? $name:path),*) => {$(
        strong!(@ WHOLE, [$($($generics)*)?] $name, Edge::NONE, |_, _| ());
    )*};
}

inert!(
    bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, str,
    String
);
inert!(std::time::Duration, [T] Weak<T>, [T] WeakSlot<T>, [I: ?Sized] WeakDyn<I>);
strong!(@ WHOLE, [T: ?Sized] &T, Edge::NONE, |_, _| ());
