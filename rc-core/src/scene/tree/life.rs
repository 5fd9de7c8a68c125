//! Entering, leaving and cleaning up.
//!
//! Hooks may change the tree, so no list of nodes to notify can be trusted for long. Instead each
//! node goes round one cycle of [`Phase`]s, and counts the hooks that it has had. Whoever finds a
//! node that is not as its place demands moves it on, from wherever it is. So a hook that removes
//! its own node first finishes that node's entry, and no class misses a hook or has one twice.

use super::descent::{Steps, descend};
use super::hooks;
use super::node::Node;
use super::phase::{BELOW, Flag, Phase, Role};
use crate::handle::shared::Shared;
use crate::object::methods::method_bit;
use crate::scene::clock::Clock;
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, Retain, Retained};
use std::iter::successors;

/// Entering and exiting call these, if the node's class overrides them.
const PAUSE_OR_RESUME: u32 = method_bit::<Node>("pause") | method_bit::<Node>("resume");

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
        descend(&root, &(), &mut Cycle(&mut panic));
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

    /// Runs on each new object.
    #[inline]
    pub(crate) fn on_placed(object: &Object) {
        let Some(node) = object.downcast::<Node>() else { return };
        if node.hook_count() > 0 || node.overrides_any(PAUSE_OR_RESUME) {
            node.life.set(Flag::HooksBelow, true);
        }
        // A node that a destructor has moved out of its object takes its children back.
        if node.children.get().is_some() {
            node.child_list();
        }
    }

    /// Runs when the count reaches zero, once the node has a child list or a task that points back at it.
    pub(crate) fn on_last_count(object: &Object) {
        if let Some(node) = object.downcast::<Node>() {
            if !node.life.is(Phase::Stopped) {
                return node.stop_for_good();
            }
            if let Some(own) = node.children.get() {
                own.parent.clear();
            }
            node.tasks.expire();
        }
        object.watch_last_count(false);
    }

    /// Sets some of the [`BELOW`] flags on this node and all above it.
    #[inline]
    pub(super) fn flag_up(&self, flags: u8) {
        if self.life.flags.get() & flags != flags {
            self.flag_up_now(flags);
        }
    }

    fn flag_up_now(&self, flags: u8) {
        let above = || successors(self.parent(), |node| node.parent());
        // The pass that calls `on_ready` skips nodes without hooks. If it is still to come, it must now
        // go through these.
        let awaits_ready = flags & !self.life.flags.get() & Flag::HooksBelow as u8 != 0
            && above()
                .find(|it| it.life.has(Flag::HooksBelow))
                .is_some_and(|it| it.life.has(Flag::AwaitsReady));
        let set = |node: &Node| {
            let life = &node.life;
            if awaits_ready && life.is_running() && !life.has(Flag::HooksBelow) {
                life.set(Flag::AwaitsReady, true);
            }
            life.flags.set(life.flags.get() | flags);
        };
        set(self);
        above()
            .take_while(|node| node.life.flags.get() & flags != flags)
            .for_each(|node| set(&node));
    }

    #[inline]
    fn should_run(&self) -> bool {
        match self.life.role.get() {
            Role::Follower => self.siblings.get().is_some_and(|siblings| siblings.is_running.get()),
            Role::RunningRoot => true,
            Role::BeingRemoved => false,
        }
    }

    /// Starts or stops this subtree, as its place now demands.
    #[inline]
    pub(super) fn catch_up(&self, panic: &mut FirstPanic) {
        if self.life.has(Flag::HooksBelow) {
            self.catch_up_with_hooks(panic)
        } else {
            self.switch()
        }
    }

    fn catch_up_with_hooks(&self, panic: &mut FirstPanic) {
        descend(self, &(), &mut Cycle(panic));
        if self.life.has(Flag::AwaitsReady)
            && !self.parent().is_some_and(|parent| parent.life.has(Flag::AwaitsReady))
        {
            descend(self, &(), &mut Ready(panic));
        }
    }

    /// [`catch_up`](Self::catch_up) for a subtree with no hooks. None of the user's code runs.
    fn switch(&self) {
        match (self.is_running(), self.should_run()) {
            (false, true) => {
                let clock = self.clock_above();
                self.walk(|node| {
                    node.life.phase.set(Phase::Running);
                    node.start_running(clock.as_ref());
                });
            }
            (true, false) => {
                let clock = self.clock();
                self.walk(|node| {
                    node.life.phase.set(Phase::Stopped);
                    node.stop_running(clock.as_ref());
                    node.forget_clock();
                });
            }
            _ => {}
        }
    }

    /// The clock that this node is to run on. A root gets a new one.
    #[inline]
    fn clock_above(&self) -> Option<Retained<Shared<Clock>>> {
        match self.siblings.get() {
            Some(siblings) => siblings.clock.get(),
            None => Some(Shared::place(Clock::new())),
        }
    }

    #[inline]
    fn start_running(&self, clock: Option<&Retained<Shared<Clock>>>) {
        if let Some(own) = self.children.get() {
            own.is_running.set(true);
            own.clock.replace(clock.cloned());
        }
        self.resume_tasks(clock);
    }

    #[inline]
    fn stop_running(&self, clock: Option<&Retained<Shared<Clock>>>) {
        self.pause_tasks(clock);
        self.life.set(Flag::Paused, false);
        if let Some(own) = self.children.get() {
            own.is_running.set(false);
        }
    }

    /// The children need the clock until they have exited, to pause their tasks.
    #[inline]
    fn forget_clock(&self) {
        if let Some(own) = self.children.get() {
            own.clock.clear();
        }
    }

    /// Moves a subtree that was a running root to the clock of its new parent.
    #[cold]
    pub(super) fn change_clock(&self) {
        self.walk(|node| node.pause_tasks(node.clock().as_ref()));
        self.walk(|node| {
            if node.is_running() {
                node.start_running(node.clock_above().as_ref());
            }
        });
    }

    fn call_on_leaving(&self, panic: &mut FirstPanic) {
        descend(self, &(), &mut Leaving { root: self, panic });
    }

    fn has_heard_on_leaving(&self) -> bool {
        self.life.leaving_calls.get() > self.hook_count()
    }

    /// Ends the tasks of this subtree, which has stopped, and calls its `on_cleanup` hooks.
    #[inline]
    pub(super) fn clean_up(&self, panic: &mut FirstPanic) {
        if self.life.flags.get() & BELOW != 0 {
            descend(self, &(), &mut CleanUp(panic));
        }
    }

    /// Makes the next call of this phase, or begins the next phase. Says whether the children's turn
    /// has come, and gives `None` until that is known.
    #[inline]
    fn step(&self, panic: &mut FirstPanic) -> Option<bool> {
        let (life, classes) = (&self.life, self.hook_count());
        let (phase, calls) = (life.phase.get(), life.calls.get());
        // The count goes up first, since the call may come back here.
        let mut call = |job: &dyn Fn()| {
            life.calls.set(calls + 1);
            panic.catch(job);
        };
        let hook = |class: u8| hooks::nth(self, class).expect("it is one of the node's classes");
        match phase {
            Phase::Stopped if self.should_run() => {
                life.set(Flag::AwaitsReady, true);
                life.leaving_calls.set(0);
                life.begin(Phase::WillEnter);
            }
            Phase::WillEnter if calls < classes => call(&|| hook(classes - 1 - calls).will_enter()),
            Phase::WillEnter => {
                self.start_running(self.clock_above().as_ref());
                life.begin(Phase::ChildrenEnter);
                self.start_hearing_touches();
            }
            Phase::ChildrenEnter if calls == 0 && self.overrides_any(PAUSE_OR_RESUME) => {
                call(&|| self.resume())
            }
            Phase::OnEnter if calls < classes => call(&|| hook(calls).on_enter()),
            Phase::OnEnter => life.begin(Phase::Running),

            Phase::Running if self.should_run() => return Some(false),
            Phase::Running if !self.has_heard_on_leaving() => self.call_on_leaving(panic),
            Phase::Running => {
                life.set(Flag::AwaitsReady, false);
                life.begin(Phase::WillExit);
            }
            Phase::WillExit if calls < classes => call(&|| hook(classes - 1 - calls).will_exit()),
            Phase::WillExit if calls == classes && self.overrides_any(PAUSE_OR_RESUME) => {
                call(&|| self.pause())
            }
            Phase::WillExit => {
                self.stop_running(self.clock().as_ref());
                life.begin(Phase::ChildrenExit);
                self.stop_hearing_touches(panic);
            }
            Phase::OnExit if calls < classes => call(&|| hook(calls).on_exit()),
            Phase::OnExit => life.begin(Phase::Stopped),

            Phase::ChildrenEnter | Phase::ChildrenExit => return Some(true),
            Phase::Stopped => return Some(false),
        }
        None
    }
}

/// Moves each node round its cycle until it is as its place demands.
struct Cycle<'a>(&'a mut FirstPanic);

impl Steps for Cycle<'_> {
    type State = ();

    fn begin(&mut self, node: &Node, (): &()) -> Option<()> {
        if !node.life.has(Flag::HooksBelow) {
            node.switch();
            return None;
        }
        loop {
            if let Some(is_childrens_turn) = node.step(self.0) {
                return is_childrens_turn.then_some(());
            }
        }
    }

    fn end(&mut self, node: &Node) -> bool {
        match node.life.phase.get() {
            Phase::ChildrenEnter => node.life.begin(Phase::OnEnter),
            Phase::ChildrenExit => {
                node.forget_clock();
                node.life.begin(Phase::OnExit);
            }
            // A hook has moved the node on already.
            _ => {}
        }
        self.begin(node, &()).is_some()
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.0)
    }
}

/// Calls `on_ready`, children first.
struct Ready<'a>(&'a mut FirstPanic);

impl Steps for Ready<'_> {
    type State = ();

    fn begin(&mut self, node: &Node, (): &()) -> Option<()> {
        let is_due = node.life.has(Flag::AwaitsReady) && node.life.is(Phase::Running);
        is_due.then(|| node.life.set(Flag::AwaitsReady, false))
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

    fn begin(&mut self, node: &Node, (): &()) -> Option<()> {
        // A hook may have moved the parent, or the node, which has then exited and entered afresh.
        let is_due = node.life.has(Flag::HooksBelow)
            && (node.is_same(self.root)
                || node.parent().is_some_and(|it| it.has_heard_on_leaving()));
        let calls = &node.life.leaving_calls;
        for class in calls.get()..=node.hook_count() {
            if !is_due || !node.life.is(Phase::Running) || calls.get() != class {
                return None;
            }
            calls.set(class + 1);
            if let Some(class) = hooks::nth(node, class) {
                self.panic.catch(|| class.on_leaving());
            }
        }
        is_due.then_some(())
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.panic)
    }
}

/// Ends each node's tasks, and calls `on_cleanup`, children first.
struct CleanUp<'a>(&'a mut FirstPanic);

impl Steps for CleanUp<'_> {
    type State = ();

    fn begin(&mut self, node: &Node, (): &()) -> Option<()> {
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
            return None;
        }
        life.set(Flag::BeingCleanedUp, true);
        self.0.catch(|| node.cancel_tasks(|_| true));
        Some(())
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
