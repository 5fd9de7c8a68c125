//! What the collections retain, for the cycle check and the leak report.

use super::sequence::Sequence;
use super::{RefDeque, RefList, RefMap, RefVec};
use crate::handle::{Strong, strong};
use crate::object::Edge;
use crate::{ObjectExt, RefObject, Retained};

strong!([T: RefObject, K] Sequence<Retained<T>, K>, Edge::to(T::SHAPE), |this, tracer| {
    this.for_each_held(|object| tracer.show(object.as_object()));
});
strong!([T: RefObject] RefVec<T>, Edge::to(T::SHAPE), |this, tracer| Strong::<0>::trace(&this.0, tracer));
strong!([T: RefObject] RefDeque<T>, Edge::to(T::SHAPE), |this, tracer| Strong::<0>::trace(&this.0, tracer));
strong!([T: RefObject] RefList<T>, Edge::to(T::SHAPE), |this, tracer| Strong::<0>::trace(&this.0, tracer));
strong!([K, T: RefObject] RefMap<K, T>, Edge::to(T::SHAPE), |this, tracer| {
    this.entries.for_each_held(|(_, object)| tracer.show(object.as_object()));
});
