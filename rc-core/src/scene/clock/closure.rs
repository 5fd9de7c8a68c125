//! What depends on the types of a task's node and closure.

use super::rota::Round;
use super::task::{Kind, Task};
use crate::handle::is_stateless;
use crate::object::ObjectPtr;
use crate::{Node, ObjectExt, RefCounted, RefObject, Retained};
use std::any::{TypeId, type_name};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

pub(super) struct Methods {
    /// Does nothing if the task has ended. A one-shot timer ends just before its handler runs.
    run: unsafe fn(&Task, f32),
    /// Frees the closure, unless it is running: then `run` does when it returns.
    discard: unsafe fn(&Task),
    /// Runs the next turns of a rota, for as long as they have these methods.
    pub(super) run_turns: fn(&mut Round<'_>),
    pub(super) handler: Handler,
}

/// The methods of a turn whose task is not active.
pub(super) static SKIP: Methods = Methods {
    run: |_, _| (),
    discard: |_| (),
    run_turns: |round| round.run_while_alike(|_, _| ()),
    handler: Handler::of::<()>(),
};

/// Tells one handler from another.
#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub(super) id: TypeId,
    path: fn() -> &'static str,
}

impl Handler {
    pub(super) const fn of<F: 'static>() -> Self {
        Self { id: TypeId::of::<F>(), path: type_name::<F> }
    }

    /// The last part of its path, which for a closure is no method's name.
    pub(super) fn method_name(self) -> Option<&'static str> {
        Some((self.path)().rsplit_once(':')?.1.trim_start_matches("r#"))
    }
}

/// A task's node. It owns no count, and is valid until the task ends (C1).
#[derive(Clone, Copy)]
pub(super) struct Target(NonNull<Node>);

impl Target {
    /// # Safety
    ///
    /// Its task has not ended, and was made for a `T`.
    #[inline(always)]
    unsafe fn retain<T: RefObject>(self) -> Retained<T> {
        // SAFETY: the caller's promise, and C1.
        unsafe { Retained::share(ObjectPtr::from_value(self.0).value()) }
    }
}

#[derive(RefObject)]
struct Closure<T: 'static, F: 'static> {
    base: Task,
    /// Empty while it runs, and once it has been discarded.
    handler: Cell<Option<F>>,
    /// The class that the handler takes.
    node: PhantomData<fn(T) -> T>,
}

impl Task {
    /// Makes a paused task and adds it to its node's timers, which end it in time (C1). `node` is a
    /// base of `object`, and `Identity` is the handler that the user gave.
    #[inline(always)]
    pub(super) fn add<T: RefObject, Identity: 'static, F: FnMut(&T, f32) + 'static>(
        (object, node): (&T, &Node),
        kind: Kind,
        interval: f32,
        handler: F,
    ) -> Retained<Self> {
        assert!(ptr::eq(crate::Object::of(object), &**node));
        let methods = &const {
            Methods {
                run: Closure::<T, F>::run,
                discard: Closure::<T, F>::discard,
                run_turns: Closure::<T, F>::run_turns,
                handler: Handler::of::<Identity>(),
            }
        };
        let base = Self::base(methods, Target(Node::counted_ptr(node)), kind, interval);
        let closure =
            Closure::<T, F> { base, handler: Cell::new(Some(handler)), node: PhantomData };
        let task: Retained<Self> = Retained::unrecorded(closure).upcast();
        task.own.set(task.weak());
        node.timers_to_add_to().push(&task);
        task
    }

    /// Its node, unless it has ended.
    #[inline]
    pub(super) fn node(&self) -> Option<Retained<Node>> {
        // SAFETY: just checked, and every task is made for a node.
        (!self.has_ended()).then(|| unsafe { self.target.retain() })
    }

    /// See [`Methods::run`].
    #[inline]
    pub(super) fn run(&self, dt: f32) {
        // SAFETY: these are the task's own methods.
        unsafe { (self.methods.run)(self, dt) }
    }

    /// See [`Methods::discard`].
    #[inline]
    pub(super) fn discard(&self) {
        // SAFETY: these are the task's own methods.
        unsafe { (self.methods.discard)(self) }
    }
}

impl<T: RefObject, F: FnMut(&T, f32) + 'static> Closure<T, F> {
    /// A method, or a closure that captures nothing. Calling it reads nothing of its task.
    const IS_BARE: bool = is_stateless::<F>();

    /// # Safety
    ///
    /// `Task::add` made `task` with these types.
    #[inline(always)]
    unsafe fn of(task: &Task) -> &Self {
        // SAFETY: it was placed inside a `Self`, and is reached only through handles.
        unsafe { ObjectPtr::from_header(task).value::<Self>().as_ref() }
    }

    /// # Safety
    ///
    /// As for [`of`](Self::of).
    unsafe fn run(task: &Task, dt: f32) {
        /// Puts the closure back, after a panic too, unless its task has ended meanwhile.
        struct Running<'a, F>(&'a Task, &'a Cell<Option<F>>, Option<F>);

        impl<F> Drop for Running<'_, F> {
            #[inline(always)]
            fn drop(&mut self) {
                if !self.0.has_ended() && self.2.is_some() {
                    self.1.set(self.2.take());
                }
            }
        }

        if task.has_ended() {
            return;
        }
        // SAFETY: the caller's promise, and just checked.
        let (this, node) = unsafe { (Self::of(task), task.target.retain::<T>()) };
        // It is missing if the handler has moved its node to another root, and ticks that.
        let mut running = Running(task, &this.handler, this.handler.take());
        if task.kind == Kind::Once {
            task.end();
        }
        if let Some(handler) = &mut running.2 {
            handler(&node, dt);
        }
    }

    /// # Safety
    ///
    /// As for [`of`](Self::of).
    unsafe fn discard(task: &Task) {
        // SAFETY: the caller's promise.
        unsafe { Self::of(task) }.handler.take();
    }

    /// A loop for each handler, so that a run of one kind makes no indirect call.
    fn run_turns(round: &mut Round<'_>) {
        /// Keeps a bare handler from running inside itself, as the empty cell does for the others.
        struct Updating<'a>(&'a Cell<bool>);

        impl Drop for Updating<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.set(false);
            }
        }

        let dt = round.dt;
        round.run_while_alike(
            #[inline(always)]
            |target, seat| {
                if !Self::IS_BARE {
                    return seat.task().run(dt);
                }
                // SAFETY: the turn has these methods, so they are its task's own, and that task is
                // active (C2) and has not ended.
                let (object, node) = unsafe { (target.retain::<T>(), target.0.as_ref()) };
                if !node.is_updating().replace(true) {
                    let _updating = Updating(node.is_updating());
                    // SAFETY: its task has an `F`, which has no bytes and no destructor. Only this
                    // line uses it, and the flag shows that it is not in use.
                    let handler = unsafe { NonNull::<F>::dangling().as_mut() };
                    handler(&object, dt);
                }
            },
        );
    }
}
