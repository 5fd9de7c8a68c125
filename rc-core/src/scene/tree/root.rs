//! Starting and stopping a root.

use super::node::Node;
use super::phase::{Flag, Listing, Phase, Role};
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, Retain, Retained};

impl Node {
    /// Makes this node a running root: its subtree enters now, and whatever is added later does too.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (scene, hero) = (Retained::new(Node::new()), Retained::new(Node::new()));
    /// scene.enter();
    /// scene.add_child(&hero);
    /// assert!(hero.is_running());
    /// scene.exit();
    /// assert!(!hero.is_running());
    /// ```
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[doc(alias("runWithScene", "popScene"))]
    #[track_caller]
    pub fn enter(&self) {
        self.set_root_role(Role::RunningRoot);
    }

    /// The first half of [`enter`](Self::enter), for the start of a transition. The subtree enters and
    /// runs, but `on_ready` waits until `enter` is called.
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[track_caller]
    pub fn begin_enter(&self) {
        self.assert_root("`enter` or `exit`");
        let (root, mut panic) = (self.become_root(Role::RunningRoot), FirstPanic::default());
        root.flag_up(Flag::HooksBelow as u8);
        root.run_cycle(&mut panic);
        panic.resume();
    }

    /// The first half of [`exit`](Self::exit) or [`cleanup`](Self::cleanup), for the start of a
    /// transition. The subtree hears `on_leaving` now and not then, and goes on running.
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[track_caller]
    pub fn begin_exit(&self) {
        self.assert_root("`enter` or `exit`");
        let mut panic = FirstPanic::default();
        self.call_on_leaving(&mut panic);
        panic.resume();
    }

    /// Stops a running root: its subtree exits, and its actions and timers wait for the next [`enter`](Self::enter).
    ///
    /// To stop it for good, call [`cleanup`](Self::cleanup), or drop its last handle while it runs.
    ///
    /// # Panics
    ///
    /// If it has a parent.
    #[doc(alias = "pushScene")]
    #[track_caller]
    pub fn exit(&self) {
        self.set_root_role(Role::Follower);
    }

    /// Stops a root for good, whoever still retains it: its subtree exits if it is running, its
    /// actions and timers end, and it hears [`on_cleanup`](crate::NodeEvents::on_cleanup).
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let scene = Retained::new(Node::new());
    /// scene.enter();
    /// let timer = scene.schedule(1.0, |_, _| ());
    /// scene.cleanup();
    /// assert!(!scene.is_running() && !timer.is_pending());
    /// ```
    ///
    /// # Panics
    ///
    /// If it has a parent. [Removing](Self::remove_from_parent) a child cleans it up.
    #[doc(alias = "replaceScene")]
    #[track_caller]
    pub fn cleanup(&self) {
        self.assert_root("`cleanup`");
        self.stop_for_good();
    }

    #[cold]
    fn stop_for_good(&self) {
        let mut panic = FirstPanic::default();
        // A node that a destructor is removing has no parent either, and must go on leaving.
        if self.life.role.get() == Role::RunningRoot {
            self.life.role.set(Role::Follower);
        }
        self.catch_up(&mut panic);
        self.clean_up(&mut panic);
        panic.resume();
    }

    #[track_caller]
    fn set_root_role(&self, role: Role) {
        self.assert_root("`enter` or `exit`");
        if role == Role::Follower && self.life.is(Phase::Stopped) {
            return;
        }
        let (root, mut panic) = (self.become_root(role), FirstPanic::default());
        root.catch_up(&mut panic);
        panic.resume();
    }

    #[track_caller]
    fn become_root(&self, role: Role) -> Retained<Self> {
        let root = self.retain();
        self.leave_dying_parent();
        // A root keeps its clock in its child list.
        self.child_list();
        self.life.role.set(role);
        root
    }

    #[track_caller]
    pub(super) fn assert_root(&self, action: &str) {
        assert!(
            self.parent().is_none(),
            "only a root can {action}, and this `{}` has a parent: it runs when its root does",
            self.class_name(),
        );
    }

    /// Runs when the count reaches zero, once the node has a child list or a task that points back at it.
    pub(crate) fn on_last_count(object: &Object) {
        if let Some(node) = object.downcast::<Node>() {
            if !node.life.is(Phase::Stopped) {
                return node.stop_for_good();
            }
            if let Some(own) = node.children.get() {
                own.parent.clear();
                // Changes to its children can no longer reach it.
                node.life.mark(Listing::Unlisted);
            }
            node.tasks.expire();
        }
        object.watch_last_count(false);
    }
}
