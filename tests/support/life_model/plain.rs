//! The script, played on a model of the manual's tables: recursion, copied lists and linear searches.

use super::{NODES, Script, Stage, Timing, called, classes};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Hook(&'static str, u8),
    /// Starts or stops running.
    Switch(bool),
    Children,
    Done,
}

#[derive(Default)]
struct Node {
    parent: Cell<Option<usize>>,
    /// Each with a number that is new for each addition.
    children: RefCell<Vec<(usize, u32)>>,
    /// What is left of its entry or exit. Whoever needs that finished, finishes it.
    steps: RefCell<VecDeque<Step>>,
    is_running: Cell<bool>,
    is_paused: Cell<bool>,
    is_root: Cell<bool>,
    is_leaving: Cell<bool>,
    is_unannounced: Cell<bool>,
    is_being_cleaned: Cell<bool>,
    awaits_ready: Cell<bool>,
    readied: Cell<u8>,
    /// How many classes have heard `on_leaving` since it entered, and one more once all have.
    told: Cell<u8>,
    /// The clock that it is running on.
    clock: Cell<Option<u32>>,
}

struct Timer {
    node: usize,
    timing: Timing,
    /// The time that is left, and whether it is to run in the tick that is going on.
    left: f32,
    has_turn: bool,
    is_pending: bool,
    /// How much shorter than their intervals its waits have been. It decides between equal times.
    waited: f32,
}

impl Timer {
    fn miss_turn(&mut self) {
        (self.has_turn, self.left, self.waited) = (false, 0.0, 0.0);
    }
}

pub(super) struct Plain {
    script: Script,
    nodes: [Node; NODES],
    timers: RefCell<Vec<Timer>>,
    serial: Cell<u32>,
    ticking: Cell<Option<u32>>,
}

impl Plain {
    pub(super) fn new(script: Script) -> Self {
        Self {
            script,
            nodes: Default::default(),
            timers: RefCell::default(),
            serial: Cell::new(0),
            ticking: Cell::new(None),
        }
    }

    fn serial(&self) -> u32 {
        self.serial.replace(self.serial.get() + 1)
    }

    /// A panic stops nothing else.
    fn call(&self, node: usize, what: String) {
        _ = catch_unwind(AssertUnwindSafe(|| called(self, node, what)));
    }

    fn call_each_class(&self, node: usize, what: &str) {
        (0..classes(node)).for_each(|class| self.call(node, format!("{what} {class}")));
    }

    fn each_child(&self, node: usize, visit: impl Fn(usize)) {
        let children = &self.nodes[node].children;
        let at_start = children.borrow().clone();
        at_start
            .iter()
            .filter(|entry| children.borrow().contains(entry))
            .for_each(|it| visit(it.0));
    }

    fn should_run(&self, node: usize) -> bool {
        let own = &self.nodes[node];
        let follows = own.parent.get().is_some_and(|parent| self.is_running(parent));
        !own.is_leaving.get() && (own.is_root.get() || follows)
    }

    fn settle(&self, node: usize) {
        let own = &self.nodes[node];
        loop {
            let first = own.steps.borrow().front().copied();
            match first {
                None if own.is_running.get() == self.should_run(node) => return,
                None if own.is_running.get() && !self.was_told(node) => self.tell_of_leaving(node),
                None => {
                    let enters = !own.is_running.get();
                    if enters {
                        own.told.set(0);
                    }
                    let (will, on) =
                        if enters { ("will_enter", "on_enter") } else { ("will_exit", "on_exit") };
                    let mut steps = own.steps.borrow_mut();
                    steps.extend((0..classes(node)).rev().map(|class| Step::Hook(will, class)));
                    steps.extend([Step::Switch(enters), Step::Children]);
                    steps.extend((0..classes(node)).map(|class| Step::Hook(on, class)));
                    steps.push_back(Step::Done);
                    own.awaits_ready.set(enters);
                    own.readied.set(0);
                }
                Some(Step::Children) => {
                    self.each_child(node, |child| self.settle(child));
                    own.steps.borrow_mut().pop_front_if(|step| *step == Step::Children);
                }
                Some(Step::Done) => own.steps.borrow_mut().clear(),
                Some(Step::Switch(runs)) => {
                    own.steps.borrow_mut().pop_front();
                    own.is_running.set(runs);
                    own.is_paused.set(false);
                    self.set_clock(node, self.clock_above(node).filter(|_| runs));
                }
                Some(Step::Hook(name, class)) => {
                    own.steps.borrow_mut().pop_front();
                    self.call(node, format!("{name} {class}"));
                }
            }
        }
    }

    fn was_told(&self, node: usize) -> bool {
        self.nodes[node].told.get() > classes(node)
    }

    fn tell_of_leaving(&self, node: usize) {
        let told = &self.nodes[node].told;
        for class in told.get()..=classes(node) {
            if !self.has_settled_running(node) || told.get() != class {
                return;
            }
            told.set(class + 1);
            if class < classes(node) {
                self.call(node, format!("on_leaving {class}"));
            }
        }
        self.each_child(node, |child| {
            if self.was_told(node) {
                self.tell_of_leaving(child);
            }
        });
    }

    fn clock_above(&self, node: usize) -> Option<u32> {
        self.parent(node).map_or_else(|| Some(self.serial()), |it| self.nodes[it].clock.get())
    }

    /// Timers that start on another clock lose their turns in the tick that is going on.
    fn set_clock(&self, node: usize, clock: Option<u32>) {
        self.nodes[node].clock.set(clock);
        if clock.is_some() && clock != self.ticking.get() && !self.is_paused(node) {
            let mut timers = self.timers.borrow_mut();
            timers
                .iter_mut()
                .filter(|it| it.node == node && it.has_turn)
                .for_each(Timer::miss_turn);
        }
    }

    fn move_clock(&self, node: usize) {
        if self.is_running(node) {
            self.set_clock(node, self.clock_above(node));
        }
        self.each_child(node, |child| self.move_clock(child));
    }

    fn has_settled_running(&self, node: usize) -> bool {
        self.is_running(node) && self.nodes[node].steps.borrow().is_empty()
    }

    fn settle_and_get_ready(&self, node: usize) {
        self.settle(node);
        if self.parent(node).is_none_or(|parent| !self.nodes[parent].awaits_ready.get()) {
            self.get_ready(node);
        }
    }

    fn get_ready(&self, node: usize) {
        let own = &self.nodes[node];
        if self.has_settled_running(node) && own.awaits_ready.take() {
            self.each_child(node, |child| self.get_ready(child));
            while self.has_settled_running(node)
                && !own.awaits_ready.get()
                && own.readied.get() < classes(node)
            {
                self.call(node, format!("on_ready {}", own.readied.replace(own.readied.get() + 1)));
            }
        }
    }

    fn clean_up(&self, node: usize) {
        let own = &self.nodes[node];
        let has_stopped = || !own.is_running.get() && own.steps.borrow().is_empty();
        if !has_stopped() && !self.should_run(node) {
            self.settle_and_get_ready(node);
        }
        if has_stopped() && !own.is_being_cleaned.replace(true) {
            self.unschedule_all(node);
            self.each_child(node, |child| self.clean_up(child));
            self.call_each_class(node, "on_cleanup");
            own.is_being_cleaned.set(false);
        }
    }

    fn announce(&self, parent: usize, child: usize) {
        if self.parent(child) == Some(parent) && self.nodes[child].is_unannounced.take() {
            self.call_each_class(parent, &format!("added {child}"));
        }
    }

    fn unlink(&self, parent: usize, child: usize) {
        self.nodes[parent].children.borrow_mut().retain(|entry| entry.0 != child);
        self.nodes[child].parent.set(None);
        self.nodes[child].is_leaving.set(false);
    }

    /// The timer with a turn that comes next: updates first, then by time, then by age.
    fn next_turn(&self) -> Option<usize> {
        let timers = self.timers.borrow();
        let key = |timer: &Timer| match timer.timing {
            Timing::Update => (f32::MIN, 0.0),
            _ => (timer.left, -timer.waited),
        };
        let turns = (0..timers.len()).filter(|&at| timers[at].has_turn);
        turns.min_by(|&a, &b| key(&timers[a]).partial_cmp(&key(&timers[b])).expect("no NaN"))
    }
}

impl Stage for Plain {
    fn script(&self) -> &Script {
        &self.script
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].parent.get()
    }

    fn children(&self, node: usize) -> Vec<usize> {
        self.nodes[node].children.borrow().iter().map(|entry| entry.0).collect()
    }

    fn is_running(&self, node: usize) -> bool {
        self.nodes[node].is_running.get()
    }

    fn add(&self, parent: usize, child: usize) {
        let own = &self.nodes[child];
        self.nodes[parent].children.borrow_mut().push((child, self.serial()));
        own.parent.set(Some(parent));
        own.is_root.set(false);
        own.is_unannounced.set(true);
        self.move_clock(child);
        self.settle_and_get_ready(child);
        self.announce(parent, child);
    }

    fn remove(&self, node: usize, cleans_up: bool) {
        let (own, Some(parent)) = (&self.nodes[node], self.parent(node)) else { return };
        own.is_leaving.set(true);
        self.announce(parent, node);
        if own.is_leaving.get() {
            self.settle_and_get_ready(node);
        }
        if own.is_leaving.get() && cleans_up {
            self.clean_up(node);
        }
        if own.is_leaving.get() {
            self.unlink(parent, node);
            self.call_each_class(parent, &format!("removed {node}"));
        }
    }

    fn set_running(&self, root: usize, runs: bool) {
        self.nodes[root].is_root.set(runs);
        self.settle_and_get_ready(root);
    }

    fn cleanup(&self, root: usize) {
        self.set_running(root, false);
        self.clean_up(root);
    }

    fn is_paused(&self, node: usize) -> bool {
        self.nodes[node].is_paused.get()
    }

    fn set_paused(&self, node: usize, pauses: bool) {
        self.nodes[node].is_paused.set(pauses && self.is_running(node));
        self.set_clock(node, self.nodes[node].clock.get());
    }

    fn tick(&self, root: usize, dt: f32) {
        let Some(clock) = self.nodes[root].clock.get() else { return };
        self.ticking.set(Some(clock));
        let is_on = |timer: &Timer| {
            let own = &self.nodes[timer.node];
            timer.is_pending && own.clock.get() == Some(clock) && !own.is_paused.get()
        };
        for timer in self.timers.borrow_mut().iter_mut().filter(|timer| is_on(timer)) {
            timer.left -= dt;
            timer.has_turn = timer.timing == Timing::Update || timer.left <= 0.0;
        }
        while let Some(number) = self.next_turn() {
            let mut timers = self.timers.borrow_mut();
            let timer = &mut timers[number];
            if !is_on(timer) {
                timer.miss_turn();
                continue;
            }
            timer.has_turn = false;
            let interval = match timer.timing {
                Timing::Update => 0.0,
                Timing::Every(interval) => {
                    (timer.left, timer.waited) = match interval {
                        0.0 => (0.0, 0.0),
                        _ => (timer.left + interval, timer.waited + interval),
                    };
                    timer.has_turn = interval > 0.0 && timer.left <= 0.0;
                    interval
                }
                Timing::Once(delay) => {
                    timer.is_pending = false;
                    delay
                }
            };
            let (node, passed) = (timer.node, if interval > 0.0 { interval } else { dt });
            drop(timers);
            self.call(node, format!("timer {number} after {passed}"));
        }
    }

    fn schedule(&self, node: usize, timing: Timing) {
        let left = match timing {
            Timing::Update => 0.0,
            Timing::Every(time) | Timing::Once(time) => time,
        };
        let timer = Timer { node, timing, left, has_turn: false, is_pending: true, waited: left };
        self.timers.borrow_mut().push(timer);
    }

    fn cancel(&self, timer: usize) {
        self.timers.borrow_mut()[timer].is_pending = false;
    }

    fn is_pending(&self, timer: usize) -> bool {
        let timer = &self.timers.borrow()[timer];
        let is_dead = self.script.freed[timer.node].get() && self.parent(timer.node).is_none();
        timer.is_pending && !is_dead
    }

    fn unschedule_all(&self, node: usize) {
        let mut timers = self.timers.borrow_mut();
        timers.iter_mut().filter(|timer| timer.node == node).for_each(|it| it.is_pending = false);
    }

    fn free(&self, node: usize) {
        if self.parent(node).is_none() {
            if self.is_running(node) {
                self.cleanup(node);
            }
            self.children(node).into_iter().for_each(|child| self.unlink(node, child));
        }
    }
}
