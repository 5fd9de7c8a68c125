//! The blocks of a class and its bases, as a list that only constants read.

use super::entry::{HandlerEntry, MethodEntry, Version};
use crate::const_text::ConstText;
use crate::object::RefObject;
use std::marker::PhantomData;

/// One block, linked to the earlier blocks of its class, and then to those of its bases.
#[derive(Clone, Copy)]
pub struct Block {
    pub(super) entries: &'static [MethodEntry],
    pub(super) above: Option<&'static Block>,
    /// The depth of its class.
    pub(super) depth: usize,
    /// It declares the slots from `first_slot` up to `slot_count`.
    pub(super) first_slot: usize,
    pub(super) slot_count: usize,
    pub(super) handlers: Option<&'static Handlers>,
}

/// The handlers of one block, linked to those above. The program reads them, so they are apart
/// from the entries, which would keep overridden versions linked.
pub(super) struct Handlers {
    pub(super) entries: &'static [HandlerEntry],
    pub(super) first_slot: usize,
    pub(super) above: Option<&'static Handlers>,
}

impl Block {
    /// The nearest entry for a method's name, and its block.
    pub(super) const fn find(&self, hash: u64) -> Option<(&Self, &'static MethodEntry)> {
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if entry.hash == hash {
                return Some((self, entry));
            }
            rest = others;
        }
        match self.above {
            Some(above) => above.find(hash),
            None => None,
        }
    }

    /// The nearest version in `slot`.
    const fn version(&self, slot: usize) -> Version {
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if entry.slot.in_vtable(self.first_slot) == slot {
                return entry.version;
            }
            rest = others;
        }
        match self.above {
            Some(above) if slot < above.slot_count => above.version(slot),
            _ => Version::NONE,
        }
    }

    /// The name of a method that is abstract here or above, and that `whole` does not override.
    const fn still_abstract(&self, whole: &Self) -> Option<&'static str> {
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if entry.version.function.is_null()
                && whole.version(entry.slot.in_vtable(self.first_slot)).function.is_null()
            {
                return Some(entry.name);
            }
            rest = others;
        }
        match self.above {
            Some(above) => above.still_abstract(whole),
            None => None,
        }
    }
}

/// The virtual methods of the class `T` and its bases.
pub struct VirtualMethods<T> {
    pub(super) last: &'static Block,
    /// Invariant, because the versions are for exactly `T`.
    class: PhantomData<*mut T>,
}

impl<T: RefObject> VirtualMethods<T> {
    pub(in crate::object) const NONE: Self = Self::ending_with(&Block {
        entries: &[],
        above: None,
        depth: 0,
        first_slot: 0,
        slot_count: 0,
        handlers: None,
    });

    /// Those of a class that has no block of its own.
    pub(crate) const INHERITED: Self = Self::ending_with(<T::Base as RefObject>::METHODS.last);

    /// Fails the build if `T` leaves a method abstract.
    pub(crate) const CONCRETE: () = {
        let last = T::METHODS.last;
        if let Some(method) = last.still_abstract(last) {
            let mut text = ConstText::new();
            text.push(&["cannot make a `", T::CLASS_NAME, "`, because its method `", method]);
            text.push(&[
                "` is abstract: make a subclass, or give it a body with `#[rc(override)]`",
            ]);
            text.raise();
        }
    };

    pub(super) const fn ending_with(last: &'static Block) -> Self {
        Self { last, class: PhantomData }
    }
}
