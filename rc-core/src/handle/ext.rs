//! The methods that every object has.

use super::{Held, RefCounted, Released, Retained, RetainedDyn, Weak, WeakDyn, held};
use crate::object::{Inherits, Interface, Object, RefObject, lineage};

/// Taking a count through a reference. Implemented for every class and foreign type.
///
/// ```
/// # use rc_core::prelude::*;
/// let kept: Retained<Object> = autoreleasepool(|pool| Object::create(pool).retain());
/// assert_eq!(kept.retain_count(), 1);
/// ```
pub trait Retain: RefCounted {
    /// Adds one to the count, and returns the handle that owns it.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let borrowed: &Object = &object;
    /// let kept = borrowed.retain();
    /// assert_eq!(kept.retain_count(), 2);
    /// ```
    ///
    /// # Panics
    ///
    /// If this value is [unmanaged](Object): on the stack, in a `Box`, or being destroyed.
    #[inline(always)]
    #[track_caller]
    fn retain(&self) -> Retained<Self> {
        // SAFETY: `counted_ptr` returns a live, counted object or panics.
        unsafe { Retained::share(Self::counted_ptr(self)) }
    }

    /// Retains, and runs `body`, which does not compile unless every path through it releases.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let inside = object.paired(|held| {
    ///     let count = held.retain_count();
    ///     held.release().with(count)
    /// });
    /// assert_eq!((inside, object.retain_count()), (2, 1));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`retain`](Self::retain). A panic in `body` releases the count.
    #[track_caller]
    fn paired<R>(&self, body: impl for<'id> FnOnce(Held<'id, Self>) -> Released<'id, R>) -> R {
        held::pair(self.retain(), body)
    }
}

impl<T: RefCounted> Retain for T {}

/// Casts, weak handles and facts about an object. Implemented for every class.
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(RefObject, Default)]
/// struct Sprite { base: Object }
///
/// let sprite = Retained::new(Sprite::default());
/// let object: &Object = &sprite;
/// assert!(object.is::<Sprite>() && object.is_same(&sprite));
/// assert_eq!((object.class_name(), object.retain_count()), ("Sprite", 1));
/// ```
pub trait ObjectExt: RefObject {
    /// A handle that does not keep the object alive.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let weak = object.weak();
    /// drop(object);
    /// assert!(weak.upgrade().is_none());
    /// ```
    ///
    /// # Panics
    ///
    /// If this value is [unmanaged](Object).
    #[inline]
    #[track_caller]
    fn weak(&self) -> Weak<Self> {
        Weak::to(self)
    }

    /// This object as one of its bases. Only generic code needs it: elsewhere a `&Sprite` coerces to
    /// a `&Node`.
    ///
    /// ```
    /// # use rc_core::{Inherits, prelude::*};
    /// #[derive(RefObject, Default)]
    /// struct Unit { base: Object, lives: u32 }
    ///
    /// fn lives(unit: &impl Inherits<Unit>) -> u32 {
    ///     unit.upcast::<Unit>().lives
    /// }
    /// assert_eq!(lives(&Unit::default()), 0);
    /// ```
    #[inline]
    fn upcast<B: RefObject>(&self) -> &B
    where
        Self: Inherits<B>,
    {
        lineage::upcast(self)
    }

    /// This object as a `U`, if its class is `U` or a subclass. `None` if it is unmanaged.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Sprite { base: Object, frame: u32 }
    ///
    /// let object = Retained::new(Sprite::default()).into_object();
    /// assert_eq!(object.downcast::<Sprite>().map(|sprite| sprite.frame), Some(0));
    /// ```
    #[doc(alias = "dynamic_cast")]
    #[inline(always)]
    fn downcast<U: RefObject>(&self) -> Option<&U> {
        Object::of(self).cast()
    }

    /// Whether [`downcast`](Self::downcast) would succeed.
    #[inline(always)]
    fn is<U: RefObject>(&self) -> bool {
        Object::of(self).class().descends_from::<U>()
    }

    /// This object as an [interface](macro@crate::interface), if a class in its chain implements it:
    /// `node.as_dyn::<dyn Touchable>()`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[interface]
    /// trait Touchable {}
    ///
    /// let object = Retained::new(Object::new());
    /// assert!(object.as_dyn::<dyn Touchable>().is_none());
    /// ```
    #[inline]
    fn as_dyn<I: ?Sized + Interface>(&self) -> Option<&I> {
        Object::of(self).interface()
    }

    /// Like [`as_dyn`](Self::as_dyn), but retains the object and keeps the answer.
    #[inline]
    fn retain_dyn<I: ?Sized + Interface>(&self) -> Option<RetainedDyn<I>> {
        RetainedDyn::new(self)
    }

    /// Like [`as_dyn`](Self::as_dyn), but keeps the answer in a weak handle.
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
    /// let object: &Object = &square;
    /// assert!(object.weak_dyn::<dyn Shape>().is_some_and(WeakDyn::is_alive));
    /// ```
    #[inline]
    fn weak_dyn<I: ?Sized + Interface>(&self) -> Option<WeakDyn<I>> {
        WeakDyn::new(self)
    }

    /// The header, for code that is generic over the class.
    #[inline]
    fn as_object(&self) -> &Object {
        Object::of(self)
    }

    /// Whether both references are to one object, whatever their classes.
    #[inline]
    fn is_same(&self, other: &Object) -> bool {
        std::ptr::eq(Object::of(self), other)
    }

    /// The name of the object's own class, or of `Self` if it is unmanaged.
    fn class_name(&self) -> &'static str {
        let header = Object::of(self);
        if header.count() == 0 { Self::CLASS } else { header.class() }.name()
    }

    /// How many owners the object has, or 0 if it is unmanaged.
    #[doc(alias("retainCount", "getReferenceCount"))]
    #[inline]
    fn retain_count(&self) -> u32 {
        Object::of(self).count()
    }
}

impl<T: RefObject> ObjectExt for T {}
