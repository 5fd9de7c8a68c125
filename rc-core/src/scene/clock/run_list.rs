//! The tasks that run in every tick: actions, and updates.

use super::task::{Entry, Kind, Task};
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
        let mut pass = Pass { dt, entries: self.entries.take(), next: 0, kept: 0, panic };
        while let Some(task) = pass.entries.get(pass.next).map(|entry| entry.task.clone()) {
            task.run_batch(&mut pass);
        }
        pass.entries.truncate(pass.kept);
        self.entries.set(pass.entries);
    }
}

/// One pass over a run list. It closes up the entries that it keeps as it goes.
pub(in crate::scene) struct Pass<'a> {
    dt: f32,
    entries: Vec<Entry<FrameTask>>,
    next: usize,
    kept: usize,
    panic: &'a mut FirstPanic,
}

impl Pass<'_> {
    /// Runs the next tasks, for as long as they are of the class of `like`. `run` is given the task, its
    /// node and the tick's length.
    #[inline]
    pub(in crate::scene) fn run_while<T: RefObject, N: RefObject>(
        &mut self,
        like: &T,
        run: impl Fn(&T, &N, f32),
    ) {
        let (entries, dt, next, kept) =
            (&mut self.entries[..], self.dt, &mut self.next, &mut self.kept);
        // After a panic, the caller goes on with the next task.
        self.panic.catch(|| {
            while *next < entries.len() {
                let entry = &entries[*next];
                if Object::of(&*entry.task).cast_like(like).is_none() {
                    return;
                }
                *next += 1;
                if entry.claim() {
                    entries.swap(*kept, *next - 1);
                    let task = &entries[*kept].task;
                    *kept += 1;
                    if let (Some(own), Some(node)) =
                        (Object::of(&**task).cast_like(like), task.node())
                        && let Some(node) = node.cast()
                    {
                        run(own, node, dt);
                    }
                }
            }
        });
    }
}
