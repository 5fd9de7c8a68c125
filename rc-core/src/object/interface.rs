use super::class::Nothing;
use super::{Object, ObjectPtr, RefObject};
use std::any::TypeId;
use std::marker::PhantomData;
use std::mem;
use std::ptr::NonNull;

/// One trait that a class lists in `implements(…)`. A class's entries link to its base's.
///
/// The trait's vtable is stored, not a function that makes the wide pointer, so that `as_dyn`
/// costs no call.
#[derive(Clone, Copy)]
pub struct Interface {
    id: TypeId,
    vtable: *const (),
    /// How far the header is into the class that implements the trait.
    header_offset: usize,
    next: Option<&'static Interface>,
}

// SAFETY: an `Interface` is immutable, and its one raw pointer is to a constant vtable.
unsafe impl Sync for Interface {}

impl Interface {
    pub(super) const END: Self = Self {
        id: TypeId::of::<Nothing>(),
        vtable: std::ptr::null(),
        header_offset: 0,
        next: None,
    };

    /// Describes `T` as an `I`. `null` is a null `*const T` that has been unsized to `I`.
    ///
    /// The result is trusted only once an `unsafe impl RefObject` vouches for it.
    pub const fn new<T: RefObject, I: ?Sized + 'static>(
        null: *const I,
        next: &'static Self,
    ) -> Self {
        assert!(size_of::<*const I>() == size_of::<[*const (); 2]>());
        // SAFETY: the sizes are equal, and any initialised word is a valid raw pointer.
        let [address, vtable] = unsafe { mem::transmute_copy::<*const I, [*const (); 2]>(&null) };
        // The language does not promise this order, so every use of it fails to compile without it.
        assert!(address.is_null() && !vtable.is_null());
        Self { id: TypeId::of::<I>(), vtable, header_offset: T::HEADER_OFFSET, next: Some(next) }
    }

    #[inline(always)]
    fn find<I: ?Sized + 'static>(&'static self) -> Option<Implementation<I>> {
        let mut entry = self;
        // The first test stands outside the loop, so that a hit takes no jump.
        if entry.id != const { TypeId::of::<I>() } {
            std::hint::cold_path();
            loop {
                entry = entry.next?;
                if entry.id == const { TypeId::of::<I>() } {
                    break;
                }
            }
        }
        Some(Implementation { entry, of: PhantomData })
    }
}

/// An [`Interface`] that is known to be for the trait `I`.
pub(crate) struct Implementation<I: ?Sized> {
    entry: &'static Interface,
    /// Invariant, because the vtable is for exactly `I`.
    of: PhantomData<*mut I>,
}

impl<I: ?Sized> Clone for Implementation<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for Implementation<I> {}

impl<I: ?Sized + 'static> Implementation<I> {
    /// The implementation in the class of `object`, or else in its nearest base.
    #[inline(always)]
    pub(crate) fn nearest(object: &Object) -> Option<Self> {
        object.class().interfaces.find()
    }

    /// # Safety
    ///
    /// `object` is alive, and this implementation was found in its class.
    #[inline(always)]
    pub(crate) unsafe fn apply(self, object: ObjectPtr) -> NonNull<I> {
        // SAFETY: the implementing class starts that far before the header (O3). `Interface::new`
        // took the vtable from a pointer to `I`, and checked the size and order of the two words.
        unsafe {
            let value = object.as_ptr().byte_sub(self.entry.header_offset) as *const ();
            mem::transmute_copy::<[*const (); 2], NonNull<I>>(&[value, self.entry.vtable])
        }
    }
}

impl Object {
    /// This object as an `I`, once for each class in its chain that lists `I`, nearest first.
    #[inline(always)]
    pub(crate) fn implementations<I: ?Sized + 'static>(&self) -> Implementations<'_, I> {
        Implementations { object: self, rest: Some(&self.class().interfaces), of: PhantomData }
    }
}

/// See [`Object::implementations`].
pub(crate) struct Implementations<'a, I: ?Sized> {
    object: &'a Object,
    rest: Option<&'static Interface>,
    /// The trait to look for.
    of: PhantomData<*mut I>,
}

impl<'a, I: ?Sized + 'static> Iterator for Implementations<'a, I> {
    type Item = &'a I;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a I> {
        let found = self.rest?.find::<I>()?;
        self.rest = found.entry.next;
        // SAFETY: `found` is from the object's own class, and only a managed header has any (O1).
        // The object stays alive and shared while its header is borrowed (O2).
        Some(unsafe { &*found.apply(ObjectPtr::from_header(self.object)).as_ptr() })
    }
}
