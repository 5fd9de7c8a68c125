//! How a class records its traits, and how an object is found again as one of them.

#[cfg(feature = "scene")]
pub(super) mod hooks;

use super::class::Nothing;
use super::{Object, ObjectPtr, RefObject};
use std::any::TypeId;
use std::marker::PhantomData;
use std::mem;
use std::ptr::NonNull;

/// `dyn Trait`, for a trait that is marked [`#[interface]`](macro@crate::interface).
///
/// Use it as a bound in code that is generic over the interface:
///
/// ```
/// use rc_core::{Interface, prelude::*};
///
/// fn count<I: ?Sized + Interface>(objects: &RefVec<Object>) -> usize {
///     objects.iter().filter(|object| object.as_dyn::<I>().is_some()).count()
/// }
/// # #[interface]
/// # trait Touchable {}
/// # assert_eq!(count::<dyn Touchable>(&RefVec::new()), 0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interface",
    label = "not marked `#[interface]`",
    note = "put `#[interface]` on the trait; if subclasses override its methods, make them `#[rc(virtual)]` methods in a `#[methods]` block instead"
)]
pub trait Interface: 'static {
    /// The trait's name, without its path or its parameters.
    const NAME: &'static str;

    /// Stands for the trait in its own hidden supertrait, where `dyn Trait` would be circular.
    #[doc(hidden)]
    type Mark;
    /// Where to look first in a [`TraitTable`].
    #[doc(hidden)]
    const BUCKET: usize = bucket_of(Self::NAME);
}

/// A power of two.
const TABLE_SIZE: usize = 8;

const fn bucket_of(name: &str) -> usize {
    let (mut hash, mut rest) = (0_usize, name.as_bytes());
    while let [byte, others @ ..] = rest {
        hash = (hash * 31 + *byte as usize) % 251;
        rest = others;
    }
    hash % TABLE_SIZE
}

/// One class as one trait object.
///
/// The trait's vtable is stored, not a function that makes the wide pointer, so that `as_dyn`
/// costs no call.
#[derive(Clone, Copy)]
struct View {
    id: TypeId,
    vtable: *const (),
    /// How far the header is into the class that implements the trait.
    header_offset: usize,
}

// SAFETY: a `View` is immutable, and its one raw pointer is to a constant vtable.
unsafe impl Sync for View {}

impl View {
    const NONE: Self =
        Self { id: TypeId::of::<Nothing>(), vtable: std::ptr::null(), header_offset: 0 };

    #[inline(always)]
    fn of<I: ?Sized + 'static>(&'static self) -> Option<Implementation<I>> {
        if self.id == const { TypeId::of::<I>() } {
            Some(Implementation { view: self, of: PhantomData })
        } else {
            None
        }
    }
}

/// A list of the traits of a class and its bases, nearest first.
#[derive(Clone, Copy)]
pub struct TraitList {
    view: View,
    /// `None` keeps the trait out of the [`TraitTable`].
    bucket: Option<usize>,
    /// `None` only in the entry that ends the list.
    next: Option<&'static TraitList>,
}

impl TraitList {
    pub(super) const END: Self = Self { view: View::NONE, bucket: None, next: None };

    #[inline(always)]
    fn find<I: ?Sized + 'static>(&'static self) -> Option<(Implementation<I>, &'static Self)> {
        let mut entry = self;
        loop {
            let next = entry.next?;
            if let Some(found) = entry.view.of() {
                return Some((found, next));
            }
            entry = next;
        }
    }
}

/// Makes the entries for the class `T`. They are trusted only once `T`'s `unsafe impl RefObject`
/// vouches for them.
///
/// In each method, `null` is a null `*const T` that has been unsized to `I`.
pub struct Entries<T>(pub(super) PhantomData<*mut T>);

impl<T: RefObject> Entries<T> {
    /// Puts an interface in front of `next`.
    #[must_use]
    pub const fn interface<I: ?Sized + Interface>(
        self,
        null: *const I,
        next: &'static TraitList,
    ) -> TraitList {
        TraitList { bucket: Some(I::BUCKET), ..self.internal(null, next) }
    }

    /// Puts a trait that only this crate asks for in front of `next`.
    #[must_use]
    pub const fn internal<I: ?Sized + 'static>(
        self,
        null: *const I,
        next: &'static TraitList,
    ) -> TraitList {
        assert!(size_of::<*const I>() == size_of::<[*const (); 2]>());
        // SAFETY: the sizes are equal, and any initialised word is a valid raw pointer.
        let [address, vtable] = unsafe { mem::transmute_copy::<*const I, [*const (); 2]>(&null) };
        // The language does not promise this order, so every use of it fails to compile without it.
        assert!(address.is_null() && !vtable.is_null());
        let view = View { id: TypeId::of::<I>(), vtable, header_offset: T::HEADER_OFFSET };
        TraitList { view, bucket: None, next: Some(next) }
    }
}

/// All that a class implements.
pub(super) struct TraitTable {
    /// A hash table with linear probing. An interface that finds it full is only in `listed`.
    buckets: [View; TABLE_SIZE],
    listed: TraitList,
    #[cfg(feature = "scene")]
    hooks: hooks::HookList,
}

impl TraitTable {
    pub(super) const EMPTY: Self = Self {
        buckets: [View::NONE; TABLE_SIZE],
        listed: TraitList::END,
        #[cfg(feature = "scene")]
        hooks: hooks::HookList::EMPTY,
    };

    pub(super) const fn of<T: RefObject>() -> Self {
        let mut table = Self { listed: T::TRAITS, ..Self::EMPTY };
        // The nearest hooks go in first, so they always get a bucket, ahead of any that a base lists.
        #[cfg(feature = "scene")]
        {
            table.hooks = T::HOOKS.list;
            table.insert(&T::HOOKS.list.entries);
        }
        let mut entry = &T::TRAITS;
        while let Some(next) = entry.next {
            table.insert(entry);
            entry = next;
        }
        table
    }

    const fn insert(&mut self, entry: &TraitList) {
        let Some(bucket) = entry.bucket else { return };
        let mut step = 0;
        while step < TABLE_SIZE {
            let view = &mut self.buckets[(bucket + step) % TABLE_SIZE];
            if view.vtable.is_null() {
                *view = entry.view;
                return;
            }
            step += 1;
        }
    }

    #[inline(always)]
    fn find<I: ?Sized + Interface>(&'static self) -> Option<Implementation<I>> {
        // The first test stands outside the loop, so that finding the trait at once takes no jump.
        if let Some(found) = self.buckets[I::BUCKET % TABLE_SIZE].of() {
            return Some(found);
        }
        std::hint::cold_path();
        for step in 1..TABLE_SIZE {
            let view = &self.buckets[(I::BUCKET + step) % TABLE_SIZE];
            if view.vtable.is_null() {
                return None;
            } else if let Some(found) = view.of() {
                return Some(found);
            }
        }
        Some(self.listed.find()?.0)
    }
}

/// A class's view of itself that is known to be for the trait `I`.
pub(crate) struct Implementation<I: ?Sized> {
    view: &'static View,
    /// Invariant, because the vtable is for exactly `I`.
    of: PhantomData<*mut I>,
}

impl<I: ?Sized> Clone for Implementation<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for Implementation<I> {}

impl<I: ?Sized> Implementation<I> {
    /// A placeholder that belongs to no class. It must never be applied to an object.
    pub(crate) const NONE: Self = Self { view: &View::NONE, of: PhantomData };

    /// The implementation in the class of `object`, or else in its nearest base.
    #[inline(always)]
    pub(crate) fn nearest(object: &Object) -> Option<Self>
    where
        I: Interface,
    {
        object.class().traits.find()
    }

    /// # Safety
    ///
    /// `object` is alive, and this implementation was found in its class.
    #[inline(always)]
    pub(crate) unsafe fn apply(self, object: ObjectPtr) -> NonNull<I> {
        // SAFETY: the implementing class starts that far before the header (O3). `Entries` took the
        // vtable from a pointer to `I`, and checked the size and order of the two words.
        unsafe {
            let value = object.as_ptr().byte_sub(self.view.header_offset) as *const ();
            mem::transmute_copy::<[*const (); 2], NonNull<I>>(&[value, self.view.vtable])
        }
    }

    /// # Safety
    ///
    /// This implementation was found in the class of `object`.
    #[inline(always)]
    unsafe fn lend(self, object: &Object) -> &I {
        // SAFETY: only a managed header has implementations (O1), and the object stays alive and
        // shared while its header is borrowed (O2).
        unsafe { &*self.apply(ObjectPtr::from_header(object)).as_ptr() }
    }
}

impl Object {
    /// This object as an `I`.
    #[inline(always)]
    pub(crate) fn interface<I: ?Sized + Interface>(&self) -> Option<&I> {
        // SAFETY: found in this object's class.
        Some(unsafe { Implementation::nearest(self)?.lend(self) })
    }

    /// This object as an `I`, once for each class in its chain that lists `I`, nearest first.
    #[cfg(feature = "ccb")]
    #[inline(always)]
    pub(crate) fn implementations<I: ?Sized + 'static>(&self) -> impl Iterator<Item = &I> {
        let mut rest = &self.class().traits.listed;
        std::iter::from_fn(move || {
            let found;
            (found, rest) = rest.find()?;
            // SAFETY: found in this object's class.
            Some(unsafe { found.lend(self) })
        })
    }
}
