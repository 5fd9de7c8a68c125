//! What menu items and controls call.

use super::{Control, MenuItem, StockNode};
use crate::ccb::{Action, ControlEvents};
use crate::{Callback, Retain};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Handler {
    FromFile(Action),
    OfItem(Callback<MenuItem>),
    OfControl(ControlEvents, Callback<Control>),
}

impl Handler {
    /// `None` for a menu item's.
    fn events(&self) -> Option<ControlEvents> {
        match self {
            Self::FromFile(action) => action.events(),
            Self::OfItem(_) => None,
            Self::OfControl(events, _) => Some(*events),
        }
    }
}

/// A node's handlers. A change replaces the list, so a handler may make one while it is called.
#[derive(Default)]
pub(super) struct Handlers(Cell<Option<Rc<Vec<Handler>>>>);

impl Handlers {
    pub(super) fn push(&self, handler: Handler) {
        self.change(|handlers| handlers.push(handler));
    }

    fn change<R>(&self, change: impl FnOnce(&mut Vec<Handler>) -> R) -> R {
        let mut handlers = self.0.take().unwrap_or_default();
        let result = change(Rc::make_mut(&mut handlers));
        self.0.set(Some(handlers));
        result
    }

    /// The handlers that go are dropped once the list is back in place.
    fn remove(&self, goes: impl FnMut(&mut Handler) -> bool) {
        drop(self.change(|handlers| Vec::from_iter(handlers.extract_if(.., goes))));
    }
}

impl StockNode {
    /// Offers `call` each handler that the node has now, and says whether any ran.
    fn fire(&self, call: impl Fn(&Handler) -> bool) -> bool {
        // A handler may remove this node.
        let _alive = self.retain();
        let Some(handlers) = self.handlers.0.take() else { return false };
        self.handlers.0.set(Some(handlers.clone()));
        handlers.iter().fold(false, |ran, handler| call(handler) | ran)
    }
}

impl MenuItem {
    /// Presses the item, if it is enabled. Says whether a handler ran.
    pub fn activate(&self) -> bool {
        self.is_enabled()
            && self.fire(|handler| match handler {
                Handler::FromFile(action) if action.events().is_none() => {
                    action.call(ControlEvents::NONE).is_ok()
                }
                Handler::OfItem(callback) => callback.call(self).is_ok(),
                _ => false,
            })
    }

    /// Has [`activate`](Self::activate) call `callback` with this item, in place of the handler
    /// that it had from code or from its file.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (dialog, close) = (Retained::<ccb::Layer>::default(), Retained::<ccb::MenuItem>::default());
    /// close.set_callback(dialog.callback(|dialog, _item| dialog.set_visible(false)));
    /// assert!(close.activate() && !dialog.is_visible());
    /// ```
    #[doc(alias("setTarget", "setCallback"))]
    pub fn set_callback(&self, callback: Callback<MenuItem>) {
        self.handlers.remove(|handler| handler.events().is_none());
        self.handlers.push(Handler::OfItem(callback));
    }
}

impl Control {
    /// Calls the handlers of each of `events` in turn, if the control is enabled. Says whether one
    /// ran.
    #[doc(alias = "sendActionsForControlEvents")]
    pub fn send(&self, events: ControlEvents) -> bool {
        let send_one = |event: ControlEvents| {
            self.fire(|handler| match handler {
                _ if !handler.events().is_some_and(|own| own.intersects(event)) => false,
                Handler::FromFile(action) => action.call(event).is_ok(),
                Handler::OfControl(_, callback) => callback.call(self).is_ok(),
                Handler::OfItem(_) => false,
            })
        };
        let _alive = self.retain();
        self.is_enabled() && events.iter().fold(false, |ran, event| send_one(event) | ran)
    }

    /// Presses the control: a touch goes down on it, then up inside it. Says whether a handler ran.
    pub fn activate(&self) -> bool {
        let _alive = self.retain();
        self.send(ControlEvents::TOUCH_DOWN) | self.send(ControlEvents::TOUCH_UP_INSIDE)
    }

    /// Has each of `events` call `callback` with this control, after the handlers that it has.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (dialog, close) = (Retained::<ccb::Layer>::default(), Retained::<ccb::Control>::default());
    /// let hide = dialog.callback(|dialog, _control| dialog.set_visible(false));
    /// close.add_callback(ccb::ControlEvents::TOUCH_UP_INSIDE, hide);
    /// assert!(close.activate() && !dialog.is_visible());
    /// ```
    #[doc(alias = "addTargetWithActionForControlEvents")]
    pub fn add_callback(&self, events: ControlEvents, callback: Callback<Control>) {
        self.handlers.push(Handler::OfControl(events, callback));
    }

    /// Has `events` call nothing, whether their handlers came from code or from the file.
    #[doc(alias = "removeTargetWithActionForControlEvents")]
    pub fn remove_callbacks(&self, events: ControlEvents) {
        self.handlers.remove(|handler| match handler {
            Handler::FromFile(Action { events: Some(own), .. }) | Handler::OfControl(own, _) => {
                own.remove(events);
                own.is_empty()
            }
            _ => false,
        });
    }
}
