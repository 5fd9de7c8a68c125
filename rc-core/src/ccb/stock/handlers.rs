//! What a menu item or a control calls.

use crate::ccb::{Action, ControlEvents};
use crate::{Callback, Object, ObjectExt, RefObject, Retain};
use std::cell::Cell;
use std::rc::Rc;

/// Takes the sender and the event, and says whether the handler ran.
type Call = dyn Fn(&Object, ControlEvents) -> bool;

#[derive(Clone)]
pub(super) struct ButtonHandler {
    /// `None` for a menu item's.
    pub(super) events: Option<ControlEvents>,
    call: Rc<Call>,
}

impl ButtonHandler {
    pub(super) fn from_file(action: Action) -> Self {
        Self { events: action.events(), call: Rc::new(move |_, event| action.call(event).is_ok()) }
    }

    pub(super) fn from_code<S: RefObject>(
        events: Option<ControlEvents>,
        callback: Callback<S>,
    ) -> Self {
        let call = move |sender: &Object, _| {
            sender.downcast().is_some_and(|sender| callback.call(sender).is_ok())
        };
        Self { events, call: Rc::new(call) }
    }
}

/// A node's handlers. A change replaces the list, so a handler may make one while it is called.
#[derive(Default)]
pub(super) struct ButtonHandlers(Cell<Option<Rc<Vec<ButtonHandler>>>>);

impl ButtonHandlers {
    pub(super) fn push(&self, handler: ButtonHandler) {
        self.change(|handlers| handlers.push(handler));
    }

    /// The handlers that go are dropped once the list is back in place.
    pub(super) fn remove(&self, goes: impl FnMut(&mut ButtonHandler) -> bool) {
        drop(self.change(|handlers| Vec::from_iter(handlers.extract_if(.., goes))));
    }

    fn change<R>(&self, change: impl FnOnce(&mut Vec<ButtonHandler>) -> R) -> R {
        let mut handlers = self.0.take().unwrap_or_default();
        let result = change(Rc::make_mut(&mut handlers));
        self.0.set(Some(handlers));
        result
    }

    /// Calls the handlers of a control's `event`, or with none a menu item's. Says whether any ran.
    pub(super) fn call(&self, sender: &Object, event: Option<ControlEvents>) -> bool {
        // A handler may remove the sender.
        let _alive = sender.retain();
        let Some(handlers) = self.0.take() else { return false };
        self.0.set(Some(handlers.clone()));
        let due = handlers.iter().filter(|handler| match (handler.events, event) {
            (Some(own), Some(event)) => own.intersects(event),
            (own, event) => own == event,
        });
        due.fold(false, |ran, handler| (handler.call)(sender, event.unwrap_or_default()) | ran)
    }
}
