use super::glue::Expected;
use crate::class::interfaces::{AsClass, AsInterface, Referent};
use crate::{Interface, Object, ObjectExt, RefObject, Retain, Retained, RetainedDyn};

/// What a [`Member`](super::Member) can hold. Implemented for every class, and for `dyn` every interface.
///
/// ```
/// # use rc_core::prelude::*;
/// fn count_bound<T: ?Sized + ccb::MemberType>(members: &[Member<T>]) -> usize {
///     members.iter().filter(|member| member.is_bound()).count()
/// }
/// assert_eq!(count_bound::<ccb::Sprite>(&[Member::new()]), 0);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `Member` cannot hold a `{Self}`",
    note = "use a class, or `dyn` a trait that is marked `#[interface]`"
)]
pub trait MemberType: 'static {
    /// What `get` returns: `Retained<Self>`, or for an interface `RetainedDyn<Self>`.
    type Handle;
    /// What `set` takes: `&Self`, or for an interface `RetainedDyn<Self>`.
    type Given<'a>;
    /// A class that the node is known to be of.
    #[doc(hidden)]
    type Class: RefObject;
    #[doc(hidden)]
    const EXPECTED: Expected;
    #[doc(hidden)]
    fn handle(node: Retained<Object>) -> Option<Self::Handle>;
    #[doc(hidden)]
    #[track_caller]
    fn object(given: Self::Given<'_>) -> Retained<Object>;
}

/// [`MemberType`] for one of the two kinds of type, whose impls would otherwise overlap.
pub trait KindOf<T: ?Sized> {
    type Handle;
    type Given<'a>;
    type Class: RefObject;
    const EXPECTED: Expected;
    fn handle(node: Retained<Object>) -> Option<Self::Handle>;
    #[track_caller]
    fn object(given: Self::Given<'_>) -> Retained<Object>;
}

impl<T: RefObject> KindOf<T> for AsClass {
    type Handle = Retained<T>;
    type Given<'a> = &'a T;
    type Class = T;
    const EXPECTED: Expected = Expected::of::<T>();

    #[inline]
    fn handle(node: Retained<Object>) -> Option<Retained<T>> {
        node.try_cast().ok()
    }

    #[inline]
    fn object(given: &T) -> Retained<Object> {
        given.retain().into_object()
    }
}

impl<I: ?Sized + Interface> KindOf<I> for AsInterface {
    type Handle = RetainedDyn<I>;
    type Given<'a> = RetainedDyn<I>;
    type Class = Object;
    const EXPECTED: Expected = Expected::implementing::<I>();

    #[inline]
    fn handle(node: Retained<Object>) -> Option<RetainedDyn<I>> {
        node.retain_dyn()
    }

    #[inline]
    fn object(given: RetainedDyn<I>) -> Retained<Object> {
        given.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized + Referent<Kind: KindOf<T>>> MemberType for T {
    type Handle = <T::Kind as KindOf<T>>::Handle;
    type Given<'a> = <T::Kind as KindOf<T>>::Given<'a>;
    type Class = <T::Kind as KindOf<T>>::Class;
    const EXPECTED: Expected = T::Kind::EXPECTED;

    #[inline]
    fn handle(node: Retained<Object>) -> Option<Self::Handle> {
        T::Kind::handle(node)
    }

    #[inline]
    fn object(given: Self::Given<'_>) -> Retained<Object> {
        T::Kind::object(given)
    }
}
