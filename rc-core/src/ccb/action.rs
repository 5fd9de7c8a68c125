use super::{ControlEvents, glue};
use crate::{Object, TargetGone, Weak};

/// A selector that has been bound to its handler. It holds its target and its sender weakly.
///
/// A [`Host`](super::Host) keeps it on the button, and calls it when that is pressed:
///
/// ```
/// # use rc_core::prelude::*;
/// fn touch_ended(actions: &[ccb::Action]) {
///     let event = ccb::ControlEvents::TOUCH_UP_INSIDE;
///     for action in actions.iter().filter(|it| it.events().is_none_or(|own| own.contains(event))) {
///         _ = action.call(event);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub(super) target: Weak<Object>,
    pub(super) sender: Weak<Object>,
    /// Which class of the target's chain has the handler, and which of its handlers it is.
    pub(super) handler: (usize, usize),
    pub(super) events: Option<ControlEvents>,
}

impl Action {
    /// The events that a control should call it for. `None` for a menu item, which calls it when
    /// it is activated.
    #[must_use]
    pub fn events(&self) -> Option<ControlEvents> {
        self.events
    }

    /// Calls the handler. The target and the sender stay alive until it returns.
    ///
    /// # Errors
    ///
    /// If either has died. The handler does not run.
    pub fn call(&self, events: ControlEvents) -> Result<(), TargetGone> {
        let (target, sender) =
            self.target.upgrade().zip(self.sender.upgrade()).ok_or(TargetGone)?;
        let (class, index) = self.handler;
        glue::chain(&target).nth(class).ok_or(TargetGone)?.handle(index, &sender, events);
        Ok(())
    }
}
