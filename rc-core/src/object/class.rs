use super::interface::TraitTable;
use super::methods::MethodTable;
use super::{ObjectPtr, RefObject, teardown};
use std::any::TypeId;

/// The longest chain of bases, `Object` and the class itself included.
const MAX_DEPTH: usize = 16;

/// The vtable that every managed object points at. There is one constant for each class.
#[repr(C)]
pub struct Class {
    /// The C entry points. This comes first, because `rc_core.h` reads it.
    #[cfg(feature = "ffi")]
    pub(crate) runtime: &'static super::c_api::Runtime,
    /// Tears down and frees an object of this class whose count has reached zero.
    pub(super) destroy: unsafe fn(ObjectPtr),
    /// See [`RefObject::ON_LAST_COUNT`].
    pub(super) on_last_count: fn(&super::Object),
    /// Whether all that `destroy` does, for an object with no weak slot, is to return a cell.
    pub(super) only_frees_a_cell: bool,
    pub(super) methods: MethodTable,
    pub(super) traits: TraitTable,
    /// Indexed by depth, and padded so that a cast needs no bounds check.
    ancestors: [TypeId; MAX_DEPTH],
    name: &'static str,
    #[cfg(feature = "ffi")]
    pub(crate) c_name: &'static std::ffi::CStr,
    #[cfg(feature = "leak-check")]
    pub(super) trace: fn(&super::Object, &mut super::retains::Tracer<'_>),
}

/// Stands in the tables where there is no class or trait. Nothing outside can name it.
pub(super) struct Nothing;

/// The class of an unmanaged header that has never been placed.
pub(super) static UNPLACED: Class = NO_CLASS;
/// The class of a header that is unmanaged again, because its object is being destroyed.
pub(super) static UNMANAGED: Class = Class { name: "(being destroyed)", ..NO_CLASS };

const NO_CLASS: Class = Class {
    methods: MethodTable::EMPTY,
    destroy: |_| unreachable!("an unmanaged header has no count to release"),
    on_last_count: |_| (),
    only_frees_a_cell: false,
    traits: TraitTable::EMPTY,
    ancestors: [TypeId::of::<Nothing>(); MAX_DEPTH],
    name: "(unmanaged)",
    #[cfg(feature = "ffi")]
    c_name: c"(unmanaged)",
    #[cfg(feature = "ffi")]
    runtime: &super::c_api::RUNTIME,
    #[cfg(feature = "leak-check")]
    trace: |_, _| (),
};

impl Class {
    pub(super) const fn root<T: RefObject>() -> Self {
        Self::below::<T>([TypeId::of::<Nothing>(); MAX_DEPTH])
    }

    pub(super) const fn derived<T: RefObject>() -> Self {
        Self::below::<T>(<T::Base as RefObject>::CLASS.ancestors)
    }

    const fn below<T: RefObject>(mut ancestors: [TypeId; MAX_DEPTH]) -> Self {
        assert!(
            T::DEPTH < MAX_DEPTH,
            "this class has more than 15 bases: hold some of them as fields instead"
        );
        ancestors[T::DEPTH] = TypeId::of::<T>();
        Self {
            destroy: teardown::destroy::<T>,
            on_last_count: T::ON_LAST_COUNT,
            only_frees_a_cell: crate::heap::is_in_page::<T>() && !std::mem::needs_drop::<T>(),
            methods: MethodTable::of::<T>(),
            traits: TraitTable::of::<T>(),
            ancestors,
            name: T::CLASS_NAME,
            #[cfg(feature = "ffi")]
            c_name: T::NAME,
            #[cfg(feature = "ffi")]
            runtime: &super::c_api::RUNTIME,
            #[cfg(feature = "leak-check")]
            trace: |object, tracer| {
                if let Some(object) = object.cast() {
                    T::trace(object, tracer);
                }
            },
        }
    }

    /// Whether this is the class `T` or a subclass.
    #[inline(always)]
    pub(crate) fn descends_from<T: RefObject>(&self) -> bool {
        self.ancestors[T::DEPTH] == const { TypeId::of::<T>() }
    }

    pub(crate) const fn name(&self) -> &'static str {
        self.name
    }
}
