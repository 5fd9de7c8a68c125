//! Menus and their items.

use super::classes::{Menu, MenuItem, MenuItemImage};
use super::handlers::ButtonHandler;
use crate::ccb::Value;
use crate::scene::{Rect, Touch, Vec2};
use crate::{Callback, Retained, methods};
use std::ptr;

#[methods(__callable_unplaced)]
impl MenuItem {
    /// Presses the item, if it is enabled. Says whether a handler ran.
    #[rc(virtual)]
    pub fn activate(&self) -> bool {
        self.is_enabled() && self.handlers.call(self, None)
    }

    /// The property `isEnabled`, which starts as `true`.
    #[rc(virtual)]
    pub fn is_enabled(&self) -> bool {
        self.property("isEnabled") == Some(true)
    }

    /// Sets [`is_enabled`](Self::is_enabled).
    #[rc(virtual)]
    pub fn set_enabled(&self, enabled: bool) {
        self.store("isEnabled", &Value::Check(enabled));
    }

    /// Whether a finger is on the item.
    #[rc(virtual)]
    pub fn is_selected(&self) -> bool {
        self.state.is_selected.get()
    }

    /// The menu calls this when a finger comes onto the item.
    #[rc(virtual)]
    pub fn selected(&self) {
        self.state.is_selected.set(true);
    }

    /// The menu calls this when the finger leaves the item, or is lifted.
    #[rc(virtual)]
    pub fn unselected(&self) {
        self.state.is_selected.set(false);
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
        self.handlers.remove(|handler| handler.events.is_none());
        self.handlers.push(ButtonHandler::from_code(None, callback));
    }
}

impl MenuItemImage {
    /// The image to draw: the one for the item's state if it has that, and else the normal one.
    pub fn display_frame(&self) -> Option<(String, String)> {
        let for_state = match (self.is_enabled(), self.is_selected()) {
            (false, _) => self.disabled_frame(),
            (true, true) => self.selected_frame(),
            (true, false) => None,
        };
        for_state.or_else(|| self.normal_frame())
    }
}

#[methods(__callable_unplaced)]
impl Menu {
    /// Whether the menu takes touches, as it does at first.
    #[rc(virtual)]
    pub fn is_enabled(&self) -> bool {
        !self.state.is_disabled.get()
    }

    /// Sets [`is_enabled`](Self::is_enabled).
    #[rc(virtual)]
    pub fn set_enabled(&self, enabled: bool) {
        self.state.is_disabled.set(!enabled);
    }

    /// Takes a touch that is on an item, unless it is following another.
    #[rc(override)]
    pub fn on_touch_began(&self, touch: &Touch) -> bool {
        if self.state.is_tracking.get() || !self.is_enabled() || !self.is_shown() {
            return false;
        }
        let Some(item) = self.item_at(touch.location()) else { return false };
        self.select(Some(&item));
        self.state.is_tracking.set(true);
        true
    }

    /// Selects the item that is now under the finger, if any.
    #[rc(override)]
    pub fn on_touch_moved(&self, touch: &Touch) {
        self.select(self.item_at(touch.location()).as_deref());
    }

    /// Activates the selected item.
    #[rc(override)]
    pub fn on_touch_ended(&self, _: &Touch) {
        if let Some(item) = self.stop_tracking().filter(|item| self.children().contains(item)) {
            item.activate();
        }
    }

    /// Lets go of the selected item.
    #[rc(override)]
    pub fn on_touch_cancelled(&self, _: &Touch) {
        self.stop_tracking();
    }

    /// Returns the item that was selected.
    fn stop_tracking(&self) -> Option<Retained<MenuItem>> {
        let item = self.state.selected.get();
        self.state.is_tracking.set(false);
        self.select(None);
        item
    }

    fn select(&self, item: Option<&MenuItem>) {
        let before = self.state.selected.get();
        if before.as_deref().map(ptr::from_ref) == item.map(ptr::from_ref) {
            return;
        }
        self.state.selected.clear();
        if let Some(before) = before {
            before.unselected();
        }
        if let Some(item) = item {
            self.state.selected.set(item);
            item.selected();
        }
    }

    /// The topmost item that can be pressed at a point of the world.
    fn item_at(&self, point: Vec2) -> Option<Retained<MenuItem>> {
        let items = self.children().iter().filter_map(|child| child.try_cast::<MenuItem>().ok());
        let is_hit = |item: &Retained<MenuItem>| {
            let area = Rect::new(Vec2::ZERO, item.content_size());
            item.is_visible()
                && area.contains(item.convert_to_node_space(point))
                && item.is_enabled()
        };
        items.filter(is_hit).last()
    }
}
