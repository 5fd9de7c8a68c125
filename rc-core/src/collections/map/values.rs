//! The counts that a map owns.
//!
//! They are kept apart from its keys, so that nothing that a key's `Ord`, `Clone` or `Drop` does can
//! release a value that a walk has lent.

use crate::collections::slab::{ListKey, Slab};
use crate::{RefCounted, Retained};
use std::cell::{Cell, RefCell};
use std::ptr;

pub(super) struct Values<T: RefCounted> {
    slab: RefCell<Slab<Retained<T>>>,
    /// The serial number of the value that was added last.
    newest: Cell<u64>,
    loans: Cell<usize>,
    /// What has been removed while there were loans. It is released when the last one ends.
    removed: RefCell<Vec<Retained<T>>>,
}

impl<T: RefCounted> Values<T> {
    pub(super) const fn new() -> Self {
        Self {
            slab: RefCell::new(Slab::new()),
            newest: Cell::new(0),
            loans: Cell::new(0),
            removed: RefCell::new(Vec::new()),
        }
    }

    pub(super) fn insert(&self, value: Retained<T>) -> ListKey {
        let id = self.slab.borrow_mut().insert(|_| value);
        self.newest.set(id.serial);
        id
    }

    #[inline]
    pub(super) fn get(&self, id: ListKey) -> Option<Retained<T>> {
        self.slab.borrow().get(id).cloned()
    }

    pub(super) fn is(&self, id: ListKey, object: &T) -> bool {
        self.slab.borrow().get(id).is_some_and(|value| ptr::eq(&**value, object))
    }

    /// This is the only way for a count to leave the slab.
    pub(super) fn remove(&self, id: ListKey) -> Option<Retained<T>> {
        let mut slab = self.slab.borrow_mut();
        let value = slab.get(id)?;
        if self.loans.get() > 0 {
            self.removed.borrow_mut().push(value.clone());
        }
        slab.remove(id.slot)
    }

    pub(super) fn loan(&self) -> Loan<'_, T> {
        self.loans.set(self.loans.get().checked_add(1).expect("too many forgotten iterators"));
        Loan { values: self, newest: self.newest.get() }
    }

    /// Shows each count that this owns, unless they are being changed.
    pub(super) fn for_each_held(&self, show: impl FnMut(&Retained<T>)) {
        if let (Ok(slab), Ok(removed)) = (self.slab.try_borrow(), self.removed.try_borrow()) {
            slab.values().chain(&*removed).for_each(show);
        }
    }
}

/// While one exists, no value is released.
pub(super) struct Loan<'a, T: RefCounted> {
    values: &'a Values<T>,
    /// The serial number of the newest value when the loan began.
    newest: u64,
}

impl<T: RefCounted> Loan<'_, T> {
    /// Lends a value that was there when the loan began, and still is.
    #[inline]
    pub(super) fn get(&self, id: ListKey) -> Option<&T> {
        if id.serial > self.newest {
            return None;
        }
        let value = Retained::pointer(self.values.slab.borrow().get(id)?);
        // SAFETY: the slab has a count, and `remove` keeps one until this loan has ended.
        #[allow(unsafe_code)]
        Some(unsafe { value.as_ref() })
    }

    pub(super) fn is_the_only_one(&self) -> bool {
        self.values.loans.get() == 1
    }
}

impl<T: RefCounted> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        self.values.loans.update(|loans| loans - 1);
        if self.values.loans.get() == 0 {
            drop(self.values.removed.take());
        }
    }
}
