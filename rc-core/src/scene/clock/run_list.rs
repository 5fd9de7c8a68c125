//! The tasks that run in every tick: actions, and updates.
//!
//! # Invariant
//!
//! - **P1.** During a pass, the entries before `kept` and those in `next..end` are initialised, and nothing
//!   else can reach them.

use super::task::{Entry, Kind, Task};
use crate::heap::prefetch::{WORTHWHILE, prefetch};
use crate::object::ExactClass;
use crate::thread::unwind::FirstPanic;
use crate::{Object, RefObject, Retained, heap, methods};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::ptr::NonNull;

/// A task that runs in every tick.
#[derive(RefObject)]
#[repr(C)]
pub(in crate::scene) struct FrameTask {
    base: Task,
    pub(in crate::scene) priority: i32,
}

#[methods]
impl FrameTask {
    #[inline]
    pub(in crate::scene) fn new(kind: Kind, priority: i32) -> Self {
        Self { base: Task::new(kind), priority }
    }

    /// Calls [`Pass::run_while`] for its own class. So a row of like tasks is one loop with their
    /// handler inlined, and not an indirect call for each.
    #[rc(virtual)]
    pub(in crate::scene) fn run_batch(&self, pass: &mut Pass<'_>);

    /// # Safety
    ///
    /// It has not ended, and its node is a `T`. The pointer is valid until that is next released.
    #[inline(always)]
    pub(in crate::scene) unsafe fn node_unchecked<T: RefObject>(&self) -> NonNull<T> {
        // SAFETY: the caller's promise, and B1.
        unsafe { heap::non_null(self.node_address().byte_sub(T::HEADER_OFFSET) as *mut T) }
    }

    #[inline]
    fn order(&self) -> (i32, u64) {
        (self.priority, self.handle.get().serial())
    }
}

/// Tasks by priority, and then in the order that they were scheduled.
#[derive(Default)]
pub(super) struct RunList {
    /// Taken out while a pass runs.
    entries: Cell<Vec<Entry<FrameTask>>>,
    /// Those that have been added since the last tick began.
    added: RefCell<Vec<Entry<FrameTask>>>,
    /// No entry of either has a later order than this.
    last: Cell<(i32, u64)>,
    /// Whether any that was added belongs before one that was there.
    is_unsorted: Cell<bool>,
}

impl RunList {
    #[inline]
    pub(super) fn add(&self, entry: Entry<FrameTask>) {
        let order = entry.task.order();
        if order > self.last.get() {
            self.last.set(order)
        } else {
            self.is_unsorted.set(true)
        }
        let added = &mut *self.added.borrow_mut();
        if added.len() == added.capacity() {
            make_room(added);
        }
        added.push(entry);
    }

    /// Puts the tasks that were added in their places.
    #[inline]
    pub(super) fn admit(&self) {
        if !self.added.borrow().is_empty() {
            self.admit_now();
        }
    }

    fn admit_now(&self) {
        let (added, mut entries) = (&mut *self.added.borrow_mut(), self.entries.take());
        let order = |entry: &Entry<FrameTask>| entry.task.order();
        if self.is_unsorted.take() {
            let first = added.iter().map(order).min();
            let from = entries.partition_point(|it| Some(order(it)) < first);
            entries.append(added);
            entries[from..].sort_by_key(order);
            self.last.set(entries.last().map(order).unwrap_or_default());
        }
        entries.append(added);
        self.entries.set(entries);
    }

    /// Runs each task, and closes up the places of the entries that it drops.
    #[inline]
    pub(super) fn run(&self, dt: f32, panic: &mut FirstPanic) {
        let mut entries = self.entries.take();
        let Range { start, end } = entries.as_mut_ptr_range();
        let last_to_prefetch = start.wrapping_add(entries.len().saturating_sub(2 * AHEAD));
        let is_long = entries.len() > WORTHWHILE;
        let mut pass = Pass { dt, kept: start, next: start, end, last_to_prefetch, is_long, panic };
        // SAFETY: the pass owns the entries meanwhile, and ends with those before `kept` (P1).
        unsafe {
            entries.set_len(0);
            while pass.next < end {
                // The batch may drop this task's entry.
                (*pass.next).task.clone().run_batch(&mut pass);
            }
            entries.set_len(pass.kept.offset_from_unsigned(start));
        }
        self.entries.set(entries);
    }
}

/// A scene that is not ticked must not fill with invalid entries.
#[cold]
fn make_room(added: &mut Vec<Entry<FrameTask>>) {
    added.retain(Entry::is_valid);
    added.reserve(added.len());
}

/// What a [`Pass`] does with each task of one class.
pub(in crate::scene) trait Batched: RefObject {
    /// How many of the [`HOT_BYTES`] come before the task's `FrameTask`.
    const HOT_BEFORE: usize = 0;

    /// Asks for the rest of the memory that its turn, which is near, will need. It may have ended.
    fn prefetch(&self, dt: f32);

    /// Says whether to keep its entry. One that is kept although it has ended goes in the next pass.
    ///
    /// # Safety
    ///
    /// The task has not ended.
    unsafe fn run(&self, dt: f32) -> bool;
}

/// How much of a task most ticks read.
pub(in crate::scene) const HOT_BYTES: usize = 128;
/// How many entries ahead a long list calls [`Batched::prefetch`]. That reads the task, which every list
/// therefore fetches twice as far ahead.
const AHEAD: usize = 16;

/// One pass over a run list.
pub(in crate::scene) struct Pass<'a> {
    dt: f32,
    kept: *mut Entry<FrameTask>,
    next: *mut Entry<FrameTask>,
    end: *mut Entry<FrameTask>,
    /// Up to here, `2 * AHEAD` more entries follow.
    last_to_prefetch: *mut Entry<FrameTask>,
    is_long: bool,
    panic: &'a mut FirstPanic,
}

impl Pass<'_> {
    /// Runs the next tasks, for as long as they are of the class of `like`.
    #[inline]
    pub(in crate::scene) fn run_while<T: Batched>(&mut self, like: &T) {
        let Self { dt, mut kept, mut next, end, last_to_prefetch, is_long, .. } = *self;
        let class = ExactClass::of(like);
        // After a panic, the caller goes on with the next task.
        self.panic.catch(|| {
            while next < end {
                // SAFETY: P1. An entry that moves to `kept` stays there while its task runs, and a task that
                // can be claimed has not ended.
                unsafe {
                    let task = Object::of(&*Retained::pointer(&(*next).task).as_ptr());
                    let Some(task) = class.cast(task) else { return };
                    if next < last_to_prefetch {
                        let far = Retained::pointer(&(*next.add(2 * AHEAD)).task).as_ptr();
                        prefetch(far.wrapping_byte_sub(T::HOT_BEFORE), HOT_BYTES);
                        if is_long
                            && let Some(near) = class.cast(Object::of(&*(*next.add(AHEAD)).task))
                        {
                            near.prefetch(dt);
                        }
                    }
                    let entry = next.read();
                    next = next.add(1);
                    if entry.claim() {
                        kept.write(entry);
                        kept = kept.add(1);
                        if !task.run(dt) {
                            kept = kept.sub(1);
                            kept.drop_in_place();
                        }
                    }
                }
            }
        });
        (self.kept, self.next) = (kept, next);
    }
}
