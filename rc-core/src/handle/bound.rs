//! A closure that is bound to an object, which it holds weakly.

use super::{ObjectExt, Retained, Weak};
use crate::object::{Object, ObjectPtr, RefObject};
use std::any::Any;
use std::cell::Cell;
use std::mem;
use std::ptr::NonNull;
use std::rc::Rc;

type Invoke<A, B, R> = unsafe fn(&Bound<A, B, R>, ObjectPtr, &A, &B) -> R;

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
pub(crate) const fn is_stateless<F>() -> bool {
    size_of::<F>() == 0 && !mem::needs_drop::<F>()
}

impl<A: ?Sized, B: ?Sized, R> Bound<A, B, R> {
    pub(crate) const fn empty() -> Self {
        Self {
            target: Cell::new(Weak::new()),
            invoke: Cell::new(|_, _, _, _| unreachable!("there is no target to call it on")),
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
    ///
    /// The closure may replace itself or free its target, so this holds a count of the target, and
    /// `invoke` holds one of the closure. Each is dropped before the `return`, because Rust leaks a
    /// value that is being returned if a local's destructor panics.
    #[inline(always)]
    pub(crate) fn call(&self, first: &A, second: &B) -> Option<R> {
        let target = self.target.get().upgrade()?;
        // SAFETY: this function was stored with the other two fields, and `target` is kept (G1).
        let result = unsafe {
            let object = ObjectPtr::from_value(Retained::pointer(&target));
            self.invoke.get()(self, object, first, second)
        };
        drop(target);
        Some(result)
    }

    /// # Safety
    ///
    /// The closure is an `F`, and `target` is a `T` that stays alive during the call.
    unsafe fn invoke<T: RefObject, F>(&self, target: ObjectPtr, first: &A, second: &B) -> R
    where
        F: Fn(&T, &A, &B) -> R,
    {
        // SAFETY: the caller's promise.
        let target = unsafe { &*target.value::<T>().as_ptr() };
        if const { is_stateless::<F>() } {
            // SAFETY: an `F` takes no memory, and `new` was given one.
            return unsafe { NonNull::<F>::dangling().as_ref()(target, first, second) };
        }
        // SAFETY: an `F` that has state is stored, and this count keeps it.
        let closure =
            unsafe { Rc::from_raw(Rc::into_raw(self.closure().unwrap_unchecked()) as *const F) };
        let result = closure(target, first, second);
        drop(closure);
        result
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
