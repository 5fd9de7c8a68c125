//! The part of a class's vtable that holds its virtual methods.

use super::entry::{SlotIndex, Version};
use super::list::{Block, Handlers};
use crate::object::{Object, RefObject};
use std::any::TypeId;

/// This many slots are inside the class, which saves their calls a load.
pub(super) const NEAR: usize = 32;
/// The rest are in a table of one of these two sizes. A generic constant cannot size one exactly.
const FEW_MORE: usize = 96;
const MANY_MORE: usize = 480;

/// The versions that a class's objects use.
pub(in crate::object) struct MethodTable {
    pub(super) near: [Version; NEAR],
    pub(super) far: &'static [Version],
    /// A bit for each near slot that holds an override.
    overridden: u32,
    handlers: Option<&'static Handlers>,
}

impl MethodTable {
    pub(in crate::object) const EMPTY: Self =
        Self { near: [Version::NONE; NEAR], far: &[], overridden: 0, handlers: None };

    pub(in crate::object) const fn of<T: RefObject>() -> Self {
        let last = T::METHODS.last;
        let far: &[Version] = if last.slot_count <= NEAR {
            &[]
        } else if last.slot_count <= NEAR + FEW_MORE {
            &const { versions::<FEW_MORE>(T::METHODS.last, NEAR) }
        } else {
            &const { versions::<MANY_MORE>(T::METHODS.last, NEAR) }
        };
        assert!(
            last.slot_count <= NEAR + MANY_MORE,
            "this class and its bases declare more than 512 virtual methods: take `#[rc(virtual)]` off those that nothing overrides"
        );
        Self { near: versions(last, 0), far, overridden: overridden(last), handlers: last.handlers }
    }
}

/// The versions for `N` slots, from `first` on.
const fn versions<const N: usize>(block: &Block, first: usize) -> [Version; N] {
    let mut versions = match block.above {
        Some(above) if first < above.slot_count => versions(above, first),
        _ => [Version::NONE; N],
    };
    let mut rest = block.entries;
    while let [entry, others @ ..] = rest {
        let slot = entry.slot.in_vtable(block.first_slot);
        if first <= slot && slot < first + N {
            versions[slot - first] = entry.version;
        }
        rest = others;
    }
    versions
}

const fn overridden(block: &Block) -> u32 {
    let Some(above) = block.above else { return 0 };
    let (mut bits, mut rest) = (overridden(above), block.entries);
    while let [entry, others @ ..] = rest {
        if let SlotIndex::Inherited(slot @ ..NEAR) = entry.slot {
            bits |= 1 << slot;
        }
        rest = others;
    }
    bits
}

/// The bit for one of `T`'s first 32 virtual methods, to pass to [`Object::overrides_any`].
#[cfg(feature = "scene")]
pub(crate) const fn method_bit<T: RefObject>(name: &str) -> u32 {
    let mut block = T::METHODS.last;
    loop {
        let mut rest = block.entries;
        while let [entry, others @ ..] = rest {
            if crate::const_text::same(entry.name, name) {
                return 1 << entry.slot.in_vtable(block.first_slot);
            }
            rest = others;
        }
        block = block.above.expect("the class has no virtual method of this name");
    }
}

#[cfg_attr(not(feature = "scene"), allow(dead_code))]
impl Object {
    /// Whether this object's class, or a base, overrides one of `methods`.
    #[inline]
    pub(crate) fn overrides_any(&self, methods: u32) -> bool {
        self.class().methods.overridden & methods != 0
    }

    /// The slot of the virtual method whose `fn` item has the type `function`, in any class of this
    /// object's chain. Only methods that could be a timer's handler are found.
    pub(crate) fn virtual_method_index(&self, function: TypeId) -> Option<usize> {
        let mut blocks = std::iter::successors(self.class().methods.handlers, |block| block.above);
        blocks.find_map(|block| {
            let entry = block.entries.iter().find(|entry| entry.function == function)?;
            Some(entry.slot.in_vtable(block.first_slot))
        })
    }
}
