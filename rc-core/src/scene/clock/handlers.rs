//! The updates and timers that hold a user's closure.

use super::run_list::{FrameTask, Pass};
use super::task::Task;
use super::timer::TimerTask;
use crate::{Object, ObjectExt, RefObject, methods};
use std::any::TypeId;
use std::cell::{RefCell, RefMut};
use std::marker::PhantomData;

/// A closure that takes a node of the class `T`. It is `None` once its task has been discarded.
pub(in crate::scene) struct Handler<T, F>(RefCell<Option<F>>, PhantomData<fn(T) -> T>);

impl<T: RefObject, F: FnMut(&T, f32)> Handler<T, F> {
    #[inline]
    pub(in crate::scene) fn new(closure: F) -> Self {
        Self(RefCell::new(Some(closure)), PhantomData)
    }

    #[inline(always)]
    fn call(&self, task: &Task, node: &Object, dt: f32) {
        // It is borrowed already if it has moved its node to another root, and ticks that.
        let Ok(closure) = self.0.try_borrow_mut() else { return };
        let mut lent = Lent { task, closure };
        if let (Some(closure), Some(node)) = (&mut *lent.closure, node.downcast()) {
            closure(node, dt);
        }
    }

    fn discard(&self) {
        if let Ok(mut closure) = self.0.try_borrow_mut() {
            closure.take();
        }
    }
}

/// A closure that is running. It is freed afterwards, after a panic too, if its task has ended.
struct Lent<'a, F> {
    task: &'a Task,
    closure: RefMut<'a, Option<F>>,
}

impl<F> Drop for Lent<'_, F> {
    #[inline]
    fn drop(&mut self) {
        if const { std::mem::needs_drop::<F>() } && self.task.has_ended() {
            self.closure.take();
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
        pass.run_while(
            self,
            #[inline(always)]
            |this, dt| {
                if let Some(node) = this.node() {
                    this.handler.call(this, &node, dt);
                }
            },
        );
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
        self.handler.call(self, node, dt);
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
