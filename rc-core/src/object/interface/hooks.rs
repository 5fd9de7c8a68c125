//! Hooks: the one trait that each class of a chain may implement for itself, without listing it. The
//! scene says which trait that is.

use super::{Interface, TraitList};
use crate::object::{Object, RefObject};
use std::marker::PhantomData;

/// The hooks of the class `T` and its bases.
pub struct Hooks<T> {
    pub(super) list: HookList,
    /// Invariant, because the list is for exactly `T`.
    class: PhantomData<*mut T>,
}

/// One entry for each class of a chain that has hooks, nearest first.
#[derive(Clone, Copy)]
pub(super) struct HookList {
    pub(super) entries: TraitList,
    count: u8,
}

impl HookList {
    pub(super) const EMPTY: Self = Self { entries: TraitList::END, count: 0 };
}

impl<T: RefObject> Hooks<T> {
    pub(in crate::object) const NONE: Self = Self { list: HookList::EMPTY, class: PhantomData };

    /// Those of a class that has none of its own.
    pub(crate) const INHERITED: Self =
        Self { list: <T::Base as RefObject>::HOOKS.list, class: PhantomData };

    /// Those of a class that has its own. `null` is a null `*const T` that has been unsized to `I`.
    pub(crate) const fn own<I: ?Sized + Interface>(null: *const I) -> Self {
        let entries = T::ENTRIES.interface(null, &const { Self::INHERITED.list.entries });
        Self {
            list: HookList { entries, count: Self::INHERITED.list.count + 1 },
            class: PhantomData,
        }
    }
}

impl Object {
    /// How many classes in this object's chain have [`Hooks`].
    #[inline(always)]
    pub(crate) fn hook_count(&self) -> u8 {
        self.class().traits.hooks.count
    }

    /// The hooks of the `n`th of those classes, counting from the most basic.
    #[inline]
    pub(crate) fn nth_hooks<I: ?Sized + 'static>(&self, n: u8) -> Option<&I> {
        let hooks = &self.class().traits.hooks;
        let mut entry = &hooks.entries;
        for _ in 0..hooks.count.checked_sub(n)?.checked_sub(1)? {
            entry = entry.next?;
        }
        // SAFETY: found in this object's class.
        Some(unsafe { entry.view.of()?.lend(self) })
    }
}
