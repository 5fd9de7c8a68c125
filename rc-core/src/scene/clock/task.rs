//! What all actions, updates and timers have in common, and the list in which a node keeps its own.

use crate::scene::back_pointer::BackPointer;
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, RefObject, Retained, Slot, Weak, methods};
use std::any::TypeId;
use std::cell::Cell;
use std::iter::successors;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::scene) enum Kind {
    Action,
    Update,
    Repeating,
    Once,
}

/// Set in a task's stamp unless it is active.
const INACTIVE: u64 = 1;

#[derive(RefObject)]
#[repr(C)]
pub(in crate::scene) struct Task {
    // What a tick reads comes first.
    /// An entry in a clock is valid while it has the same stamp, but for [`INACTIVE`]. 64 bits never wrap.
    stamp: Cell<u64>,
    /// Cleared when the task ends.
    node: BackPointer<Object>,
    base: Object,
    /// Its neighbours in its node's list. Ending the task takes it out, so they make no lasting cycle.
    #[rc(owns)]
    newer: Slot<Task>,
    #[rc(owns)]
    older: Slot<Task>,
    /// What users name it by. Tasks that were made earlier have lower serial numbers.
    pub(in crate::scene) handle: Cell<Weak<Task>>,
    /// While it is paused and its entry is still valid, the tick in which it was paused. Otherwise 0.
    pub(super) paused_in: Cell<u64>,
    pub(in crate::scene) kind: Kind,
}

#[methods]
impl Task {
    /// Frees the closure of a task that has ended. If that is running, it is freed when it returns.
    /// `node` is `None` if it has died.
    #[rc(virtual)]
    pub(in crate::scene) fn discard(&self, node: Option<&Object>);

    /// The type of the function or closure that the user scheduled.
    #[rc(virtual)]
    pub(in crate::scene) fn handler_type(&self) -> Option<TypeId> {
        None
    }
}

impl Task {
    /// A task that belongs to no node yet, to put in a `base` field.
    #[inline]
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            base: Object::new(),
            newer: Slot::new(),
            older: Slot::new(),
            handle: Cell::new(Weak::new()),
            paused_in: Cell::new(0),
            stamp: Cell::new(INACTIVE),
            node: BackPointer::new(),
            kind,
        }
    }

    /// Its node, unless it has ended.
    #[inline(always)]
    pub(in crate::scene) fn node(&self) -> Option<Retained<Object>> {
        self.node.get()
    }

    /// Where its node is, or null if it has ended.
    #[inline(always)]
    pub(in crate::scene) fn node_address(&self) -> *const Object {
        self.node.address()
    }

    /// Whether its node is running and not paused, so that a clock has a valid entry for it.
    #[inline]
    pub(in crate::scene) fn is_active(&self) -> bool {
        self.stamp.get() & INACTIVE == 0
    }

    #[inline]
    pub(super) fn set_active(&self, is_active: bool) {
        self.stamp.set(self.stamp.get() & !INACTIVE | u64::from(!is_active));
    }

    #[inline]
    pub(in crate::scene) fn has_ended(&self) -> bool {
        !self.node.is_set()
    }

    /// Invalidates this task's entry in a clock, which drops it on its next pass.
    #[inline]
    pub(super) fn invalidate_entry(&self) {
        self.stamp.set(self.stamp.get() + 2);
        self.paused_in.set(0);
    }

    /// Stops it for good, and leaves it in its node's list.
    #[inline]
    fn expire(&self) {
        self.invalidate_entry();
        self.set_active(false);
        self.node.clear();
    }

    /// Ends it, and leaves [`discard`](Self::discard) to the caller.
    #[inline]
    pub(in crate::scene) fn end(&self) {
        if self.has_ended() {
            return;
        }
        self.expire();
        // The newest task has no way back to the list's head, so it stays until the next `add`.
        if let Some(newer) = self.newer.take() {
            newer.older.replace(self.take_older(Some(&newer)));
        }
    }

    /// Takes the next older task, and tells that which one now comes before it.
    #[inline]
    fn take_older(&self, newer: Option<&Retained<Self>>) -> Option<Retained<Self>> {
        self.older.take().inspect(|older| _ = older.newer.replace(newer.cloned()))
    }

    /// Ends it and frees its closure, unless it has ended already.
    pub(in crate::scene) fn cancel(&self) {
        if let Some(node) = self.node() {
            self.end();
            self.discard(Some(&node));
        }
    }
}

/// A task in one of a clock's lists.
pub(super) struct Entry<T: RefObject> {
    pub(super) task: Retained<T>,
    stamp: u64,
}

impl<T: RefObject<Base = Task> + std::ops::Deref<Target = Task>> Entry<T> {
    /// Replaces whatever entry `task`, which is active, has.
    #[inline]
    pub(super) fn new(task: Retained<T>) -> Self {
        task.invalidate_entry();
        Self { stamp: task.stamp.get(), task }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        self.stamp == self.task.stamp.get() & !INACTIVE
    }

    /// Whether its task is to run, now that the clock has come to it. If not, the clock drops the entry.
    #[inline(always)]
    pub(super) fn claim(&self) -> bool {
        if self.stamp == self.task.stamp.get() {
            return true;
        }
        if self.is_valid() {
            self.task.invalidate_entry();
        }
        false
    }
}

/// One node's tasks: a doubly linked list, newest first.
#[derive(Default)]
pub(in crate::scene) struct TaskList(Slot<Task>);

impl TaskList {
    #[inline]
    pub(in crate::scene) const fn new() -> Self {
        Self(Slot::new())
    }

    #[inline]
    pub(in crate::scene) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tasks that have not ended.
    #[inline]
    pub(in crate::scene) fn iter(&self) -> impl Iterator<Item = Retained<Task>> + use<> {
        successors(self.0.get(), |task| task.older.get()).filter(|task| !task.has_ended())
    }

    /// Shows each task to `visit`, which leaves the list as it is. The newest may have ended.
    #[inline]
    pub(in crate::scene) fn for_each(&self, visit: impl Fn(&Task)) {
        let mut next = self.0.get();
        while let Some(task) = next {
            visit(&task);
            next = task.older.get();
        }
    }

    /// Adds a task, which is not active yet. `node` is the owner of this list.
    #[inline]
    pub(in crate::scene) fn add(&self, node: &Object, task: &Retained<Task>) {
        task.node.set(node);
        task.handle.set(task.weak());
        let older = match self.0.replace(Some(task.clone())) {
            Some(head) if head.has_ended() => head.take_older(Some(task)),
            head => head.inspect(|head| _ = head.newer.replace(Some(task.clone()))),
        };
        task.older.replace(older);
    }

    /// Stops every task, and runs none of the user's code. It is for a node that is about to die.
    #[inline]
    pub(in crate::scene) fn expire(&self) {
        self.for_each(Task::expire);
    }

    /// Ends the tasks that `is_meant` accepts, and frees their closures.
    pub(in crate::scene) fn cancel(&self, node: Option<&Object>, is_meant: impl Fn(&Task) -> bool) {
        // A closure's destructor may schedule or cancel, so they are all ended first. They wait in a list of
        // their own, the oldest first.
        let (mut next, mut ended) = (self.0.get(), None);
        while let Some(task) = next {
            next = task.older.get();
            if is_meant(&task) {
                task.expire();
                let newer = task.newer.replace(ended);
                let older = task.take_older(newer.as_ref());
                newer.as_ref().map_or(&self.0, |newer| &newer.older).replace(older);
                ended = Some(task);
            }
        }
        let mut panic = FirstPanic::default();
        while let Some(task) = ended {
            ended = task.newer.take();
            panic.catch(|| task.discard(node));
        }
        panic.resume();
    }
}

impl Drop for TaskList {
    #[inline]
    fn drop(&mut self) {
        if !self.is_empty() {
            self.cancel(None, |_| true);
        }
    }
}
