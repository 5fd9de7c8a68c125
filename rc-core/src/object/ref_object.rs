use super::lineage::{Kind, Root};
use super::methods::VirtualMethods;
use super::retains::{Edge, Shape, ShapeRef, Tracer};
use super::{Class, Entries, Object, TraitList};
use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// A class: a struct whose values can be reference-counted objects.
///
/// Implement it with [`#[derive(RefObject)]`](derive@crate::RefObject). The methods of an object
/// are on [`ObjectExt`](crate::ObjectExt) and [`Retain`](crate::Retain).
///
/// ```
/// # use rc_core::prelude::*;
/// fn is_shared<T: RefObject>(object: &T) -> bool {
///     object.retain_count() > 1
/// }
/// assert!(!is_shared(&*Retained::new(Object::new())));
/// ```
///
/// # Safety
///
/// Only the derive implements this trait. It promises that `Self` has an aligned field of exactly
/// the type `Base` at `BASE_OFFSET`, that `TRAITS` describes `Self` and then its bases, that
/// `IS_GENERIC` is true if it should be, and that the constants computed here are not overridden.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a class",
    label = "not a class",
    note = "a class is `Object`, or a struct with `#[derive(RefObject)]`"
)]
pub unsafe trait RefObject: Sized + 'static {
    /// The class that this one inherits from. `Object` names itself.
    type Base: RefObject;

    #[doc(hidden)]
    type Kind: Kind;
    #[doc(hidden)]
    const NAME: &'static CStr;
    #[doc(hidden)]
    const BASE_OFFSET: usize;
    #[doc(hidden)]
    const TRAITS: TraitList = <Self::Base as RefObject>::TRAITS;
    #[cfg(feature = "scene")]
    #[doc(hidden)]
    const HOOKS: super::Hooks<Self> = super::Hooks::INHERITED;
    #[doc(hidden)]
    const METHODS: VirtualMethods<Self> = VirtualMethods::INHERITED;
    /// Whether the class has type parameters.
    #[doc(hidden)]
    const IS_GENERIC: bool = false;
    #[doc(hidden)]
    const HEADER_OFFSET: usize = Self::BASE_OFFSET + <Self::Base as RefObject>::HEADER_OFFSET;
    #[doc(hidden)]
    const DEPTH: usize = <Self::Base as RefObject>::DEPTH + 1;
    #[doc(hidden)]
    const CLASS: &'static Class = &Class::derived::<Self>();
    #[doc(hidden)]
    const CLASS_NAME: &'static str = match Self::NAME.to_str() {
        Ok(name) => name,
        Err(_) => panic!("a class name is a Rust identifier"),
    };

    // The derive keeps its promises with these three and no other path. A crate can give any path
    // another meaning, but the items of the trait that is being implemented are always the real ones.
    #[doc(hidden)]
    const UNINIT: MaybeUninit<Self> = MaybeUninit::uninit();
    #[doc(hidden)]
    const NULL: *const Self = std::ptr::null();
    #[doc(hidden)]
    const ENTRIES: Entries<Self> = Entries(PhantomData);

    /// Runs on each new object, before any initialiser.
    #[doc(hidden)]
    const ON_PLACED: Option<fn(&Object)> = <Self::Base as RefObject>::ON_PLACED;

    /// Runs when the count of an object that asked for it has reached zero, while the object is
    /// still whole and its weak handles work. It is lent one count meanwhile, and dies afterwards if
    /// that is still the last. Unless the object has stopped asking, this then runs again.
    #[doc(hidden)]
    const ON_LAST_COUNT: fn(&Object) = <Self::Base as RefObject>::ON_LAST_COUNT;

    /// The base, and the fields that this class declares and that may retain.
    #[doc(hidden)]
    const EDGES: &'static [Edge] = &[];
    /// This default and the next are for a generic class. See [`ShapeRef`].
    #[doc(hidden)]
    const SHAPE: ShapeRef =
        ShapeRef::by_content(&const { Shape::unchecked(Self::CLASS_NAME, Self::EDGES) });
    #[doc(hidden)]
    const OUTLINE: ShapeRef = ShapeRef::by_content(
        &const { Shape::unchecked(Self::CLASS_NAME, &const { [Edge::base(Self::Base::OUTLINE)] }) },
    );

    /// Shows the objects that `this` retains, through inherited fields too.
    #[doc(hidden)]
    fn trace(_this: &Self, _tracer: &mut Tracer<'_>) {}

    #[doc(hidden)]
    fn trace_base(base: &Self::Base, tracer: &mut Tracer<'_>) {
        RefObject::trace(base, tracer);
    }
}

// SAFETY: an `Object` is its own base and its own header, at offset 0, and has no interfaces.
unsafe impl RefObject for Object {
    type Base = Self;
    type Kind = Root;
    const NAME: &'static CStr = c"Object";
    const BASE_OFFSET: usize = 0;
    const TRAITS: TraitList = TraitList::END;
    #[cfg(feature = "scene")]
    const HOOKS: super::Hooks<Self> = super::Hooks::NONE;
    const METHODS: VirtualMethods<Self> = VirtualMethods::NONE;
    const HEADER_OFFSET: usize = 0;
    const DEPTH: usize = 0;
    const ON_PLACED: Option<fn(&Object)> = None;
    const ON_LAST_COUNT: fn(&Object) = |object| object.watch_last_count(false);
    const CLASS: &'static Class = &Class::root::<Self>();
    const SHAPE: ShapeRef = ShapeRef::at("Object", &Shape::checked("Object", 0, &[]));
    const OUTLINE: ShapeRef = Self::SHAPE;
}
