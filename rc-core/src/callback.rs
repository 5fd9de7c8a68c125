//! Callbacks that hold their target weakly.

use crate::object::lineage;
use crate::{Inherits, Object, ObjectExt, RefObject, Retain, Weak};
use std::cell::RefCell;
use std::error::Error;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

/// A target and a method to call on it, in place of a target and a selector.
///
/// It holds the target weakly, so it makes no retain cycle. It is changed through `&self`, and the
/// default is empty, so it can be a field as it is. A handler may replace or clear the callback that
/// is running it, or free its own target.
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(RefObject, Default)]
/// struct Hud { base: Object, score: Cell<u32> }
///
/// let hud = Retained::new(Hud::default());
/// let on_score = hud.callback(|hud, points: &u32| hud.score.set(hud.score.get() + points));
/// assert_eq!(on_score.call(&10), Ok(()));
/// drop(hud);
/// assert_eq!(on_score.call(&10), Err(TargetGone));
/// ```
#[doc(alias("SEL_CallFunc", "SEL_MenuHandler", "CC_CALLBACK_1"))]
pub struct Callback<A: ?Sized = (), R = ()>(Bound<A, (), R>);

/// A [`Callback`] that takes two arguments, such as a sender and a text.
///
/// ```
/// # use rc_core::prelude::*;
/// let (form, field) = (Retained::new(Object::new()), Retained::new(Object::new()));
/// let is_valid: Callback2<Object, str, bool> = form.callback2(|_, _, text: &str| text.len() < 9);
/// assert_eq!(is_valid.call(&field, "hello"), Ok(true));
/// ```
#[doc(alias("CC_CALLBACK_2", "SEL_CallFuncND"))]
pub struct Callback2<A: ?Sized, B: ?Sized, R = ()>(Bound<A, B, R>);

/// Makes callbacks. Implemented for every class.
///
/// ```
/// # use rc_core::prelude::*;
/// let target = Retained::new(Object::new());
/// let ask: Callback<(), &str> = target.callback(|target, ()| target.class_name());
/// assert_eq!(ask.call(&()), Ok("Object"));
/// ```
///
/// # Panics
///
/// Each method panics if the value is [unmanaged](crate::Object).
pub trait CallbackTarget: RefObject {
    /// A callback that passes this object, and its argument, to `handler`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Door { base: Object, code: Cell<i32> }
    ///
    /// let door = Retained::new(Door::default());
    /// let on_key: Callback<i32> = door.callback(|door, key| door.code.set(*key));
    /// assert_eq!((on_key.call(&7), door.code.get()), (Ok(()), 7));
    /// ```
    #[track_caller]
    fn callback<A: ?Sized, R>(&self, handler: impl Fn(&Self, &A) -> R + 'static) -> Callback<A, R> {
        Callback(Bound::new(self, move |this, argument, ()| handler(this, argument)))
    }

    /// A callback that passes this object, and its two arguments, to `handler`.
    #[track_caller]
    fn callback2<A: ?Sized, B: ?Sized, R>(
        &self,
        handler: impl Fn(&Self, &A, &B) -> R + 'static,
    ) -> Callback2<A, B, R> {
        Callback2(Bound::new(self, handler))
    }

    /// A [`Callback`] or a [`Callback2`] that calls a method of this class or of a base.
    ///
    /// The method takes each argument by reference, or by value if it is `Clone`. It may take an
    /// object as any of its bases, so `&Object` fits every sender. A method with no argument ignores a
    /// `Callback`'s.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Button { base: Object, on_press: Callback<Button, &'static str> }
    ///
    /// #[derive(RefObject, Default)]
    /// struct Menu { base: Object }
    ///
    /// impl Menu {
    ///     fn pressed(&self, sender: &Object) -> &'static str { sender.class_name() }
    /// }
    ///
    /// let (menu, button) = (Retained::new(Menu::default()), Retained::new(Button::default()));
    /// button.on_press.set(menu.method_callback(Menu::pressed));
    /// assert_eq!(button.on_press.call(&button), Ok("Button"));
    /// ```
    #[doc(alias("CC_CALLBACK_0", "callfunc_selector", "menu_selector"))]
    #[track_caller]
    fn method_callback<T: RefObject, C, How>(&self, method: impl Method<T, C, How>) -> C
    where
        Self: Inherits<T>,
    {
        method.bind(&self.retain().upcast())
    }
}

impl<T: RefObject> CallbackTarget for T {}

/// A method of the class `T` that suits the callback type `C`. The compiler infers `How`, which says
/// how the method takes its arguments.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not suit this callback",
    note = "it must take `&self` and then the callback's arguments, each by reference or by value, and return the callback's result",
    note = "an argument that is an object may be taken as a reference to one of its bases",
    note = "for a closure, use `callback` or `callback2`"
)]
pub trait Method<T, C, How>: 'static {
    /// Makes the callback.
    fn bind(self, target: &T) -> C;
}

/// A `&Self` can be passed to a parameter of the type `&P`. The compiler infers `How`.
pub trait PassesAs<P: ?Sized, How> {
    /// The argument to pass.
    fn pass(&self) -> &P;
}

/// The `How` of an argument that has the parameter's own type.
#[derive(Debug)]
pub enum AsItself {}
/// The `How` of an object that is passed as one of its bases.
#[derive(Debug)]
pub enum AsBase {}

impl<A: ?Sized> PassesAs<A, AsItself> for A {
    fn pass(&self) -> &A {
        self
    }
}

// A class dereferences to its base, and `Object` to nothing. So no type is passed as one `P` both ways.
impl<A: Deref<Target: Inherits<P>>, P: RefObject> PassesAs<P, AsBase> for A {
    fn pass(&self) -> &P {
        lineage::upcast::<A::Target, P>(self)
    }
}

/// Each line is one way for a method to take its arguments: a type that names that way, and the
/// method's parameters with what each is passed.
macro_rules! signatures {
    ($($how:ty: [$($generics:tt)*] $callback:ident<$($argument:ty),*>, |$a:pat_param, $b:pat_param| ($($taken:ty = $passed:expr),*);)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: RefObject, $($generics)*, R, F> Method<T, $callback<$($argument,)* R>, $how> for F
        where
            F: Fn(&T, $($taken),*) -> R + 'static,
        {
            fn bind(self, target: &T) -> $callback<$($argument,)* R> {
                $callback(Bound::new(target, move |this, $a: &A, $b| self(this, $($passed),*)))
            }
        }
    )*};
}

/// A parameter of the type `&P`. One that is taken by value is written `()`.
type ByRef<P, How> = fn(&P, How);

signatures! {
    (): [A: ?Sized] Callback<A>, |_, _| ();
    ((),): [A: Clone] Callback<A>, |a, _| (A = A::clone(a));
    (ByRef<P, H>,): [A: ?Sized + PassesAs<P, H>, P: ?Sized, H] Callback<A>, |a, _| (&P = A::pass(a));
    ((), ()): [A: Clone, B: Clone] Callback2<A, B>, |a, b| (A = A::clone(a), B = B::clone(b));
    (ByRef<P, H>, ()): [A: ?Sized + PassesAs<P, H>, P: ?Sized, H, B: Clone]
        Callback2<A, B>, |a, b| (&P = A::pass(a), B = B::clone(b));
    ((), ByRef<Q, I>): [A: Clone, B: ?Sized + PassesAs<Q, I>, Q: ?Sized, I]
        Callback2<A, B>, |a, b| (A = A::clone(a), &Q = B::pass(b));
    (ByRef<P, H>, ByRef<Q, I>):
        [A: ?Sized + PassesAs<P, H>, P: ?Sized, H, B: ?Sized + PassesAs<Q, I>, Q: ?Sized, I]
        Callback2<A, B>, |a, b| (&P = A::pass(a), &Q = B::pass(b));
}

/// A target, and a closure that takes it and two arguments.
struct Bound<A: ?Sized, B: ?Sized, R>(RefCell<Option<Binding<A, B, R>>>);

type Binding<A, B, R> = (Weak<Object>, Handler<A, B, R>);
type Handler<A, B, R> = Rc<dyn Fn(&Object, &A, &B) -> R>;

impl<A: ?Sized, B: ?Sized, R> Bound<A, B, R> {
    #[track_caller]
    fn new<T: RefObject>(target: &T, handler: impl Fn(&T, &A, &B) -> R + 'static) -> Self {
        // Asked of `T`, so that the panic for an unmanaged value names its class.
        let weak = target.weak().into_object();
        let handler: Handler<A, B, R> = Rc::new(move |target, first, second| {
            handler(target.downcast().expect("the target is a `T`"), first, second)
        });
        Self(RefCell::new(Some((weak, handler))))
    }

    /// The handler may replace itself or free its target, so this keeps a count of each.
    #[inline]
    fn call(&self, first: &A, second: &B) -> Result<R, TargetGone> {
        let (target, handler) = self.0.borrow().clone().ok_or(TargetGone)?;
        let target = target.upgrade().ok_or(TargetGone)?;
        let result = handler(&target, first, second);
        // Not left to the end of the scope: a value that is being returned leaks if a drop panics.
        drop((handler, target));
        Ok(result)
    }

    fn target(&self) -> Weak<Object> {
        self.0.borrow().as_ref().map_or(Weak::new(), |(target, _)| *target)
    }
}

impl<A: ?Sized, R> Callback<A, R> {
    /// Runs the handler. The target and the closure stay alive until it returns.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let target = Retained::new(Object::new());
    /// let double: Callback<i32, i32> = target.callback(|_, number| number * 2);
    /// assert_eq!(double.call(&4), Ok(8));
    /// ```
    ///
    /// # Errors
    ///
    /// If the target has died, or the callback is empty. The handler does not run.
    #[inline]
    pub fn call(&self, argument: &A) -> Result<R, TargetGone> {
        self.0.call(argument, &())
    }
}

#[cfg(feature = "scene")]
impl Callback {
    /// What it calls, unless it is empty.
    pub(crate) fn into_binding(self) -> Option<Binding<(), (), ()>> {
        self.0.0.into_inner()
    }
}

impl<A: ?Sized, B: ?Sized, R> Callback2<A, B, R> {
    /// Runs the handler. The target and the closure stay alive until it returns.
    ///
    /// # Errors
    ///
    /// If the target has died, or the callback is empty. The handler does not run.
    #[inline]
    pub fn call(&self, first: &A, second: &B) -> Result<R, TargetGone> {
        self.0.call(first, second)
    }
}

macro_rules! shared_by_both {
    ($($callback:ident<$($argument:ident),*>)*) => {$(
        impl<$($argument: ?Sized,)* R> $callback<$($argument,)* R> {
            /// A callback with no target.
            #[must_use]
            pub const fn new() -> Self {
                Self(Bound(RefCell::new(None)))
            }

            /// Makes this call what `callback` calls.
            pub fn set(&self, callback: Self) {
                // The old closure is dropped afterwards, so its destructor sees the new one.
                self.0.0.replace(callback.0.0.into_inner());
            }

            /// Empties the callback.
            pub fn clear(&self) {
                self.set(Self::new());
            }

            /// Whether there is a target, and it is alive.
            pub fn is_alive(&self) -> bool {
                self.0.target().is_alive()
            }
        }

        impl<$($argument: ?Sized,)* R> Default for $callback<$($argument,)* R> {
            fn default() -> Self {
                Self::new()
            }
        }

        /// The copy has the same target.
        impl<$($argument: ?Sized,)* R> Clone for $callback<$($argument,)* R> {
            fn clone(&self) -> Self {
                Self(Bound(self.0.0.clone()))
            }
        }

        impl<$($argument: ?Sized,)* R> fmt::Debug for $callback<$($argument,)* R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($callback)).field(&self.0.target().upgrade()).finish()
            }
        }
    )*};
}

shared_by_both!(Callback<A> Callback2<A, B>);

/// The error from calling a [`Callback`] that has no living target.
///
/// ```
/// # use rc_core::prelude::*;
/// let unset: Callback = Callback::new();
/// assert_eq!(unset.call(&()), Err(TargetGone));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TargetGone;

impl fmt::Display for TargetGone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the callback's target has been freed, or was never set")
    }
}

impl Error for TargetGone {}
