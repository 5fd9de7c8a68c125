//! A node's part in touches.

use super::node::Node;
use crate::thread::unwind::FirstPanic;

impl Node {
    /// The node has just started running.
    pub(super) fn start_hearing_touches(&self) {
        _ = self.extras.get().map(|extras| &extras.touch);
    }

    /// The node has just stopped running.
    pub(super) fn stop_hearing_touches(&self, _panic: &mut FirstPanic) {}
}
