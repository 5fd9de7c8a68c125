//! The three passes over a subtree that come round entering and exiting: `on_ready`, `on_leaving` and
//! cleaning up.

use super::descent::{Steps, descend};
use super::hooks;
use super::node::Node;
use super::phase::{BELOW, Flag, Phase};
use crate::ObjectExt;
use crate::thread::unwind::FirstPanic;

impl Node {
    /// Does nothing while the parent's own pass is still to come.
    pub(super) fn call_on_ready(&self, panic: &mut FirstPanic) {
        let awaits = |node: &Node| node.life.has(Flag::AwaitsReady);
        if awaits(self) && !self.parent().is_some_and(|parent| awaits(&parent)) {
            descend(self, &(), &mut Ready(panic));
        }
    }

    pub(super) fn call_on_leaving(&self, panic: &mut FirstPanic) {
        descend(self, &(), &mut Leaving { root: self, panic });
    }

    pub(super) fn has_heard_on_leaving(&self) -> bool {
        self.life.leaving_calls.get() > self.hook_count()
    }

    /// Ends the tasks of this subtree, which has stopped, and calls its `on_cleanup` hooks.
    #[inline]
    pub(super) fn clean_up(&self, panic: &mut FirstPanic) {
        if self.life.flags.get() & BELOW != 0 {
            descend(self, &(), &mut CleanUp(panic));
        }
    }
}

/// Calls `on_ready`, children first.
struct Ready<'a>(&'a mut FirstPanic);

impl Steps for Ready<'_> {
    type State = ();

    fn begin(&mut self, node: &Node) -> bool {
        let is_due = node.life.has(Flag::AwaitsReady) && node.life.is(Phase::Running);
        if is_due {
            node.life.set(Flag::AwaitsReady, false);
        }
        is_due
    }

    fn end(&mut self, node: &Node) -> bool {
        let life = &node.life;
        while life.is(Phase::Running)
            && !life.has(Flag::AwaitsReady)
            && let Some(class) = hooks::nth(node, life.calls.get())
        {
            life.calls.set(life.calls.get() + 1);
            self.0.catch(|| class.on_ready());
        }
        false
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.0)
    }
}

/// Calls `on_leaving`, parents first. A node hears it once each time that it has entered.
struct Leaving<'a> {
    root: &'a Node,
    panic: &'a mut FirstPanic,
}

impl Steps for Leaving<'_> {
    type State = ();

    fn begin(&mut self, node: &Node) -> bool {
        // A hook may have moved the parent, or the node, which has then exited and entered afresh.
        let is_due = node.life.has(Flag::HooksBelow)
            && (node.is_same(self.root)
                || node.parent().is_some_and(|it| it.has_heard_on_leaving()));
        let calls = &node.life.leaving_calls;
        for class in calls.get()..=node.hook_count() {
            if !is_due || !node.life.is(Phase::Running) || calls.get() != class {
                return false;
            }
            calls.set(class + 1);
            if let Some(class) = hooks::nth(node, class) {
                self.panic.catch(|| class.on_leaving());
            }
        }
        is_due
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.panic)
    }
}

/// Ends each node's tasks, and calls `on_cleanup`, children first.
struct CleanUp<'a>(&'a mut FirstPanic);

impl Steps for CleanUp<'_> {
    type State = ();

    fn begin(&mut self, node: &Node) -> bool {
        let life = &node.life;
        if !life.is(Phase::Stopped) && !node.should_run() {
            // One of its own exit hooks has removed it, so finish that exit first.
            node.catch_up(self.0);
        }
        // A hook may have put the node back to work, or be removing it from inside its own cleanup.
        if life.flags.get() & BELOW == 0
            || !life.is(Phase::Stopped)
            || life.has(Flag::BeingCleanedUp)
        {
            return false;
        }
        life.set(Flag::BeingCleanedUp, true);
        self.0.catch(|| node.cancel_tasks(|_| true));
        true
    }

    fn end(&mut self, node: &Node) -> bool {
        hooks::call_each(node, self.0, |class| class.on_cleanup());
        node.life.set(Flag::BeingCleanedUp, false);
        false
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.0)
    }
}
