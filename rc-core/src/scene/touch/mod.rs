//! Delivering touches: which nodes are offered one, in what order, and which hear the rest of it.

mod dispatcher;
mod order;

pub(super) use dispatcher::{Dispatcher, Event, Suspension};
