//! A list whose first few entries need no buffer.

use super::{List, Position};
use crate::Retained;
use crate::handle::shared::Shared;
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

/// How many entries fit inside a [`ListWith`].
pub(super) const INSIDE: usize = 3;

/// A list, and what its owner keeps beside it.
#[repr(C)]
pub(crate) struct ListWith<E, More> {
    pub(crate) list: List<E>,
    inside: UnsafeCell<MaybeUninit<[Option<E>; INSIDE]>>,
    pub(crate) more: More,
}

impl<E: 'static, More: 'static> ListWith<E, More> {
    /// The result never moves, so its list can point into it (L1).
    #[inline(always)]
    pub(crate) fn place(more: More) -> Retained<Shared<Self>> {
        let inside = UnsafeCell::new(MaybeUninit::uninit());
        let placed = Shared::place(Self { list: List::new(), inside, more });
        placed.list.origin.set(placed.inside.get().cast());
        placed.list.high.set(INSIDE as Position);
        placed
    }
}
