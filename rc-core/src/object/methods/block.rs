//! The trait that a `#[methods]` block implements, and all that the block builds through it.

use super::dispatch::Dispatch;
use super::entry::{HandlerEntry, MethodEntry, SlotIndex, Version};
use super::list::VirtualMethods;
use super::lookup::{Lookup, Overridable, SameSignature};
use super::tracked::{self, ThunkOf, TrackedVersion};
use crate::const_text::ConstText;
use crate::object::RefObject;
use std::any::TypeId;
use std::marker::PhantomData;

/// A class with a `#[methods]` block that declares or overrides a method. A ninth such block fails
/// as a second impl of this trait, and its name is all that the compiler then shows.
///
/// # Safety
///
/// Only that attribute implements this trait, and it overrides neither `KIT` nor a function. `KIT`
/// made each entry, whose version takes `&Self` and has passed the kit's check of its signature (O7).
pub unsafe trait OneOfEightMethodsBlocks<const NUMBER: usize>: RefObject {
    /// The methods that the block declares or overrides.
    const OWN_METHODS: &'static [MethodEntry];
    /// Those of them that could be a timer's handler.
    const HANDLERS: &'static [HandlerEntry] = &[];
    /// All that the block builds comes from here. A crate can give any path another meaning, but
    /// the trait of an `unsafe impl` is the real one.
    const KIT: Kit<Self> = Kit(PhantomData);

    /// The version of one of the block's methods to call on `this`, and its first argument.
    ///
    /// # Safety
    ///
    /// `F` is the method as a `fn` pointer that takes a `*const ()` in place of `&self`. The method
    /// is not [tracked](Self::is_tracked).
    #[inline(always)]
    #[track_caller]
    unsafe fn find<const HASH: u64, F: Copy>(this: &Self) -> (F, *const ()) {
        // SAFETY: every version in the slot can be called as the method is (O7).
        unsafe { Dispatch::<Self, HASH>::find(this) }
    }

    /// Whether the method's declaration has `#[track_caller]`.
    #[inline]
    #[must_use]
    fn is_tracked<const HASH: u64>() -> bool {
        Dispatch::<Self, HASH>::IS_TRACKED
    }

    /// Calls a method that is [tracked](Self::is_tracked).
    ///
    /// # Safety
    ///
    /// `A` is its arguments as nested pairs, `(second, (first, ()))`, and `R` is its result.
    #[inline]
    #[track_caller]
    unsafe fn call_tracked<const HASH: u64, A, R>(this: &Self, arguments: A) -> R {
        // SAFETY: the caller's promise. The slot of a tracked method holds only thunks.
        unsafe {
            let (thunk, this) = Dispatch::<Self, HASH>::find(this);
            tracked::call(thunk, this, arguments)
        }
    }
}

/// Builds and checks the methods of the class `T`.
pub struct Kit<T>(PhantomData<*mut T>);

/// The entries.
impl<T: RefObject> Kit<T> {
    /// The function of an abstract method.
    #[must_use]
    pub const fn no_body(&self) -> *const () {
        std::ptr::null()
    }

    /// The function of a version that has `#[track_caller]`.
    #[must_use]
    pub const fn thunk<const HASH: u64>(&self) -> *const ()
    where
        T: TrackedVersion<HASH>,
    {
        ThunkOf::<T, HASH>::POINTER
    }

    /// The block's declaration with this `index`. If it `is_tracked`, `function` is a thunk.
    #[must_use]
    pub const fn declares(
        &self,
        hash: u64,
        name: &'static str,
        index: usize,
        is_tracked: bool,
        function: *const (),
    ) -> MethodEntry {
        let version = Version { function, header_offset: T::HEADER_OFFSET };
        MethodEntry {
            hash,
            name,
            slot: SlotIndex::Declared(index),
            version,
            unplaced: Version::NONE,
            is_tracked,
        }
    }

    /// An override without `#[track_caller]`.
    #[must_use]
    #[track_caller]
    pub const fn overrides(&self, hash: u64, function: *const ()) -> MethodEntry {
        let entry = self.overrides_tracked(hash, function, function);
        if entry.is_tracked {
            let mut text = ConstText::new();
            text.push(&[
                "`",
                entry.name,
                "` is declared with `#[track_caller]`, which an override",
            ]);
            text.push(&[
                " cannot inherit: put `#[track_caller]` on it in `",
                T::CLASS_NAME,
                "` too",
            ]);
            text.raise();
        }
        entry
    }

    /// An override with `#[track_caller]`. As with `dyn`, that counts only if the declaration has it.
    #[must_use]
    pub const fn overrides_tracked(
        &self,
        hash: u64,
        function: *const (),
        thunk: *const (),
    ) -> MethodEntry {
        let inherited = VirtualMethods::<T>::INHERITED.last;
        let (block, entry) = inherited.find(hash).expect("an override of nothing");
        let function = if entry.is_tracked { thunk } else { function };
        MethodEntry {
            slot: SlotIndex::Inherited(entry.slot.in_vtable(block.first_slot)),
            version: Version { function, header_offset: T::HEADER_OFFSET },
            ..*entry
        }
    }

    /// Identifies the dispatcher, a `fn` item, of one of `entries`.
    #[must_use]
    pub const fn handler<D: 'static>(
        &self,
        mut entries: &[MethodEntry],
        hash: u64,
        _dispatcher: &D,
    ) -> HandlerEntry {
        while entries[0].hash != hash {
            entries = entries.split_at(1).1;
        }
        HandlerEntry { function: TypeId::of::<D>(), slot: entries[0].slot }
    }
}

/// The checks of an override, which are compiled and never run.
impl<T: RefObject> Kit<T> {
    /// Starts the search for the method.
    #[must_use]
    pub fn bases<const HASH: u64, F>(&self) -> Lookup<T::Base, HASH, T, F> {
        Lookup::START
    }

    /// Requires the override, whose type is `F`, to have exactly the base's signature.
    pub fn same<F, A: Overridable + SameSignature<F>>(&self, _found: A, _version: F) {}

    /// Lets the override ask less of lifetimes than the base, or promise more, as a trait's impl may.
    /// Its own dispatcher relies on that, so its class must implement `VirtualMethod` for those below.
    pub fn an_override_needs_the_bases_signature<A: Overridable>(&self, _: A, _: A::Signature) {}
}
