//! Updates, timers and timelines.
//!
//! Each is a [`Task`](task::Task), which its node owns. A running root has a [`Clock`](tick::Clock),
//! whose lists point at the tasks. Nothing is ever searched for in those lists: a task that ends or
//! moves changes its stamp, and the clock drops the entry when it comes to it.
//!
//! # Invariants
//!
//! - **C1.** A task ends before its node's destructor starts.
//! - **C2.** A task's turn in a rota has the task's methods only while the task is active.

mod agenda;
#[allow(unsafe_code)]
mod closure;
mod rota;
mod schedule;
mod task;
mod tick;
mod timers;

pub use schedule::{Schedule, Timer};
