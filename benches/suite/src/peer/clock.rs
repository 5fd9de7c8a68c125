//! Actions, updates and timers, each in a `Vec` of weak targets and boxed closures.

use super::action::RcAction;
use super::node::RcNode;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

type Task<T, F> = (Weak<RcNode<T>>, Box<F>);
type Update<T> = dyn FnMut(&RcNode<T>, f32);
type Alarm<T> = dyn FnMut(&Rc<RcNode<T>>, &RcClock<T>);

struct RcTimer<T> {
    task: Task<T, Alarm<T>>,
    left: f32,
    /// `None` for one that fires once.
    interval: Option<f32>,
}

/// A handler may add tasks, which wait for the next tick. A task ends with its node.
pub struct RcClock<T = ()> {
    actions: RefCell<Vec<Task<T, dyn RcAction<T>>>>,
    updates: RefCell<Vec<Task<T, Update<T>>>>,
    timers: RefCell<Vec<RcTimer<T>>>,
}

impl<T> RcClock<T> {
    pub fn new() -> Self {
        Self {
            actions: RefCell::default(),
            updates: RefCell::default(),
            timers: RefCell::default(),
        }
    }

    pub fn run_action(&self, node: &Rc<RcNode<T>>, action: impl RcAction<T> + 'static) {
        self.actions.borrow_mut().push((Rc::downgrade(node), Box::new(action)));
    }

    pub fn schedule_update(
        &self,
        node: &Rc<RcNode<T>>,
        handler: impl FnMut(&RcNode<T>, f32) + 'static,
    ) {
        self.updates.borrow_mut().push((Rc::downgrade(node), Box::new(handler)));
    }

    pub fn schedule(
        &self,
        node: &Rc<RcNode<T>>,
        interval: f32,
        handler: impl FnMut(&Rc<RcNode<T>>, &Self) + 'static,
    ) {
        let task: Task<T, Alarm<T>> = (Rc::downgrade(node), Box::new(handler));
        self.timers.borrow_mut().push(RcTimer { task, left: interval, interval: Some(interval) });
    }

    pub fn schedule_once(
        &self,
        node: &Rc<RcNode<T>>,
        delay: f32,
        handler: impl FnMut(&Rc<RcNode<T>>, &Self) + 'static,
    ) {
        let task: Task<T, Alarm<T>> = (Rc::downgrade(node), Box::new(handler));
        self.timers.borrow_mut().push(RcTimer { task, left: delay, interval: None });
    }

    /// Says whether there was one.
    pub fn cancel_newest_timer(&self) -> bool {
        self.timers.borrow_mut().pop().is_some()
    }

    pub fn tick(&self, dt: f32) {
        let (mut actions, mut updates, mut timers) =
            (self.actions.take(), self.updates.take(), self.timers.take());
        actions.retain_mut(|(node, action)| run(node, |node| action.step(node, dt).is_none()));
        updates.retain_mut(|(node, handler)| {
            run(node, |node| {
                handler(node, dt);
                true
            })
        });
        timers.retain_mut(|RcTimer { task: (node, handler), left, interval }| {
            *left -= dt;
            // A timer that is not due does not even read its node.
            *left > 0.0
                || run(node, |node| {
                    while *left <= 0.0 {
                        handler(node, self);
                        let Some(interval) = interval else { return false };
                        *left += *interval;
                    }
                    true
                })
        });
        put_back(&self.actions, actions);
        put_back(&self.updates, updates);
        put_back(&self.timers, timers);
    }
}

/// Runs a task unless its node is dead or paused. Both it and `job` say whether to keep the task.
#[inline]
fn run<T>(node: &Weak<RcNode<T>>, job: impl FnOnce(&Rc<RcNode<T>>) -> bool) -> bool {
    match node.upgrade() {
        Some(node) if !node.is_dead.get() => node.is_paused.get() || job(&node),
        _ => false,
    }
}

/// What was added during the tick goes last.
fn put_back<T>(list: &RefCell<Vec<T>>, kept: Vec<T>) {
    let added = list.replace(kept);
    list.borrow_mut().extend(added);
}
