//! Entering and exiting.
//!
//! Hooks may change the tree, so no list of nodes to notify can be trusted for long. Instead each
//! node goes round one cycle of [`Phase`]s, and counts the hooks that it has had. Whoever finds a
//! node that is not as its place demands moves it on, from wherever it is. So a hook that removes
//! its own node first finishes that node's entry, and no class misses a hook or has one twice.

use super::descent::{Steps, descend};
use super::hooks;
use super::node::Node;
use super::phase::{Flag, Phase, Role};
use crate::handle::shared::Shared;
use crate::object::methods::method_bit;
use crate::scene::clock::Clock;
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, Retained};
use std::iter::successors;

/// Entering and exiting call these, if the node's class overrides them.
const PAUSE_OR_RESUME: u32 = method_bit::<Node>("pause") | method_bit::<Node>("resume");

impl Node {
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

    /// Sets some of the [`BELOW`](super::phase::BELOW) flags on this node and all above it.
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
        let mut next = self.parent();
        while let Some(node) = next.filter(|node| node.life.flags.get() & flags != flags) {
            set(&node);
            next = node.parent();
        }
    }

    #[inline]
    pub(super) fn should_run(&self) -> bool {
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
            self.run_cycle(panic);
            self.call_on_ready(panic);
        } else {
            self.switch();
        }
    }

    pub(super) fn run_cycle(&self, panic: &mut FirstPanic) {
        descend(self, &(), &mut Cycle(panic));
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

    fn begin(&mut self, node: &Node) -> bool {
        if !node.life.has(Flag::HooksBelow) {
            node.switch();
            return false;
        }
        loop {
            if let Some(is_childrens_turn) = node.step(self.0) {
                return is_childrens_turn;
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
        self.begin(node)
    }

    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        Some(self.0)
    }
}
