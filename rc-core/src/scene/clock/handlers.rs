//! The updates and timers that hold a user's closure.

use super::run_list::{Batched, FrameTask, Pass};
use super::task::Task;
use super::timer::TimerTask;
use crate::heap::prefetch::prefetch;
use crate::{Object, ObjectExt, RefObject, Retained, methods};
use std::any::TypeId;
use std::cell::Cell;
use std::marker::PhantomData;

/// A closure that takes a node of the class `T`. It is `None` while it runs, and once its task has been discarded.
pub(in crate::scene) struct Handler<T, F>(Cell<Option<F>>, PhantomData<fn(T) -> T>);

impl<T: RefObject, F: FnMut(&T, f32)> Handler<T, F> {
    #[inline]
    pub(in crate::scene) fn new(closure: F) -> Self {
        Self(Cell::new(Some(closure)), PhantomData)
    }

    #[inline(always)]
    fn call(&self, task: &Task, node: &T, dt: f32) {
        // It is lent already if it has moved its node to another root, and ticks that.
        let mut lent = Lent { task, home: &self.0, closure: self.0.take() };
        if let Some(closure) = &mut lent.closure {
            closure(node, dt);
        }
    }

    fn discard(&self) {
        self.0.take();
    }
}

/// A closure that is running. It goes back afterwards, after a panic too, unless its task has ended.
struct Lent<'a, F> {
    task: &'a Task,
    home: &'a Cell<Option<F>>,
    closure: Option<F>,
}

impl<F> Drop for Lent<'_, F> {
    #[inline(always)]
    fn drop(&mut self) {
        if !(const { std::mem::needs_drop::<F>() } && self.task.has_ended()) {
            self.home.set(self.closure.take());
        }
    }
}

#[derive(RefObject)]
#[repr(C)]
pub(in crate::scene) struct UpdateHandler<T: RefObject, F: FnMut(&T, f32) + 'static> {
    pub(in crate::scene) base: FrameTask,
    pub(in crate::scene) handler: Handler<T, F>,
}

#[methods]
impl<T: RefObject, F: FnMut(&T, f32) + 'static> UpdateHandler<T, F> {
    #[rc(override)]
    fn run_batch(&self, pass: &mut Pass) {
        pass.run_while(self);
    }

    #[rc(override)]
    fn discard(&self, _: Option<&Object>) {
        self.handler.discard();
    }

    #[rc(override)]
    fn handler_type(&self) -> Option<TypeId> {
        Some(TypeId::of::<F>())
    }
}

#[allow(unsafe_code)]
impl<T: RefObject, F: FnMut(&T, f32) + 'static> Batched for UpdateHandler<T, F> {
    /// The node's count, and the last of its own class's fields.
    #[inline(always)]
    fn prefetch(&self, _: f32) {
        let header = self.node_address();
        prefetch(header, 1);
        prefetch(header.wrapping_byte_add(size_of::<T>() - T::HEADER_OFFSET - 1), 1);
    }

    #[inline(always)]
    unsafe fn run(&self, dt: f32) -> bool {
        // SAFETY: the caller's promise, and an update is only given to the `T` that it was made for.
        let node = unsafe { Retained::share(self.node_unchecked::<T>()) };
        self.handler.call(self, &node, dt);
        true
    }
}

/// `Given` is the type of what the user scheduled, which `F` may wrap.
#[derive(RefObject)]
pub(in crate::scene) struct TimerHandler<T: RefObject, F: FnMut(&T, f32) + 'static, Given: 'static>
{
    pub(in crate::scene) base: TimerTask,
    pub(in crate::scene) handler: Handler<T, F>,
    pub(in crate::scene) given: PhantomData<fn() -> Given>,
}

#[methods]
impl<T: RefObject, F: FnMut(&T, f32) + 'static, Given: 'static> TimerHandler<T, F, Given> {
    #[rc(override)]
    fn fire(&self, node: &Object, dt: f32) {
        if let Some(node) = node.downcast() {
            self.handler.call(self, node, dt);
        }
    }

    #[rc(override)]
    fn discard(&self, _: Option<&Object>) {
        self.handler.discard();
    }

    #[rc(override)]
    fn handler_type(&self) -> Option<TypeId> {
        Some(TypeId::of::<Given>())
    }
}
