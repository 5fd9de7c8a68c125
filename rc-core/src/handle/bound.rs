//! A closure that is bound to an object, which it holds weakly.

use super::{ObjectExt, Retained, Weak};
use crate::object::{Object, ObjectPtr, RefObject};
use std::any::Any;
use std::cell::Cell;
use std::mem;
use std::ptr::NonNull;
use std::rc::Rc;

type Invoke<A, B, R> = unsafe fn(&Bound<A, B, R>, &A, &B) -> Option<R>;

/// Calls a closure with its target and two arguments.
///
/// The three fields change together: `invoke` is for the class of `target` and the type of `closure`.
pub(crate) struct Bound<A: ?Sized, B: ?Sized, R> {
    target: Cell<Weak<Object>>,
    invoke: Cell<Invoke<A, B, R>>,
    /// `None` if the closure [is stateless](is_stateless).
    closure: Cell<Option<Rc<dyn Any>>>,
}

/// Whether there is nothing to keep of an `F`, as with a method or a closure that captures nothing.
const fn is_stateless<F>() -> bool {
    size_of::<F>() == 0 && !mem::needs_drop::<F>()
}

impl<A: ?Sized, B: ?Sized, R> Bound<A, B, R> {
    pub(crate) const fn empty() -> Self {
        Self {
            target: Cell::new(Weak::new()),
            invoke: Cell::new(|_, _, _| None),
            closure: Cell::new(None),
        }
    }

    #[track_caller]
    pub(crate) fn new<T: RefObject, F>(target: &T, closure: F) -> Self
    where
        F: Fn(&T, &A, &B) -> R + 'static,
    {
        // Asked of `T`, so that the panic for an unmanaged value names its class.
        _ = target.weak();
        Self {
            target: Cell::new(target.as_object().weak()),
            invoke: Cell::new(Self::invoke::<T, F>),
            closure: Cell::new(if is_stateless::<F>() { None } else { Some(Rc::new(closure)) }),
        }
    }

    /// `None` if there is no living target.
    #[inline(always)]
    pub(crate) fn call(&self, first: &A, second: &B) -> Option<R> {
        // SAFETY: this function was stored with the other two fields.
        unsafe { self.invoke.get()(self, first, second) }
    }

    /// Keeps the target and the closure alive itself, since the closure may change `self`.
    ///
    /// # Safety
    ///
    /// The fields were made from a `T` and an `F`.
    unsafe fn invoke<T: RefObject, F>(&self, first: &A, second: &B) -> Option<R>
    where
        F: Fn(&T, &A, &B) -> R,
    {
        let target = self.target.get().upgrade()?;
        let kept = if const { is_stateless::<F>() } { None } else { self.closure() };
        let closure = match &kept {
            Some(closure) => Rc::as_ptr(closure) as *const F,
            None => NonNull::dangling().as_ptr(),
        };
        // SAFETY: the target is a `T`, and the closure is an `F`, and both are kept until after the
        // call. A stateless `F` takes no memory, and `new` was given one.
        let result = unsafe {
            let this = ObjectPtr::from_value(Retained::pointer(&target)).value::<T>();
            (*closure)(&*this.as_ptr(), first, second)
        };
        // Dropped by name, so that `result` is dropped too if a destructor panics.
        drop(kept);
        drop(target);
        Some(result)
    }

    #[inline(always)]
    fn closure(&self) -> Option<Rc<dyn Any>> {
        // SAFETY: nothing but a count's increment runs while this reference into the cell exists.
        unsafe { &*self.closure.as_ptr() }.clone()
    }

    /// The old closure is dropped last, so its destructor sees the new one.
    pub(crate) fn set(&self, other: Self) {
        self.target.set(other.target.get());
        self.invoke.set(other.invoke.get());
        drop(self.closure.replace(other.closure.into_inner()));
    }

    pub(crate) fn target(&self) -> Weak<Object> {
        self.target.get()
    }
}

impl<A: ?Sized, B: ?Sized, R> Clone for Bound<A, B, R> {
    fn clone(&self) -> Self {
        Self {
            target: self.target.clone(),
            invoke: self.invoke.clone(),
            closure: Cell::new(self.closure()),
        }
    }
}
