//! Callbacks that hold their target weakly.

use crate::{Object, ObjectExt, RefObject, Weak};
use std::cell::{Cell, RefCell};
use std::error::Error;
use std::fmt;
use std::rc::Rc;

type Handler<A, R> = Rc<dyn Fn(&A) -> Result<R, TargetGone>>;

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
pub struct Callback<A: ?Sized = (), R = ()> {
    target: Cell<Weak<Object>>,
    handler: RefCell<Option<Handler<A, R>>>,
}

/// Makes callbacks. Implemented for every class.
pub trait CallbackTarget: RefObject {
    /// A callback that passes this object, and its argument, to `handler`.
    ///
    /// # Panics
    ///
    /// If this value is [unmanaged](Object).
    #[track_caller]
    fn callback<A: ?Sized, R>(&self, handler: impl Fn(&Self, &A) -> R + 'static) -> Callback<A, R> {
        let target = self.weak();
        let handler =
            move |argument: &A| Ok(handler(&*target.upgrade().ok_or(TargetGone)?, argument));
        Callback {
            target: Cell::new(self.as_object().weak()),
            handler: RefCell::new(Some(Rc::new(handler))),
        }
    }
}

impl<T: RefObject> CallbackTarget for T {}

impl<A: ?Sized, R> Callback<A, R> {
    /// A callback with no target.
    #[must_use]
    pub const fn new() -> Self {
        Self { target: Cell::new(Weak::new()), handler: RefCell::new(None) }
    }

    /// Runs the handler. The target and the closure stay alive until it returns.
    ///
    /// # Errors
    ///
    /// If the target has died, or the callback is empty. The handler does not run.
    #[inline]
    pub fn call(&self, argument: &A) -> Result<R, TargetGone> {
        let handler = self.handler.borrow().clone().ok_or(TargetGone)?;
        handler(argument)
    }

    /// Makes this call what `callback` calls.
    pub fn set(&self, callback: Self) {
        self.target.set(callback.target.get());
        self.handler.replace(callback.handler.into_inner());
    }

    /// Empties the callback.
    pub fn clear(&self) {
        self.set(Self::new());
    }

    /// Whether there is a target, and it is alive.
    pub fn is_alive(&self) -> bool {
        self.target.get().is_alive()
    }
}

impl<A: ?Sized, R> Default for Callback<A, R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A: ?Sized, R> Clone for Callback<A, R> {
    fn clone(&self) -> Self {
        Self { target: self.target.clone(), handler: self.handler.clone() }
    }
}

impl<A: ?Sized, R> fmt::Debug for Callback<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Callback").field(&self.target.get().upgrade()).finish()
    }
}

/// The error from calling a [`Callback`] that has no living target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetGone;

impl fmt::Display for TargetGone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the callback's target has been freed, or was never set")
    }
}

impl Error for TargetGone {}
