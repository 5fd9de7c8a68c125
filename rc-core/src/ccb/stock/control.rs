//! Controls and buttons.

use super::classes::{Control, ControlButton};
use super::handlers::ButtonHandler;
use crate::ccb::{ControlEvents, Value};
use crate::scene::action::scale_to;
use crate::scene::{Touch, Vec2};
use crate::{Callback, ObjectExt, Retain, methods};

#[methods(__callable_unplaced)]
impl Control {
    /// The property `enabled`, which starts as `true`.
    #[rc(virtual)]
    pub fn is_enabled(&self) -> bool {
        self.property("enabled") == Some(true)
    }

    /// Sets [`is_enabled`](Self::is_enabled).
    #[rc(virtual)]
    pub fn set_enabled(&self, enabled: bool) {
        self.store("enabled", &Value::Check(enabled));
    }

    /// The property `selected`, which starts as `false`. Touches do not change it.
    #[rc(virtual)]
    pub fn is_selected(&self) -> bool {
        self.property("selected") == Some(true)
    }

    /// Sets [`is_selected`](Self::is_selected).
    #[rc(virtual)]
    pub fn set_selected(&self, selected: bool) {
        self.store("selected", &Value::Check(selected));
    }

    /// Whether a finger is on the control.
    #[rc(virtual)]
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
    #[rc(virtual)]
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

#[methods(__callable_unplaced)]
impl ControlButton {
    /// Also zooms, if the button [does that](Self::zooms_on_touch_down). As in cocos2d-x, that is to
    /// a scale of 1.1 and back to 1, whatever scale it had.
    #[rc(override)]
    pub fn set_highlighted(&self, highlighted: bool) {
        super.set_highlighted(highlighted);
        self.state.zoom.get().stop();
        // Only an object can run an action.
        if self.zooms_on_touch_down() && self.is::<Self>() {
            let is_pressed = highlighted && self.is_enabled() && !self.is_selected();
            let scale = Vec2::splat(if is_pressed { 1.1 } else { 1.0 });
            self.state.zoom.set(self.run_action(scale_to(0.05, scale)));
        }
    }

    /// Takes a touch that is on the button, and sends `TOUCH_DOWN`.
    #[rc(override)]
    pub fn on_touch_began(&self, touch: &Touch) -> bool {
        if !(self.is_under(touch) && self.is_enabled() && self.is_shown()) {
            return false;
        }
        self.set_pushed(true);
        self.send(ControlEvents::TOUCH_DOWN);
        true
    }

    /// Sends one of the four drag events.
    #[rc(override)]
    pub fn on_touch_moved(&self, touch: &Touch) {
        let follows = self.is_enabled() && self.state.is_pushed.get() && !self.is_selected();
        let (was_inside, is_inside) = (self.is_highlighted(), follows && self.is_under(touch));
        if is_inside != was_inside {
            self.set_highlighted(is_inside);
        }
        if follows {
            self.send(match (was_inside, is_inside) {
                (false, true) => ControlEvents::TOUCH_DRAG_ENTER,
                (true, true) => ControlEvents::TOUCH_DRAG_INSIDE,
                (true, false) => ControlEvents::TOUCH_DRAG_EXIT,
                (false, false) => ControlEvents::TOUCH_DRAG_OUTSIDE,
            });
        }
    }

    /// Sends `TOUCH_UP_INSIDE` or `TOUCH_UP_OUTSIDE`.
    #[rc(override)]
    pub fn on_touch_ended(&self, touch: &Touch) {
        self.set_pushed(false);
        self.send(if self.is_under(touch) {
            ControlEvents::TOUCH_UP_INSIDE
        } else {
            ControlEvents::TOUCH_UP_OUTSIDE
        });
    }

    /// Sends `TOUCH_CANCEL`.
    #[rc(override)]
    pub fn on_touch_cancelled(&self, _: &Touch) {
        self.set_pushed(false);
        self.send(ControlEvents::TOUCH_CANCEL);
    }

    fn set_pushed(&self, is_pushed: bool) {
        self.state.is_pushed.set(is_pushed);
        self.set_highlighted(is_pushed);
    }

    fn is_under(&self, touch: &Touch) -> bool {
        let point = touch.location();
        let in_parent = self.parent().map_or(point, |parent| parent.convert_to_node_space(point));
        self.bounding_box().contains(in_parent)
    }
}
