//! Controls and buttons.

use super::classes::Control;
use super::handlers::ButtonHandler;
use crate::ccb::{ControlEvents, Value};
use crate::{Callback, Retain, methods};

#[methods(__callable_unplaced)]
impl Control {
    /// The property `enabled`, which starts as `true`.
    pub fn is_enabled(&self) -> bool {
        self.property("enabled") == Some(true)
    }

    /// Sets [`is_enabled`](Self::is_enabled).
    #[rc(virtual)]
    pub fn set_enabled(&self, enabled: bool) {
        self.store("enabled", &Value::Check(enabled));
    }

    /// The property `selected`, which starts as `false`. Touches do not change it.
    pub fn is_selected(&self) -> bool {
        self.property("selected") == Some(true)
    }

    /// Sets [`is_selected`](Self::is_selected).
    #[rc(virtual)]
    pub fn set_selected(&self, selected: bool) {
        self.store("selected", &Value::Check(selected));
    }

    /// Whether a finger is on the control.
    pub fn is_highlighted(&self) -> bool {
        self.state.is_highlighted.get()
    }

    /// Sets [`is_highlighted`](Self::is_highlighted).
    #[rc(virtual)]
    pub fn set_highlighted(&self, highlighted: bool) {
        self.state.is_highlighted.set(highlighted);
    }

    /// Calls the handlers of each of `events` in turn, whether or not the control is enabled. Says
    /// whether one ran.
    #[doc(alias = "sendActionsForControlEvents")]
    pub fn send(&self, events: ControlEvents) -> bool {
        let _alive = self.retain();
        events.iter().fold(false, |ran, event| self.handlers.call(self, Some(event)) | ran)
    }

    /// Presses the control, if it is enabled: a touch goes down on it, then up inside it. Says
    /// whether a handler ran.
    pub fn activate(&self) -> bool {
        self.is_enabled() && self.send(ControlEvents::TOUCH_DOWN | ControlEvents::TOUCH_UP_INSIDE)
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
        self.handlers.push(ButtonHandler::from_code(Some(events), callback));
    }

    /// Has `events` call nothing, whether their handlers came from code or from the file.
    #[doc(alias = "removeTargetWithActionForControlEvents")]
    pub fn remove_callbacks(&self, events: ControlEvents) {
        self.handlers.remove(|handler| {
            handler.events = handler.events.map(|own| own - events);
            handler.events == Some(ControlEvents::NONE)
        });
    }
}
