//! What a `#[methods]` block says about each of its virtual methods.

use std::any::TypeId;
use std::ptr;

/// One class's version of one method.
#[derive(Clone, Copy)]
pub(super) struct Version {
    /// Null if the method is abstract, or the slot is not in use.
    pub(super) function: *const (),
    /// How far the header is into the class that the function takes as `&self`.
    pub(super) header_offset: usize,
}

// SAFETY: a `Version` is immutable, and its one raw pointer is to a function or a constant.
unsafe impl Sync for Version {}

impl Version {
    pub(super) const NONE: Self = Self { function: ptr::null(), header_offset: 0 };
}

/// Where a method's slot is. A block does not know how many slots its class's other blocks take.
#[derive(Clone, Copy)]
pub(super) enum SlotIndex {
    /// This far after the block's first.
    Declared(usize),
    /// This far into the vtable.
    Inherited(usize),
}

impl SlotIndex {
    pub(super) const fn in_vtable(self, first_of_block: usize) -> usize {
        match self {
            Self::Declared(index) => first_of_block + index,
            Self::Inherited(slot) => slot,
        }
    }
}

/// A method that a block declares or overrides.
#[derive(Clone, Copy)]
pub struct MethodEntry {
    pub(super) hash: u64,
    pub(super) name: &'static str,
    pub(super) slot: SlotIndex,
    pub(super) version: Version,
    /// What a call on a value that is not yet an object reaches. Usually there is none.
    pub(super) unplaced: Version,
    /// Whether the declaration has `#[track_caller]`, which changes what the version points at.
    pub(super) is_tracked: bool,
}

impl MethodEntry {
    /// Makes this version serve a value that is not yet an object, of any subclass.
    #[must_use]
    pub const fn callable_unplaced(self) -> Self {
        Self { unplaced: self.version, ..self }
    }

    /// For an override that may promise more than its base's version, which then cannot stand in.
    #[must_use]
    pub const fn with_own_signature(self) -> Self {
        if self.unplaced.function.is_null() { self } else { self.callable_unplaced() }
    }
}

/// A dispatcher that could be a timer's handler.
pub struct HandlerEntry {
    /// The type of its `fn` item.
    pub(super) function: TypeId,
    pub(super) slot: SlotIndex,
}
