//! Callbacks that hold their target weakly.

use crate::handle::Bound;
use crate::{Inherits, RefObject, Retain};
use std::error::Error;
use std::fmt;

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
/// let (form, field) = (Retained::new(Node::default()), Retained::new(Node::default()));
/// let on_edit: Callback2<Node, str> = form.callback2(|_, field: &Node, text| field.set_name(text));
/// assert_eq!(on_edit.call(&field, "hello"), Ok(()));
/// assert_eq!(field.name(), "hello");
/// ```
#[doc(alias("CC_CALLBACK_2", "SEL_CallFuncND"))]
pub struct Callback2<A: ?Sized, B: ?Sized, R = ()>(Bound<A, B, R>);

/// Makes callbacks. Implemented for every class.
///
/// ```
/// # use rc_core::prelude::*;
/// let node = Retained::new(Node::new());
/// let ask: Callback<(), i32> = node.callback(|node, ()| node.z_order());
/// assert_eq!(ask.call(&()), Ok(0));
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
    /// let node = Retained::new(Node::new());
    /// let on_key: Callback<i32> = node.callback(|node, key| node.set_tag(*key));
    /// assert_eq!((on_key.call(&7), node.tag()), (Ok(()), 7));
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
    /// The method takes each argument by reference, or by value if it is `Clone`. A method with no
    /// argument ignores a `Callback`'s.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let door = Retained::new(Node::default());
    /// let on_key: Callback<i32> = door.method_callback(Node::set_tag);
    /// let ask: Callback<(), i32> = door.method_callback(Node::tag);
    /// assert_eq!((on_key.call(&7), ask.call(&())), (Ok(()), Ok(7)));
    /// ```
    #[doc(alias("CC_CALLBACK_0", "callfunc_selector", "menu_selector"))]
    #[track_caller]
    fn method_callback<T: RefObject, C, Shape>(&self, method: impl Method<T, C, Shape>) -> C
    where
        Self: Inherits<T>,
    {
        method.bind(&self.retain().upcast())
    }
}

impl<T: RefObject> CallbackTarget for T {}

/// A method of the class `T` that suits the callback type `C`. The compiler infers `Shape`, which says
/// how the method takes its arguments.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not suit this callback",
    note = "it must take `&self` and then the callback's arguments, each by reference or by value, and return the callback's result",
    note = "for a closure, use `callback` or `callback2`"
)]
pub trait Method<T, C, Shape>: 'static {
    /// Makes the callback.
    fn bind(self, target: &T) -> C;
}

/// Each line is one shape: how the method takes its arguments, and what it is passed.
macro_rules! shapes {
    ($($shape:literal [$($generics:tt)*] $callback:ident<$($argument:ty),*>: |$a:pat_param, $b:pat_param| ($($taken:ty = $passed:expr),*);)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: RefObject, $($generics)*, R, F> Method<T, $callback<$($argument,)* R>, [(); $shape]> for F
        where
            F: Fn(&T, $($taken),*) -> R + 'static,
        {
            fn bind(self, target: &T) -> $callback<$($argument,)* R> {
                $callback(Bound::new(target, move |this, $a, $b| self(this, $($passed),*)))
            }
        }
    )*};
}

shapes! {
    0 [A: ?Sized] Callback<A>: |_, _| ();
    1 [A: ?Sized] Callback<A>: |a, _| (&A = a);
    2 [A: Clone] Callback<A>: |a, _| (A = A::clone(a));
    3 [A: ?Sized, B: ?Sized] Callback2<A, B>: |a, b| (&A = a, &B = b);
    4 [A: ?Sized, B: Clone] Callback2<A, B>: |a, b| (&A = a, B = B::clone(b));
    5 [A: Clone, B: ?Sized] Callback2<A, B>: |a, b| (A = A::clone(a), &B = b);
    6 [A: Clone, B: Clone] Callback2<A, B>: |a, b| (A = A::clone(a), B = B::clone(b));
}

impl<A: ?Sized, R> Callback<A, R> {
    /// Runs the handler. The target and the closure stay alive until it returns.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let node = Retained::new(Node::new());
    /// let double: Callback<i32, i32> = node.callback(|_, number| number * 2);
    /// assert_eq!(double.call(&4), Ok(8));
    /// ```
    ///
    /// # Errors
    ///
    /// If the target has died, or the callback is empty. The handler does not run.
    #[inline(always)]
    pub fn call(&self, argument: &A) -> Result<R, TargetGone> {
        self.0.call(argument, &()).ok_or(TargetGone)
    }
}

impl<A: ?Sized, B: ?Sized, R> Callback2<A, B, R> {
    /// Runs the handler. The target and the closure stay alive until it returns.
    ///
    /// # Errors
    ///
    /// If the target has died, or the callback is empty. The handler does not run.
    #[inline(always)]
    pub fn call(&self, first: &A, second: &B) -> Result<R, TargetGone> {
        self.0.call(first, second).ok_or(TargetGone)
    }
}

macro_rules! shared_by_both {
    ($($callback:ident<$($argument:ident),*>)*) => {$(
        impl<$($argument: ?Sized,)* R> $callback<$($argument,)* R> {
            /// A callback with no target.
            #[must_use]
            pub const fn new() -> Self {
                Self(Bound::empty())
            }

            /// Makes this call what `callback` calls.
            pub fn set(&self, callback: Self) {
                self.0.set(callback.0);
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
                Self(self.0.clone())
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
