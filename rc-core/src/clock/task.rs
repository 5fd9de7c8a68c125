//! One scheduled closure.

use crate::{Object, RefCounted, RefObject, Retained, Slot, Weak};
use std::any::{TypeId, type_name};
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Update,
    Repeating,
    Once,
    #[cfg(feature = "ccb")]
    Timeline,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// Its node is running.
    Active,
    Paused,
    Ended,
}

/// What depends on the type of a task's closure.
pub(super) struct Methods {
    /// Does nothing if the task has ended. A one-shot timer ends just before its handler runs.
    pub(super) run: fn(&Task, f32),
    /// Frees the closure, unless it is running: then `run` does when it returns.
    pub(super) discard: fn(&Task),
    /// The node, unless the task has ended.
    pub(super) node: fn(&Task) -> Option<Retained<Object>>,
    pub(super) handler: Handler,
}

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

#[derive(RefObject)]
pub(super) struct Task {
    base: Object,
    pub(super) methods: &'static Methods,
    pub(super) kind: Kind,
    /// It is `Ended` from before its node's destructor starts: see `Timing::expire`.
    pub(super) state: Cell<State>,
    /// Changes when its entry in a clock stops counting.
    pub(super) stamp: Cell<u32>,
    /// The clock that has an entry with that stamp, or 0.
    pub(super) clock: Cell<u64>,
    /// Tasks that were scheduled earlier have lower numbers.
    pub(super) order: Cell<u64>,
    pub(super) interval: Cell<f32>,
    /// How often it has fired in the tick that is running.
    pub(super) rounds: Cell<u32>,
    /// The times on its clock at which it is due, and at which it was last paused.
    pub(super) due: Cell<f64>,
    pub(super) paused_at: Cell<f64>,
    /// The number of the last tick that had begun then.
    pub(super) paused_in: Cell<u64>,
    /// The tasks of the same node.
    #[rc(owns)]
    pub(super) older: Slot<Task>,
    pub(super) newer: Cell<Weak<Task>>,
}

#[derive(RefObject)]
struct Closure<T: 'static, F: 'static> {
    base: Task,
    /// It owns no count, and is valid until the task ends.
    node: NonNull<T>,
    handler: RefCell<Option<F>>,
}

impl Task {
    /// Makes a paused task. The caller must see to it that it ends before `node` dies.
    #[inline]
    #[track_caller]
    pub(super) fn new<T: RefObject, Identity: 'static, F: FnMut(&T, f32) + 'static>(
        node: &T,
        kind: Kind,
        interval: f32,
        handler: F,
    ) -> Retained<Self> {
        let base = Self {
            base: Object::new(),
            methods: &const {
                Methods {
                    run: Closure::<T, F>::run,
                    discard: Closure::<T, F>::discard,
                    node: |task| Some(Closure::<T, F>::of(task).retain_node()?.into_object()),
                    handler: Handler::of::<Identity>(),
                }
            },
            kind,
            state: Cell::new(State::Paused),
            stamp: Cell::new(0),
            clock: Cell::new(0),
            order: Cell::new(0),
            interval: Cell::new(interval),
            rounds: Cell::new(0),
            due: Cell::new(span(interval)),
            paused_at: Cell::new(0.0),
            paused_in: Cell::new(0),
            older: Slot::new(),
            newer: Cell::new(Weak::new()),
        };
        let (node, handler) = (T::counted_ptr(node), RefCell::new(Some(handler)));
        Retained::unrecorded(Closure { base, node, handler }).upcast()
    }

    /// Makes whatever entry a clock has for this task count no longer.
    #[inline]
    pub(super) fn unlist(&self) {
        self.stamp.update(|stamp| stamp.wrapping_add(1));
        self.clock.set(0);
    }

    #[inline]
    pub(super) fn is_timed(&self) -> bool {
        matches!(self.kind, Kind::Repeating | Kind::Once)
    }
}

/// An interval on a clock. It is a quarter of a millionth short, so that three ticks of 0.1 reach 0.3
/// however each `f32` was rounded.
#[inline]
pub(super) fn span(interval: f32) -> f64 {
    f64::from(interval) * (1.0 - 2.0 * f64::from(f32::EPSILON))
}

#[allow(unsafe_code)]
impl<T: RefObject, F: FnMut(&T, f32) + 'static> Closure<T, F> {
    #[inline(always)]
    fn of(task: &Task) -> &Self {
        // SAFETY: only the methods that `Task::new` gave a task call this, each with that task, which
        // it placed inside a `Self`. Tasks are reached only through handles, so it is managed.
        unsafe { crate::object::ObjectPtr::from_header(task).value::<Self>().as_ref() }
    }

    #[inline(always)]
    fn retain_node(&self) -> Option<Retained<T>> {
        // SAFETY: a task ends before its node dies.
        (self.state.get() != State::Ended).then(|| unsafe { Retained::share(self.node) })
    }

    fn run(task: &Task, dt: f32) {
        /// Frees the closure of a task that ended while it ran, after a panic too.
        struct Finish<'a, T: RefObject, F: FnMut(&T, f32) + 'static>(&'a Closure<T, F>);

        impl<T: RefObject, F: FnMut(&T, f32)> Drop for Finish<'_, T, F> {
            #[inline(always)]
            fn drop(&mut self) {
                if std::mem::needs_drop::<F>() && self.0.state.get() == State::Ended {
                    Closure::<T, F>::discard(self.0);
                }
            }
        }

        let this = Self::of(task);
        let Some(node) = this.retain_node() else { return };
        let _finish = Finish(this);
        // It is borrowed if the handler has moved its node to another root, and ticks that.
        let Ok(mut handler) = this.handler.try_borrow_mut() else { return };
        if this.kind == Kind::Once {
            this.end();
        }
        if let Some(handler) = &mut *handler {
            handler(&node, dt);
        }
    }

    fn discard(task: &Task) {
        let handler = Self::of(task).handler.try_borrow_mut().map(|mut handler| handler.take());
        drop(handler);
    }
}
