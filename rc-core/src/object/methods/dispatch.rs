//! The call through the vtable.

use super::entry::Version;
use super::vtable::NEAR;
use crate::object::class::{Class, UNMANAGED, UNPLACED};
use crate::object::{Object, RefObject};
use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::transmute;
use std::ptr;

/// What is known of a call from the class that it is made on.
struct Known {
    slot: usize,
    is_tracked: bool,
    /// The versions for a value that is not an object: in its destructor, and before it is placed.
    own: Version,
    unplaced: Version,
    class: &'static str,
    method: &'static str,
}

/// Calls, on the class `T`, a method that one of its own blocks declares or overrides.
pub(super) struct Dispatch<T, const HASH: u64>(PhantomData<*mut T>);

impl<T: RefObject, const HASH: u64> Dispatch<T, HASH> {
    const KNOWN: Known = {
        let (block, entry) = T::METHODS.last.find(HASH).expect("the derive missed this block");
        assert!(block.depth == T::DEPTH, "the derive missed this block");
        let slot = entry.slot.in_vtable(block.first_slot);
        Known {
            slot,
            is_tracked: entry.is_tracked,
            own: entry.version,
            unplaced: entry.unplaced,
            class: T::CLASS_NAME,
            method: entry.name,
        }
    };

    pub(super) const IS_TRACKED: bool = Self::KNOWN.is_tracked;

    /// The function of the version to call, as an `F`, and the `&self` to pass to it.
    ///
    /// It is always inlined, and uses casts where a method would do, so that a debug build makes no
    /// other call on the way.
    ///
    /// # Safety
    ///
    /// `F` is a pointer that can stand for every function in the method's slot.
    #[inline(always)]
    #[track_caller]
    pub(super) unsafe fn find<F: Copy>(object: &T) -> (F, *const ()) {
        // SAFETY: a `Cell` has the layout of its contents, and nothing writes to it meanwhile.
        let class =
            unsafe { *transmute::<&Cell<&Class>, &&'static Class>(&Object::of(object).class) };
        let version = if const { Self::KNOWN.slot < NEAR } {
            &class.methods.near[const { Self::KNOWN.slot % NEAR }]
        } else {
            class.methods.far.get(Self::KNOWN.slot - NEAR).unwrap_or(&Version::NONE)
        };
        // Subtyping can pass one instance of a generic class off as another, with other signatures.
        let (function, this) =
            if version.function as usize == 0 || (T::IS_GENERIC && !class.descends_from::<T>()) {
                let version = unmanaged_version(Object::of(object), &Self::KNOWN);
                let header = ptr::from_ref(object).wrapping_byte_add(T::HEADER_OFFSET);
                (version.function, header.wrapping_byte_sub(version.header_offset).cast())
            } else {
                // Only a managed header has versions (O1), and the version's class starts that far before
                // it (O3). That may be outside `object`, so the pointer takes the provenance that the heap
                // exposed.
                let header = object as *const T as usize + T::HEADER_OFFSET;
                (version.function, (header - version.header_offset) as *const ())
            };
        // SAFETY: the caller's promise.
        (unsafe { Function { erased: function }.typed }, this)
    }
}

union Function<F: Copy> {
    erased: *const (),
    typed: F,
}

/// The version for a value that has no vtable. It is that of the call's class or of a base.
#[cold]
#[track_caller]
fn unmanaged_version(header: &Object, known: &Known) -> Version {
    let Known { class, method, .. } = known;
    if ptr::eq(header.class(), &UNMANAGED) {
        assert!(
            !known.own.function.is_null(),
            "`{method}` was called on a `{class}` that is being destroyed, and is abstract there: call \
             it from the destructor of a subclass that overrides it"
        );
        return known.own;
    }
    assert!(
        ptr::eq(header.class(), &UNPLACED),
        "a virtual method was called on a `{class}` whose type parameters were changed by subtyping, \
         so its version has another signature: keep the type that it was made with"
    );
    assert!(
        !known.unplaced.function.is_null(),
        "this `{class}` is not a managed object, so a virtual call cannot tell which version to run: \
         it is a value on the stack, in a `Box`, or a clone. Make it with `create(pool)` or \
         `Retained::new(value)`, and make such calls from an initialiser that takes `&self`"
    );
    known.unplaced
}
