//! Scheduling, as users see it.

use super::closure::Handler;
use super::task::{Kind, Task, span};
use crate::{Inherits, Node, ObjectExt, RefObject, Retained, Weak};
use std::fmt;

/// Names one scheduled update or timer, and keeps nothing alive. The default names none.
///
/// ```
/// # use rc_core::prelude::*;
/// let bomb = Retained::new(Node::new());
/// let fuse: Timer = bomb.schedule_once(3.0, |bomb, _| _ = bomb.remove_from_parent());
/// assert!(fuse.is_pending());
/// fuse.cancel();
/// assert!(!fuse.is_pending());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Timer(Weak<Task>);

impl Timer {
    /// A timer that names none.
    #[must_use]
    pub const fn new() -> Self {
        Self(Weak::new())
    }

    /// Whether it will still run, once its node is running.
    #[must_use]
    pub fn is_pending(self) -> bool {
        self.0.upgrade().is_some_and(|task| !task.has_ended())
    }

    /// Ends it and frees its closure, unless it has ended already.
    pub fn cancel(self) {
        if let Some(task) = self.0.upgrade().filter(|task| !task.has_ended()) {
            task.end();
            task.discard();
        }
    }
}

impl fmt::Debug for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_pending() { "Timer(pending)" } else { "Timer(ended)" })
    }
}

/// Updates and timers. Implemented for every class that is based on [`Node`].
///
/// A timer never retains its node. It runs while the node does, in its root's [`tick`](Node::tick),
/// and keeps its remaining time while the node does not, or is [paused](Node::pause). It ends when the
/// node is cleaned up or dies.
///
/// A handler may schedule, cancel, add, remove or free anything, its own node included.
///
/// Scheduling panics if the node is [unmanaged](crate::Object).
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(RefObject, Default)]
/// struct Gun { base: Node, shots: Cell<u32> }
///
/// impl Gun {
///     fn fire(&self, _dt: f32) {
///         self.shots.update(|shots| shots + 1);
///     }
/// }
///
/// let gun = Retained::new(Gun::default());
/// gun.schedule(0.2, Gun::fire);
/// gun.enter();
/// gun.tick(0.5);
/// gun.unschedule(Gun::fire);
/// gun.tick(0.5);
/// assert_eq!(gun.shots.get(), 2);
/// ```
pub trait Schedule: RefObject {
    /// Calls `handler` in every tick, with the tick's length. Repeating a method changes nothing.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let node = Retained::new(Node::new());
    /// node.enter();
    /// node.schedule_update(|this, _dt| this.set_z_order(this.z_order() + 1));
    /// node.tick(0.016);
    /// assert_eq!(node.z_order(), 1);
    /// ```
    #[doc(alias = "scheduleUpdate")]
    #[track_caller]
    fn schedule_update<F: FnMut(&Self, f32) + 'static>(&self, handler: F) -> Timer {
        repeat(self, Kind::Update, 0.0, handler)
    }

    /// Calls `handler` every `interval` seconds, with that interval. If it is 0, that is in every
    /// tick, with the tick's length.
    ///
    /// Repeating a method, or a closure that captures nothing, only changes its interval.
    #[track_caller]
    fn schedule<F: FnMut(&Self, f32) + 'static>(&self, interval: f32, handler: F) -> Timer {
        repeat(self, Kind::Repeating, seconds(interval), handler)
    }

    /// Calls `handler` once, after `delay` seconds.
    ///
    /// It always adds a timer, where cocos2d-x keeps one for each selector. To put off a call that is
    /// waiting, [`unschedule`](Self::unschedule) its method first.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let node = Retained::new(Node::new());
    /// node.enter();
    /// node.schedule_once(3.0, |this, _dt| this.set_tag(7));
    /// node.tick(3.0);
    /// assert_eq!(node.tag(), 7);
    /// ```
    #[doc(alias("scheduleOnce", "performSelector"))]
    #[track_caller]
    fn schedule_once<F: FnOnce(&Self, f32) + 'static>(&self, delay: f32, handler: F) -> Timer {
        let mut handler = Some(handler);
        let once = move |node: &Self, dt| handler.take().into_iter().for_each(|it| it(node, dt));
        let node = as_node(self);
        node.start(Task::add::<Self, F, _>((self, node), Kind::Once, seconds(delay), once))
    }

    /// Ends each update and timer of this node that calls `method`. In a destructor they have ended
    /// already, so it does nothing.
    ///
    /// A closure that captures something, or a function pointer, does not compile here. End those
    /// with [`Timer::cancel`].
    #[doc(alias = "unscheduleUpdate")]
    fn unschedule<F: FnOnce(&Self, f32) + 'static>(&self, method: F) {
        const {
            assert!(
                size_of::<F>() == 0,
                "`unschedule` takes a method, such as `Self::fire`: to end anything else, keep the `Timer` that scheduling returned, and `cancel` it"
            );
        }
        let (Some(node), _) = (self.downcast::<Node>(), method) else { return };
        node.timers().inspect(|timers| timers.cancel(|task| calls::<F>(node, task)));
    }
}

impl<T: Inherits<Node>> Schedule for T {}

#[inline]
#[track_caller]
fn as_node<T: RefObject>(object: &T) -> &Node {
    match object.downcast() {
        Some(node) => node,
        None => panic!(
            "this `{}` is not a managed node, so it can have no timers: schedule in an `init` that \
             takes `&self`, or later",
            object.class_name(),
        ),
    }
}

/// A negative time, or NaN, counts as 0.
#[inline]
fn seconds(time: f32) -> f32 {
    if time > 0.0 { time.min(f32::MAX) } else { 0.0 }
}

/// Whether `task` calls the method `F`. As with C++'s pointers to members, every class's version of
/// a virtual method is the same method.
#[inline]
fn calls<F: 'static>(node: &Node, task: &Task) -> bool {
    let (own, other) = (Handler::of::<F>(), task.methods.handler);
    let is_one_virtual =
        |name: &str| Some(name) == other.method_name() && node.has_virtual_method(name);
    own.id == other.id
        || (node.has_virtual_methods() && own.method_name().is_some_and(is_one_virtual))
}

#[inline]
#[track_caller]
fn repeat<T: RefObject, F: FnMut(&T, f32) + 'static>(
    object: &T,
    kind: Kind,
    interval: f32,
    handler: F,
) -> Timer {
    let node = as_node(object);
    let is_same = |task: &Retained<Task>| task.kind == kind && calls::<F>(node, task);
    let timers = node.timers().filter(|_| size_of::<F>() == 0);
    match timers.and_then(|timers| timers.iter().find(is_same)) {
        Some(task) => node.change_interval(task, interval),
        None => node.start(Task::add::<T, F, F>((object, node), kind, interval, handler)),
    }
}

impl Node {
    /// Whether an update or a timer of this node will still call `method`, once the node is running.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// fn blink(_: &Node, _dt: f32) {}
    ///
    /// let lamp = Retained::new(Node::new());
    /// lamp.schedule(0.5, blink);
    /// assert!(lamp.is_scheduled(blink));
    /// ```
    ///
    /// A closure that captures something, or a function pointer, does not compile here. Ask about
    /// those with [`Timer::is_pending`].
    #[doc(alias = "isScheduled")]
    #[must_use]
    pub fn is_scheduled<T: Inherits<Self>, F: FnOnce(&T, f32) + 'static>(&self, method: F) -> bool {
        const {
            assert!(
                size_of::<F>() == 0,
                "`is_scheduled` takes a method, such as `Self::fire`: for anything else, keep the `Timer` that scheduling returned, and ask it `is_pending`"
            );
        }
        let (timers, _) = (self.timers(), method);
        let is_meant = |task: Retained<Task>| !task.has_ended() && calls::<F>(self, &task);
        timers.is_some_and(|timers| timers.iter().any(is_meant))
    }

    /// Ends all of this node's updates and timers. Its children's, and its timelines, go on.
    #[doc(alias("unscheduleAllSelectors", "unscheduleAllCallbacks"))]
    pub fn unschedule_all(&self) {
        let is_timer = |task: &Task| task.kind == Kind::Update || task.is_timed();
        self.timers().inspect(|timers| timers.cancel(is_timer));
    }

    /// Calls `advance` in every tick, after the updates and timers.
    #[cfg(feature = "ccb")]
    pub(crate) fn schedule_timeline(&self, advance: impl Fn(f32) + 'static) -> Timer {
        let handler = move |_: &Self, dt| advance(dt);
        self.start(Task::add::<Self, (), _>((self, self), Kind::Timeline, 0.0, handler))
    }

    #[inline]
    fn start(&self, task: Retained<Task>) -> Timer {
        let timer = Timer(task.own.get());
        if !self.is_paused() {
            self.clock().inspect(|clock| Task::resume(task, clock));
        }
        timer
    }

    /// The time that has passed since the timer last fired still counts.
    fn change_interval(&self, task: Retained<Task>, interval: f32) -> Timer {
        let old = task.interval.replace(interval);
        if old != interval {
            task.pause();
            task.unlist();
            task.due.update(|left| left - span(old) + span(interval));
        }
        self.start(task)
    }
}
