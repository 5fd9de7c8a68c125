//! The table of this thread's singletons. `class::shared` decides what goes in it.

use super::{ObjectExt, Retain, Retained, Weak};
use crate::object::{Class, Object, ObjectPtr, RefObject};
use crate::thread::unwind::discard;
use crate::thread::{Hold, ThreadPtr};
use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{mem, ptr};

const SHORTCUTS: usize = 64;

/// How the thread holds a class's instance.
#[derive(Clone, Copy, Debug)]
pub enum Ownership {
    /// It retains the instance.
    Strong,
    /// The instance lives only as long as others retain it.
    Weak,
}

enum Instance {
    Strong(Retained<Object>),
    Weak(Weak<Object>),
}

impl Instance {
    fn get(&self) -> Option<Retained<Object>> {
        match self {
            Self::Strong(instance) => Some(instance.clone()),
            Self::Weak(instance) => instance.upgrade(),
        }
    }
}

struct Entry {
    class: TypeId,
    instance: Option<Instance>,
    is_being_made: bool,
    /// An instance has been released during thread exit. The next one is kept for good, or a
    /// destructor that asks for it could have it made again without end.
    has_gone: bool,
}

impl Entry {
    fn retained(&self) -> Option<&Retained<Object>> {
        match &self.instance {
            Some(Instance::Strong(instance)) => Some(instance),
            _ => None,
        }
    }
}

pub(crate) struct Singletons {
    /// In the order in which their instances were finished.
    entries: RefCell<Vec<Entry>>,
    /// A cache: a class, and the instance that its entry retains. Classes may share an index.
    shortcuts: [Cell<(*const Class, ObjectPtr)>; SHORTCUTS],
    /// See [`before_exit`].
    last_job: Cell<Option<fn()>>,
    is_exiting: Cell<bool>,
}

const NO_SHORTCUT: (*const Class, ObjectPtr) = (ptr::null(), ObjectPtr::DANGLING);

impl Default for Singletons {
    fn default() -> Self {
        Self {
            entries: RefCell::default(),
            shortcuts: [const { Cell::new(NO_SHORTCUT) }; _],
            last_job: Cell::new(None),
            is_exiting: Cell::new(false),
        }
    }
}

impl Singletons {
    /// The newest goes first, so each destructor can still reach the singletons that it was made with.
    pub(crate) fn at_exit(&self) {
        // A panic that left a thread-local's destructor would abort the process.
        if let Some(job) = self.last_job.take() {
            catch_unwind(job).unwrap_or_else(discard);
        }
        self.is_exiting.set(true);
        let newest = || {
            let entries = self.entries.borrow();
            Some(entries.iter().rfind(|it| it.retained().is_some() && !it.has_gone)?.class)
        };
        while let Some(class) = newest() {
            catch_unwind(AssertUnwindSafe(|| self.replace(class, None))).unwrap_or_else(discard);
        }
    }
}

/// Has `job` run when this thread exits, while it still has all its singletons. It replaces any earlier job.
#[cfg_attr(not(feature = "scene"), expect(dead_code))]
pub(crate) fn before_exit(job: fn()) {
    Hold::current().singletons.last_job.set(Some(job));
}

/// This thread's instance of `T`, if it has one.
#[inline(always)]
pub fn try_shared<T: RefObject>() -> Option<Retained<T>> {
    let class = T::CLASS;
    // SAFETY: nothing gives up a hold here. A shortcut for this class was made by `look_up::<T>` from
    // a `T` that an entry retains, and `replace` clears the shortcuts before that changes.
    unsafe {
        let thread = ThreadPtr::existing()?;
        match thread.singletons.shortcut(class).get() {
            (found, instance) if ptr::eq(found, class) => Some(Retained::share(instance.value())),
            _ => thread.singletons.look_up(class),
        }
    }
}

/// Makes `instance` this thread's `T`, and releases the one that it had.
#[track_caller]
pub fn set_shared<T: RefObject>(instance: &T, ownership: Ownership) {
    let instance = match ownership {
        Ownership::Strong => Instance::Strong(instance.retain().into_object()),
        Ownership::Weak => Instance::Weak(instance.as_object().weak()),
    };
    Hold::current().singletons.replace(TypeId::of::<T>(), Some(instance));
}

/// Leaves this thread with no `T`, and releases the one that it had.
pub fn purge_shared<T: RefObject>() {
    Hold::current().singletons.replace(TypeId::of::<T>(), None);
}

/// Marks a class as being made, until this is dropped.
pub(crate) struct Making {
    thread: Hold,
    class: TypeId,
    pub(crate) has_failed: bool,
}

impl Making {
    /// Returns `None` if `T` is being made already.
    pub(crate) fn start<T: RefObject>() -> Option<Self> {
        let (thread, class) = (Hold::current(), TypeId::of::<T>());
        let was_being_made =
            thread.singletons.edit(class, |entry| mem::replace(&mut entry.is_being_made, true));
        (!was_being_made).then(|| Self { thread, class, has_failed: true })
    }

    /// Whether `T` is being made, and has no instance yet.
    pub(crate) fn awaits<T: RefObject>() -> bool {
        let is_being_made = |entry: &Entry| entry.class == TypeId::of::<T>() && entry.is_being_made;
        let thread = Hold::current();
        thread.singletons.entries.borrow().iter().any(is_being_made) && try_shared::<T>().is_none()
    }
}

impl Drop for Making {
    fn drop(&mut self) {
        let singletons = &self.thread.singletons;
        singletons.edit(self.class, |entry| entry.is_being_made = false);
        if self.has_failed {
            singletons.replace(self.class, None);
        }
    }
}

/// Every singleton that this thread retains.
#[cfg(feature = "leak-check")]
pub(crate) fn instances() -> Vec<Retained<Object>> {
    let thread = Hold::current();
    thread.singletons.entries.borrow().iter().filter_map(Entry::retained).cloned().collect()
}

impl Singletons {
    #[inline(always)]
    fn shortcut(&self, class: &'static Class) -> &Cell<(*const Class, ObjectPtr)> {
        &self.shortcuts[ptr::from_ref(class).addr() / 128 % SHORTCUTS]
    }

    /// `class` is the caller's copy of `T::CLASS`, of which a program may have several.
    #[cold]
    fn look_up<T: RefObject>(&self, class: &'static Class) -> Option<Retained<T>> {
        let entries = self.entries.borrow();
        let entry = entries.iter().find(|it| it.class == TypeId::of::<T>())?;
        let instance = entry.instance.as_ref()?.get()?;
        // SAFETY: a handle's pointer is valid for the whole allocation (G1).
        let object = unsafe { ObjectPtr::from_value(Retained::pointer(&instance)) };
        let instance = instance.try_cast().ok()?;
        // A shortcut would outlive an instance that is held weakly.
        if entry.retained().is_some() {
            self.shortcut(class).set((class, object));
        }
        Some(instance)
    }

    /// Changes the entry of `class`, which becomes the newest.
    fn edit<R>(&self, class: TypeId, change: impl FnOnce(&mut Entry) -> R) -> R {
        let mut entries = self.entries.borrow_mut();
        let old = entries.extract_if(.., |entry| entry.class == class).next();
        let new = || Entry { class, instance: None, is_being_made: false, has_gone: false };
        change(entries.push_mut(old.unwrap_or_else(new)))
    }

    fn replace(&self, class: TypeId, instance: Option<Instance>) {
        self.shortcuts.iter().for_each(|shortcut| shortcut.set(NO_SHORTCUT));
        let released = self.edit(class, |entry| {
            if entry.has_gone && entry.retained().is_some() {
                return instance;
            }
            entry.has_gone |= self.is_exiting.get() && entry.retained().is_some();
            mem::replace(&mut entry.instance, instance)
        });
        drop(released);
    }
}
