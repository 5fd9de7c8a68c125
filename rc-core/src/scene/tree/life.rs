//! Entering, leaving and cleaning up.
//!
//! Hooks may change the tree, so no list of nodes to notify can be trusted for long. Instead each
//! node goes round one cycle of [`Phase`]s, and counts the hooks that it has had. Whoever finds a
//! node that is not as its place demands moves it on, from wherever it is. So a hook that removes
//! its own node first finishes that node's entry, and no class misses a hook or has one twice.

use super::descent::{Steps, descend};
use super::hooks;
use super::{Node, NodeEvents};
use crate::handle::shared::Shared;
use crate::scene::clock::Clock;
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, Retain, Retained};
use std::cell::Cell;

pub(super) struct Life {
    pub(super) role: Cell<Role>,
    phase: Cell<Phase>,
    /// How many classes of the chain have had this phase's hook. While running, that is `on_ready`.
    called: Cell<u8>,
    flags: Cell<u8>,
}

/// What decides whether a node should be running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It runs if its parent does.
    Follower,
    RunningRoot,
    /// It is being removed, and still has its parent.
    Leaving,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Phase {
    Stopped,
    WillEnter,
    ChildrenEnter,
    OnEnter,
    Running,
    WillExit,
    ChildrenExit,
    OnExit,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Flag {
    /// This node or one below it has had hooks or timers. Other subtrees are passed over quickly.
    Listens = 1,
    /// It has entered, and the pass that calls `on_ready` has still to reach it.
    AwaitsReady = 2,
    BeingCleanedUp = 4,
    /// Its parent has still to hear that it was added.
    Unannounced = 8,
    /// It is running, and its timers wait.
    Paused = 16,
    /// It hears of a new child before that enters, so that it can pass the child on.
    HearsEarly = 32,
}

impl Life {
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self {
            role: Cell::new(Role::Follower),
            phase: Cell::new(Phase::Stopped),
            called: Cell::new(0),
            flags: Cell::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, flag: Flag) -> bool {
        self.flags.get() & flag as u8 != 0
    }

    #[inline(always)]
    pub(super) fn set(&self, flag: Flag, on: bool) {
        self.flags.set(self.flags.get() & !(flag as u8) | if on { flag as u8 } else { 0 });
    }

    #[inline(always)]
    pub(super) fn is_stopped(&self) -> bool {
        self.phase.get() == Phase::Stopped
    }

    #[inline(always)]
    fn move_to(&self, phase: Phase) {
        self.phase.set(phase);
        self.called.set(0);
    }
}

impl Node {
    /// Whether this node is in a tree whose root has [entered](Self::enter).
    #[doc(alias = "isRunning")]
    #[inline(always)]
    pub fn is_running(&self) -> bool {
        (Phase::ChildrenEnter..=Phase::WillExit).contains(&self.life.phase.get())
    }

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

    /// Stops a running root: its subtree exits, and its timers wait for the next [`enter`](Self::enter).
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
    /// timers end, and it hears [`on_cleanup`](NodeEvents::on_cleanup).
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
        if role == Role::Follower && self.life.is_stopped() {
            return;
        }
        let (root, mut panic) = (self.retain(), FirstPanic::default());
        root.leave_dying_parent();
        root.family();
        root.life.role.set(role);
        root.catch_up(&mut panic);
        panic.resume();
    }

    #[track_caller]
    pub(crate) fn assert_root(&self, action: &str) {
        assert!(
            self.parent().is_none(),
            "only a root can {action}, and this `{}` has a parent: it runs when its root does",
            self.class_name(),
        );
    }

    #[inline(always)]
    pub(super) fn has_hooks(&self) -> bool {
        hooks::count(self) > 0
    }

    /// Marks this node and those above it, so that entering, exiting and cleaning up do not skip them.
    #[inline(always)]
    pub(super) fn listen(&self) {
        if !self.life.has(Flag::Listens) {
            self.life.set(Flag::Listens, true);
            if !self.parent.is_empty() {
                self.have_ancestors_listen();
            }
        }
    }

    pub(super) fn have_ancestors_listen(&self) {
        let above = std::iter::successors(self.parent(), |node| node.parent());
        let deaf = above.take_while(|node| !node.life.has(Flag::Listens));
        deaf.for_each(|node| node.life.set(Flag::Listens, true));
    }

    #[inline]
    fn should_run(&self) -> bool {
        match self.life.role.get() {
            Role::Follower => self.parent.get().is_some_and(|family| family.more.is_running.get()),
            role => role == Role::RunningRoot,
        }
    }

    /// Starts or stops this subtree, as its place now demands.
    #[inline]
    pub(super) fn catch_up(&self, panic: &mut FirstPanic) {
        if self.has_hooks() {
            self.listen();
        }
        if !self.life.has(Flag::Listens) {
            return self.switch_quietly();
        }
        descend(self, &mut Cycle(panic));
        if self.life.has(Flag::AwaitsReady)
            && !self.parent().is_some_and(|parent| parent.life.has(Flag::AwaitsReady))
        {
            descend(self, &mut Ready(panic));
        }
    }

    /// [`catch_up`](Self::catch_up) for a subtree with no hooks and no timers.
    #[inline]
    fn switch_quietly(&self) {
        let runs = self.should_run();
        if runs == self.is_running() {
            return;
        }
        let phase = if runs { Phase::Running } else { Phase::Stopped };
        if self.children.get().is_none() {
            return self.life.phase.set(phase);
        }
        let clock = if runs { self.clock_above() } else { None };
        self.walk(|node| {
            node.life.phase.set(phase);
            node.run_children(runs, clock.as_ref());
        });
    }

    /// The clock that this node is to run on. A root gets a new one.
    #[inline]
    fn clock_above(&self) -> Option<Retained<Shared<Clock>>> {
        match self.parent.get() {
            Some(family) => family.more.clock.get(),
            None => Some(Shared::place(Clock::new())),
        }
    }

    #[inline(always)]
    fn run_children(&self, runs: bool, clock: Option<&Retained<Shared<Clock>>>) {
        if let Some(family) = self.children.get() {
            family.more.is_running.set(runs);
            family.more.clock.replace(clock.cloned());
        }
    }

    #[inline]
    fn start_clock(&self) {
        if self.children.get().is_some() || !self.tasks.is_empty() {
            let clock = self.clock_above();
            self.run_children(true, clock.as_ref());
            self.resume_tasks(clock.as_deref().map(|it| &**it));
        }
    }

    /// Moves a subtree that was a running root to the clock of its new parent.
    #[cold]
    pub(super) fn change_clock(&self) {
        self.walk(Node::pause_tasks);
        self.walk(|node| _ = node.is_running().then(|| node.start_clock()));
    }

    /// Ends the timers of this subtree, which has stopped, and calls its `on_cleanup` hooks.
    #[inline]
    pub(super) fn clean_up(&self, panic: &mut FirstPanic) {
        if self.life.has(Flag::Listens) {
            descend(self, &mut CleanUp(panic));
        }
    }
}

/// Moves each node round its cycle until it is as its place demands.
struct Cycle<'a>(&'a mut FirstPanic);

impl Steps for Cycle<'_> {
    fn begin(&mut self, node: &Node) -> bool {
        if !node.life.has(Flag::Listens) {
            node.switch_quietly();
            return false;
        }
        let (life, classes) = (&node.life, hooks::count(node));
        loop {
            let (phase, called) = (life.phase.get(), life.called.get());
            let class = match phase {
                Phase::Stopped | Phase::Running => {
                    if node.should_run() == (phase == Phase::Running) {
                        return false;
                    }
                    life.set(Flag::AwaitsReady, phase == Phase::Stopped);
                    life.move_to(if phase == Phase::Stopped {
                        Phase::WillEnter
                    } else {
                        Phase::WillExit
                    });
                    continue;
                }
                Phase::ChildrenEnter | Phase::ChildrenExit => return true,
                _ if called == classes => {
                    node.finish_phase(phase);
                    continue;
                }
                Phase::WillEnter | Phase::WillExit => classes - 1 - called,
                Phase::OnEnter | Phase::OnExit => called,
            };
            life.called.set(called + 1);
            self.0.catch(|| {
                hooks::nth(node, class).into_iter().for_each(|class| match phase {
                    Phase::WillEnter => class.will_enter(),
                    Phase::OnEnter => class.on_enter(),
                    Phase::WillExit => class.will_exit(),
                    _ => class.on_exit(),
                });
            });
        }
    }

    fn end(&mut self, node: &Node) -> bool {
        // In any other phase, a hook has moved the node on already.
        if let phase @ (Phase::ChildrenEnter | Phase::ChildrenExit) = node.life.phase.get() {
            node.finish_phase(phase);
        }
        self.begin(node)
    }

    fn close<Walk>(&mut self, walk: Walk) {
        self.0.catch(|| drop(walk));
    }
}

impl Node {
    #[inline]
    fn finish_phase(&self, phase: Phase) {
        self.life.move_to(match phase {
            Phase::WillEnter => {
                self.start_clock();
                Phase::ChildrenEnter
            }
            Phase::ChildrenEnter => Phase::OnEnter,
            Phase::OnEnter => Phase::Running,
            Phase::WillExit => {
                self.pause_tasks();
                self.life.set(Flag::Paused, false);
                self.children.get().inspect(|family| family.more.is_running.set(false));
                Phase::ChildrenExit
            }
            Phase::ChildrenExit => {
                self.run_children(false, None);
                Phase::OnExit
            }
            _ => Phase::Stopped,
        });
    }
}

/// Calls `on_ready`, children first.
struct Ready<'a>(&'a mut FirstPanic);

impl Steps for Ready<'_> {
    fn begin(&mut self, node: &Node) -> bool {
        let is_due = node.life.has(Flag::AwaitsReady) && node.life.phase.get() == Phase::Running;
        node.life.set(Flag::AwaitsReady, !is_due && node.life.has(Flag::AwaitsReady));
        is_due
    }

    fn end(&mut self, node: &Node) -> bool {
        let life = &node.life;
        while life.phase.get() == Phase::Running
            && !life.has(Flag::AwaitsReady)
            && let Some(class) = hooks::nth(node, life.called.get())
        {
            life.called.update(|called| called + 1);
            self.0.catch(|| class.on_ready());
        }
        false
    }

    fn close<Walk>(&mut self, walk: Walk) {
        self.0.catch(|| drop(walk));
    }
}

struct CleanUp<'a>(&'a mut FirstPanic);

impl Steps for CleanUp<'_> {
    fn begin(&mut self, node: &Node) -> bool {
        let life = &node.life;
        if !life.is_stopped() && !node.should_run() {
            // One of its own exit hooks has removed it, so finish that exit first.
            node.catch_up(self.0);
        }
        // A hook may have put the node back to work, or be removing it from inside its own cleanup.
        if !life.has(Flag::Listens) || !life.is_stopped() || life.has(Flag::BeingCleanedUp) {
            return false;
        }
        life.set(Flag::BeingCleanedUp, true);
        node.cleanups.update(|count| count.wrapping_add(1));
        self.0.catch(|| node.cancel_tasks(|_| true));
        true
    }

    fn end(&mut self, node: &Node) -> bool {
        hooks::call_each(node, self.0, |class: &dyn NodeEvents| class.on_cleanup());
        node.life.set(Flag::BeingCleanedUp, false);
        false
    }

    fn close<Walk>(&mut self, walk: Walk) {
        self.0.catch(|| drop(walk));
    }
}

/// A node asks to hear of its last count once it has a family or timers, which point back at it.
impl Node {
    pub(super) fn on_last_count(object: &Object) {
        let Some(node) = object.downcast::<Node>() else { return object.watch_last_count(false) };
        if !node.life.is_stopped() {
            return node.stop_for_good();
        }
        node.children.get().inspect(|family| family.more.owner.forget());
        node.tasks.expire();
        object.watch_last_count(false);
    }
}
