//! Entering and leaving a running tree.
//!
//! Hooks may change the tree, so no list of nodes to notify can be trusted for long. Each node is
//! instead compared, at its turn, with what it should now be.

use super::{Node, hooks};
use crate::thread::unwind::FirstPanic;
use crate::{ObjectExt, Retain, Retained};
use std::cell::Cell;
use std::mem;

#[derive(Default)]
pub(super) struct Life {
    pub(super) role: Cell<Role>,
    running: Cell<bool>,
    /// How many classes of the chain have had `on_enter` and not yet `on_exit`.
    entered: Cell<u8>,
}

/// What decides whether a node should be running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It runs if its parent does.
    #[default]
    Follower,
    RunningRoot,
    /// It is being removed, and still has its parent.
    Leaving,
}

enum Step {
    Compare(Retained<Node>),
    /// Its children have exited.
    Notify(Retained<Node>),
}

impl Node {
    /// Whether this node is in a tree whose root has [entered](Self::enter).
    #[doc(alias = "isRunning")]
    #[inline]
    pub fn is_running(&self) -> bool {
        self.life.running.get()
    }

    /// Makes this node a running root: its subtree enters now, and whatever is added later does too.
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[doc(alias = "runWithScene")]
    #[track_caller]
    pub fn enter(&self) {
        self.set_root_role(Role::RunningRoot);
    }

    /// Stops a running root: its subtree exits.
    ///
    /// Dropping a running root also makes its descendants exit, but by then it is too late for the
    /// root's own `on_exit`.
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[track_caller]
    pub fn exit(&self) {
        self.set_root_role(Role::Follower);
    }

    #[track_caller]
    fn set_root_role(&self, role: Role) {
        assert!(
            self.parent.is_empty(),
            "only a root can `enter` or `exit`, and this `{}` has a parent: it runs when its root does",
            self.class_name(),
        );
        let root = self.retain();
        root.life.role.set(role);
        root.spread_running();
    }

    fn should_run(&self) -> bool {
        match self.life.role.get() {
            Role::Follower => self.parent().is_some_and(|parent| parent.is_running()),
            role => role == Role::RunningRoot,
        }
    }

    /// Starts or stops this subtree, as its place now demands.
    pub(super) fn spread_running(&self) {
        let mut panic = FirstPanic::default();
        let mut later: Vec<Step> = Vec::new();
        let mut next = Some(Step::Compare(self.retain()));
        while let Some(step) = next {
            match &step {
                Step::Compare(node) if node.is_running() == node.should_run() => {}
                Step::Compare(node) => {
                    node.life.running.update(|running| !running);
                    if node.is_running() || node.children().is_empty() {
                        node.notify(&mut panic);
                    } else {
                        later.push(Step::Notify(node.clone()));
                    }
                    node.stack_children(&mut later, |child| Step::Compare(child.retain()));
                }
                Step::Notify(node) => node.notify(&mut panic),
            }
            // A hook may have made this the last count, and a destructor may panic too.
            panic.catch(|| drop(step));
            next = later.pop();
        }
        panic.resume();
    }

    /// Calls hooks until every class of the chain agrees with `running`, which a hook may change.
    fn notify(&self, panic: &mut FirstPanic) {
        while hooks::count(self) != 0 {
            let entered = self.life.entered.get();
            if self.is_running()
                && let Some(class) = hooks::nth(self, entered)
            {
                self.life.entered.set(entered + 1);
                panic.catch(|| class.on_enter());
            } else if !self.is_running()
                && let Some(class) = entered.checked_sub(1).and_then(|n| hooks::nth(self, n))
            {
                self.life.entered.set(entered - 1);
                panic.catch(|| class.on_exit());
            } else {
                return;
            }
        }
    }

    #[cold]
    fn stop_orphans(&mut self) {
        let mut panic = FirstPanic::default();
        for child in mem::take(&mut self.children).into_items() {
            panic.catch(move || child.spread_running());
        }
        panic.resume();
    }
}

impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        if self.is_running() {
            self.stop_orphans();
        }
    }
}
