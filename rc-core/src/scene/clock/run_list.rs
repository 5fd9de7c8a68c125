//! The tasks that run in every tick: actions, and updates.

use super::task::{Entry, Kind, Task};
use crate::collections::gaps;
use crate::object::ExactClass;
use crate::scene::prefetch::{WORTHWHILE, prefetch};
use crate::thread::unwind::FirstPanic;
use crate::{Object, RefObject, methods};
use std::cell::{Cell, RefCell};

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
    /// Empty between passes, and kept for its memory.
    dropped: Cell<Vec<usize>>,
}

impl RunList {
    #[inline]
    pub(super) fn add(&self, entry: Entry<FrameTask>) {
        let added = &mut *self.added.borrow_mut();
        // A scene that is not ticked must not fill with invalid entries.
        if added.len() == added.capacity() {
            added.retain(Entry::is_valid);
            added.reserve(added.len());
        }
        added.push(entry);
    }

    /// Puts the tasks that were added in their places.
    pub(super) fn admit(&self) {
        let added = &mut *self.added.borrow_mut();
        let Some(first) = added.iter().map(|entry| entry.task.order()).min() else { return };
        let mut entries = self.entries.take();
        // New tasks nearly always belong at the end, and then only they are sorted.
        let from = match entries.last() {
            Some(last) if last.task.order() > first => {
                entries.partition_point(|it| it.task.order() < first)
            }
            _ => entries.len(),
        };
        entries.append(added);
        entries[from..].sort_by_key(|entry| entry.task.order());
        self.entries.set(entries);
    }

    pub(super) fn run(&self, dt: f32, panic: &mut FirstPanic) {
        let (mut entries, mut dropped) = (self.entries.take(), self.dropped.take());
        let mut pass = Pass { dt, entries: &entries, next: 0, dropped: &mut dropped, panic };
        while let Some(entry) = entries.get(pass.next) {
            entry.task.run_batch(&mut pass);
        }
        let kept = entries.len() - dropped.len();
        gaps::move_to_end(&mut entries, dropped.drain(..));
        entries.truncate(kept);
        self.entries.set(entries);
        self.dropped.set(dropped);
    }
}

/// One pass over a run list.
pub(in crate::scene) struct Pass<'a> {
    dt: f32,
    entries: &'a [Entry<FrameTask>],
    next: usize,
    /// The indices of the entries that it has found invalid.
    dropped: &'a mut Vec<usize>,
    panic: &'a mut FirstPanic,
}

impl Pass<'_> {
    /// Runs the next tasks, for as long as they are of the class of `like`. `run` is given the task and the
    /// tick's length.
    #[inline]
    pub(in crate::scene) fn run_while<T: RefObject>(&mut self, like: &T, run: impl Fn(&T, f32)) {
        let (entries, dt, mut next, class) =
            (self.entries, self.dt, self.next, ExactClass::of(like));
        let ahead = if entries.len() > WORTHWHILE { &entries[16..] } else { &[] };
        // After a panic, the caller goes on with the next task.
        self.panic.catch(|| {
            while next < entries.len() {
                let entry = &entries[next];
                let Some(task) = class.cast(Object::of(&*entry.task)) else { return };
                if next + 16 < ahead.len() {
                    // A task leads to its node, so they are asked for in two stages.
                    let header: *const Object = Object::of(&*ahead[next + 16].task);
                    prefetch(header.wrapping_byte_sub(T::HEADER_OFFSET), T::HEADER_OFFSET + 128);
                    prefetch(ahead[next].task.node_address(), 256);
                }
                next += 1;
                if entry.claim() { run(task, dt) } else { self.dropped.push(next - 1) }
            }
        });
        self.next = next;
    }
}
