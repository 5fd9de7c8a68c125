//! Updates, timers and timelines.
//!
//! Each is a [`Task`](task::Task), which its node owns. A running root has a [`Clock`](tick::Clock),
//! whose lists point at the tasks that are due to run. Nothing is ever searched for in those lists:
//! a task that ends or moves changes its stamp, and the clock drops the entry when it comes to it.

mod agenda;
mod schedule;
mod task;
mod tick;
mod timers;

pub use schedule::{Schedule, Timer};
