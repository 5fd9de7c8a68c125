//! What the collections retain, for the cycle check and the leak report.

use super::sequence::Sequence;
use super::{RefDeque, RefList, RefMap, RefVec};
use crate::object::retains::{Handle, Tracer, container};
use crate::{RefCounted, RefObject, Retained};

macro_rules! lists {
    ($([$($generics:tt)*] $ty:ty, |$this:ident| $sequence:expr;)*) => {$(
        impl<T: RefObject, $($generics)*> Handle for $ty {
            type Class = T;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                let $this = self;
                $sequence.for_each_held(|object| object.trace(tracer));
            }
        }
    )*};
}

lists! {
    [K] Sequence<Retained<T>, K>, |this| this;
    [] RefVec<T>, |this| this.0;
    [] RefDeque<T>, |this| this.0;
    [] RefList<T>, |this| this.0;
}

// A key may be a handle too, and the map has two copies of each.
container!([K, T: RefCounted] RefMap<K, T>, |this, visit|
    0: K => {
        this.entries.for_each_held(|(key, _)| visit(key));
        this.index.try_borrow().iter().flat_map(|index| index.keys()).for_each(visit);
    },
    1: Retained<T> => this.entries.for_each_held(|(_, object)| visit(object))
);
