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
    base: Object,
    /// An entry in a clock is valid while it has the same stamp, but for [`INACTIVE`]. 64 bits never wrap.
    stamp: Cell<u64>,
    /// Cleared when the task ends.
    node: BackPointer<Object>,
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
        self.expire();
        // The newest task has no way back to the list's head, so it stays until the next `add`.
        if let Some(newer) = self.newer.take() {
            let older = self.older.take();
            if let Some(older) = &older {
                older.newer.set(&newer);
            }
            newer.older.replace(older);
        }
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

    #[inline]
    fn all(&self) -> impl Iterator<Item = Retained<Task>> + use<> {
        successors(self.0.get(), |task| task.older.get())
    }

    /// The tasks that have not ended.
    #[inline]
    pub(in crate::scene) fn iter(&self) -> impl Iterator<Item = Retained<Task>> + use<> {
        self.all().filter(|task| !task.has_ended())
    }

    /// Adds a task, which is not active yet. `node` is the owner of this list.
    pub(in crate::scene) fn add(&self, node: &Object, task: &Task) {
        task.node.set(node);
        task.handle.set(task.weak());
        let head = self.0.replace(Some(task.into()));
        let older = head
            .as_ref()
            .and_then(|it| if it.has_ended() { it.older.take() } else { head.clone() });
        if let Some(older) = &older {
            older.newer.set(task);
        }
        task.older.replace(older);
    }

    /// Stops every task, and runs none of the user's code. It is for a node that is about to die.
    #[inline]
    pub(in crate::scene) fn expire(&self) {
        self.all().for_each(|task| task.expire());
    }

    /// Ends the tasks that `is_meant` accepts, and frees their closures.
    pub(in crate::scene) fn cancel(&self, node: Option<&Object>, is_meant: impl Fn(&Task) -> bool) {
        // A closure's destructor may schedule or cancel, so they are all ended first.
        let ended: smallvec::SmallVec<[Retained<Task>; 4]> =
            self.all().filter(|task| is_meant(task)).collect();
        ended.iter().for_each(|task| task.end());
        if let Some(head) = self.0.get().filter(|head| head.has_ended()) {
            let older = head.older.take();
            if let Some(older) = &older {
                older.newer.clear();
            }
            self.0.replace(older);
        }
        let mut panic = FirstPanic::default();
        ended.iter().rev().for_each(|task| panic.catch(|| task.discard(node)));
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
