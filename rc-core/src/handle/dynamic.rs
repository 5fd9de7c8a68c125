//! Handles that remember the answer to `as_dyn`.

use super::{ObjectExt, Pool, Retain, Retained, Weak};
use crate::object::retains::{Handle, Tracer};
use crate::object::{Implementation, Implements, Interface, Lists, Object, ObjectPtr, RefObject};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::ptr::NonNull;

/// Owns one count of an object, and dereferences to one of its [interfaces](macro@crate::interface).
///
/// Two handles are equal when they are to the same object.
///
/// ```
/// # use rc_core::prelude::*;
/// #[interface]
/// trait Shape { fn sides(&self) -> u32; }
///
/// #[derive(RefObject, Default)]
/// #[rc(implements(Shape))]
/// struct Square { base: Object }
/// impl Shape for Square { fn sides(&self) -> u32 { 4 } }
///
/// let shape: RetainedDyn<dyn Shape> = RetainedDyn::from(Retained::new(Square::default()));
/// assert_eq!(shape.sides(), 4);
/// ```
#[must_use = "this count is released again at once unless you keep the handle"]
pub struct RetainedDyn<I: ?Sized + 'static> {
    /// Points into `owner`.
    view: NonNull<I>,
    owner: Retained<Object>,
}

impl<I: ?Sized + Interface> RetainedDyn<I> {
    /// Retains `object`, if a class in its chain implements `I`.
    #[inline]
    pub fn new(object: &impl RefObject) -> Option<Self> {
        let found = Implementation::nearest(object.as_object())?;
        // SAFETY: found in this object's class.
        Some(unsafe { Self::from_parts(object.as_object().retain(), found) })
    }

    /// Retains an object that is known to implement `I`, itself or through a base. `object` is a
    /// reference or a handle.
    ///
    /// # Panics
    ///
    /// If `object` is [unmanaged](Object).
    #[inline]
    #[track_caller]
    pub fn from<N>(object: impl Implementor<I, N>) -> Self {
        Self::new(&*object.implementor().retain()).expect("its class lists the interface")
    }

    /// A handle that does not keep the object alive.
    #[inline]
    #[must_use]
    pub fn downgrade(this: &Self) -> WeakDyn<I> {
        WeakDyn::from(this)
    }
}

impl<I: ?Sized> RetainedDyn<I> {
    /// # Safety
    ///
    /// `found` is from the class of `owner`.
    #[inline]
    unsafe fn from_parts(owner: Retained<Object>, found: Implementation<I>) -> Self {
        // SAFETY: the caller's promise, and G1.
        let view = unsafe { found.apply(ObjectPtr::from_value(Retained::pointer(&owner))) };
        Self { view, owner }
    }

    /// Gives up this count. The same as dropping the handle.
    #[inline]
    pub fn release(self) {}

    /// Hands this count to `pool`, which lends the object until it drains.
    #[inline]
    pub fn autorelease(self, pool: &Pool) -> &I {
        self.owner.autorelease(pool);
        // SAFETY: `view` points into an object that the pool keeps while it is borrowed (G2).
        unsafe { self.view.as_ref() }
    }

    /// The object itself, for casts, counts and identity.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// # #[interface]
    /// # trait Shape { fn sides(&self) -> u32; }
    /// # #[derive(RefObject, Default)]
    /// # #[rc(implements(Shape))]
    /// # struct Square { base: Object }
    /// # impl Shape for Square { fn sides(&self) -> u32 { 4 } }
    /// let square = Retained::new(Square::default());
    /// let shape = RetainedDyn::<dyn Shape>::from(&square);
    /// assert!(RetainedDyn::object(&shape).is::<Square>());
    /// ```
    #[inline]
    pub fn object(this: &Self) -> &Object {
        &this.owner
    }
}

impl<I: ?Sized> Deref for RetainedDyn<I> {
    type Target = I;

    #[inline(always)]
    fn deref(&self) -> &I {
        // SAFETY: `owner` keeps the object alive (G1), and it is only shared (O2).
        unsafe { &*self.view.as_ptr() }
    }
}

impl<I: ?Sized> AsRef<I> for RetainedDyn<I> {
    fn as_ref(&self) -> &I {
        self
    }
}

impl<I: ?Sized> Clone for RetainedDyn<I> {
    #[inline]
    fn clone(&self) -> Self {
        Self { view: self.view, owner: self.owner.clone() }
    }
}

impl<I: ?Sized> PartialEq for RetainedDyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.owner == other.owner
    }
}

impl<I: ?Sized> Eq for RetainedDyn<I> {}

impl<I: ?Sized> Hash for RetainedDyn<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.owner.hash(state);
    }
}

impl<I: ?Sized> fmt::Debug for RetainedDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.owner, f)
    }
}

impl<I: ?Sized> fmt::Pointer for RetainedDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.owner, f)
    }
}

impl<I: ?Sized + fmt::Display> fmt::Display for RetainedDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        I::fmt(self, f)
    }
}

impl<I: ?Sized> From<RetainedDyn<I>> for Retained<Object> {
    fn from(handle: RetainedDyn<I>) -> Self {
        handle.owner
    }
}

/// A weak handle to an object as one of its [interfaces](macro@crate::interface): the type for a
/// delegate.
///
/// It is `Copy`, and its default points at nothing, so a field is `Cell<WeakDyn<dyn Delegate>>`.
///
/// ```
/// # use rc_core::prelude::*;
/// #[interface]
/// trait DataSource { fn rows(&self) -> usize; }
///
/// #[derive(RefObject, Default)]
/// #[rc(implements(DataSource))]
/// struct Inbox { base: Object }
/// impl DataSource for Inbox { fn rows(&self) -> usize { 3 } }
///
/// let inbox = Retained::new(Inbox::default());
/// let source: WeakDyn<dyn DataSource> = WeakDyn::from(&inbox);
/// assert_eq!(source.upgrade().map(|source| source.rows()), Some(3));
/// drop(inbox);
/// assert!(source.upgrade().is_none());
/// ```
pub struct WeakDyn<I: ?Sized + 'static> {
    target: Weak<Object>,
    /// From the class of `target`, if there is a target.
    found: Implementation<I>,
}

impl<I: ?Sized + Interface> WeakDyn<I> {
    /// A weak handle to `object`, if a class in its chain implements `I`.
    #[inline]
    pub fn new(object: &impl RefObject) -> Option<Self> {
        let found = Implementation::nearest(object.as_object())?;
        Some(Self { target: object.as_object().weak(), found })
    }

    /// A weak handle to an object that is known to implement `I`, itself or through a base.
    /// `object` is a reference or a handle.
    ///
    /// # Panics
    ///
    /// If `object` is [unmanaged](Object).
    #[inline]
    #[track_caller]
    pub fn from<N>(object: impl Implementor<I, N>) -> Self {
        Self::new(&*object.implementor().retain()).expect("its class lists the interface")
    }
}

impl<I: ?Sized> WeakDyn<I> {
    /// A handle to nothing, which is also the default.
    #[must_use]
    pub const fn empty() -> Self {
        Self { target: Weak::new(), found: Implementation::NONE }
    }

    /// Retains the object, if it is still alive.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// # #[interface]
    /// # trait Shape { fn sides(&self) -> u32; }
    /// # #[derive(RefObject, Default)]
    /// # #[rc(implements(Shape))]
    /// # struct Square { base: Object }
    /// # impl Shape for Square { fn sides(&self) -> u32 { 4 } }
    /// let square = Retained::new(Square::default());
    /// let shape = WeakDyn::<dyn Shape>::from(&square);
    /// assert_eq!(shape.upgrade().map(|shape| shape.sides()), Some(4));
    /// ```
    #[inline]
    #[must_use]
    pub fn upgrade(self) -> Option<RetainedDyn<I>> {
        // SAFETY: a key only ever resolves to the object that `found` was looked up on (O5).
        Some(unsafe { RetainedDyn::from_parts(self.target.upgrade()?, self.found) })
    }

    /// Whether [`upgrade`](Self::upgrade) would succeed.
    #[inline]
    #[must_use]
    pub fn is_alive(self) -> bool {
        self.target.is_alive()
    }

    /// Whether this is a handle to `object`.
    #[inline]
    pub fn points_to(self, object: &Object) -> bool {
        self.target.points_to(object)
    }
}

impl<I: ?Sized> Default for WeakDyn<I> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<I: ?Sized> Clone for WeakDyn<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for WeakDyn<I> {}

/// Handles are equal when they were made from the same object, alive or not.
impl<I: ?Sized> PartialEq for WeakDyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl<I: ?Sized> Eq for WeakDyn<I> {}

impl<I: ?Sized> Hash for WeakDyn<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.target.hash(state);
    }
}

impl<I: ?Sized> fmt::Debug for WeakDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.target.fmt(f)
    }
}

impl<I: ?Sized> Handle for RetainedDyn<I> {
    type Class = Object;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.show(Self::object(self));
    }
}

impl<I: ?Sized> From<WeakDyn<I>> for Weak<Object> {
    fn from(handle: WeakDyn<I>) -> Self {
        handle.target
    }
}

/// `into` serves a class that lists `I` itself. `From` cannot search a chain, as the inherent `from`
/// does.
macro_rules! from_listers {
    ($($handle:ident)*) => {$(
        impl<T: RefObject + Lists<I>, I: ?Sized + Interface> From<&T> for $handle<I> {
            #[track_caller]
            fn from(object: &T) -> Self {
                Self::from(object)
            }
        }
    )*};
}

from_listers!(RetainedDyn WeakDyn);

impl<I: ?Sized + Interface> From<&RetainedDyn<I>> for WeakDyn<I> {
    fn from(handle: &RetainedDyn<I>) -> Self {
        RetainedDyn::downgrade(handle)
    }
}

/// A reference or a handle to an object that implements `I`. The compiler infers `N`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not known to implement this handle's interface",
    note = "its class or a base must have the trait in `#[rc(implements(…))]`; to ask at run time, use `as_dyn`, `retain_dyn` or `weak_dyn`"
)]
pub trait Implementor<I: ?Sized, N> {
    /// The object's header.
    fn implementor(&self) -> &Object;
}

macro_rules! implementors {
    ($([$($class:ident)?] $handle:ty, $n:ty, |$this:ident| $header:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<I: ?Sized, $(N, $class: Implements<I, N>)?> Implementor<I, $n> for $handle {
            #[inline]
            fn implementor(&self) -> &Object {
                let $this = self;
                $header
            }
        }
    )*};
}

implementors! {
    [T] &T, N, |this| Object::of::<T>(this);
    [T] Retained<T>, N, |this| Object::of::<T>(this);
    [T] &Retained<T>, N, |this| Object::of::<T>(this);
    [] &RetainedDyn<I>, (), |this| &this.owner;
}
