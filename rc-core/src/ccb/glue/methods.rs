//! The signatures that a handler or a hook may have. `Form` only keeps their impls apart.

use super::Expected;
use crate::ccb::{ControlEvents, Host, Reader};
use crate::{Object, RefObject};
use std::any::Any;

/// A method of `T` that a selector can call.
#[diagnostic::on_unimplemented(
    message = "this method cannot handle a selector",
    label = "named here",
    note = "a handler is `fn(&self)`, `fn(&self, sender: &Node)` (or any class), or `fn(&self, sender: &Node, events: ccb::ControlEvents)`, and returns nothing"
)]
pub trait Handler<T, Form>: Copy {
    /// The class that the sender must be.
    fn sender(self) -> Expected;
    /// Calls it, if `sender` is of that class.
    fn handle(self, this: &T, sender: &Object, events: ControlEvents);
}

#[diagnostic::do_not_recommend]
impl<T, F: Copy + Fn(&T)> Handler<T, ()> for F {
    fn sender(self) -> Expected {
        Expected::of::<Object>()
    }

    fn handle(self, this: &T, _: &Object, _: ControlEvents) {
        self(this);
    }
}

#[diagnostic::do_not_recommend]
impl<T, S: RefObject, F: Copy + Fn(&T, &S)> Handler<T, (S,)> for F {
    fn sender(self) -> Expected {
        Expected::of::<S>()
    }

    fn handle(self, this: &T, sender: &Object, _: ControlEvents) {
        if let Some(sender) = sender.cast() {
            self(this, sender);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T, S: RefObject, F: Copy + Fn(&T, &S, ControlEvents)> Handler<T, (S, ControlEvents)> for F {
    fn sender(self) -> Expected {
        Expected::of::<S>()
    }

    fn handle(self, this: &T, sender: &Object, events: ControlEvents) {
        if let Some(sender) = sender.cast() {
            self(this, sender, events);
        }
    }
}

/// A method of `T` that can be its `loaded` hook.
#[diagnostic::on_unimplemented(
    message = "this method cannot be a `loaded` hook",
    label = "named here",
    note = "a hook is `fn(&self)` or `fn(&self, reader: &ccb::Reader)`, and returns nothing"
)]
pub trait Hook<T, Form>: Copy {
    /// Whether it can be given this reader.
    fn accepts(self, reader: &dyn Any) -> bool;
    /// Calls it, if it can.
    fn run(self, this: &T, reader: &dyn Any);
}

#[diagnostic::do_not_recommend]
impl<T, F: Copy + Fn(&T)> Hook<T, ()> for F {
    fn accepts(self, _: &dyn Any) -> bool {
        true
    }

    fn run(self, this: &T, _: &dyn Any) {
        self(this);
    }
}

#[diagnostic::do_not_recommend]
impl<T, H: Host, F: Copy + Fn(&T, &Reader<H>)> Hook<T, (H,)> for F {
    fn accepts(self, reader: &dyn Any) -> bool {
        reader.is::<Reader<H>>()
    }

    fn run(self, this: &T, reader: &dyn Any) {
        if let Some(reader) = reader.downcast_ref() {
            self(this, reader);
        }
    }
}
