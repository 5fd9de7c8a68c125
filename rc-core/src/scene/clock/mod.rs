//! What runs actions, updates and timers. Nothing here knows the tree: a node is just an `Object`.
//!
//! Each of those is a [`Task`], which its node owns in a [`TaskList`]. A running root has a [`Clock`],
//! whose lists have an entry for each task below it. Nothing is ever searched for in those lists: a
//! task that ends or moves changes its stamp, and the clock drops the entry when it comes to it.

mod handlers;
#[allow(unsafe_code)]
mod run_list;
mod task;
mod tick;
mod timer;
mod wheel;

pub(super) use handlers::{Handler, TimerHandler, UpdateHandler};
pub(super) use run_list::{Batched, FrameTask, HOT_BYTES, Pass};
pub(super) use task::{Kind, Task, TaskList};
pub(super) use tick::Clock;
pub(super) use timer::{FOREVER, TimerTask};
