//! Telling a list of weak handles which of its objects have died.

use super::Object;
use super::header::OBSERVED;
use crate::thread::Hold;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ptr;
use std::rc::Rc;

/// Receives the number of each [`Observer`] whose object has died.
pub(crate) type Inbox = RefCell<Vec<u32>>;

/// The addresses of an object and of an inbox, and the number to put in that.
type Key = (usize, usize, u32);

/// One thread's observers of living objects.
#[derive(Default)]
pub(crate) struct Observers(RefCell<BTreeMap<Key, Rc<Inbox>>>);

/// While this exists, its object's death puts a number in an inbox.
pub(crate) struct Observer {
    key: Key,
    thread: Hold,
}

impl Observer {
    /// `object` is managed, and no other observer has the same `inbox` and `number`.
    pub(crate) fn new(object: &Object, inbox: &Rc<Inbox>, number: u32) -> Self {
        let key = (ptr::from_ref(object).addr(), Rc::as_ptr(inbox).addr(), number);
        let thread = Hold::current();
        thread.observers.0.borrow_mut().insert(key, inbox.clone());
        object.weak.update(|word| word | OBSERVED);
        Self { key, thread }
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        self.thread.observers.0.borrow_mut().remove(&self.key);
    }
}

/// Tells the observers of `object` that it has died.
pub(super) fn notify(object: &Object) {
    let (thread, address) = (Hold::current(), ptr::from_ref(object).addr());
    let mut observers = thread.observers.0.borrow_mut();
    let own = (address, 0, 0)..(address + 1, 0, 0);
    for ((.., number), inbox) in observers.extract_if(own, |_, _| true) {
        inbox.borrow_mut().push(number);
    }
}
