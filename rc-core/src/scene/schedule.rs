//! Updates and timers, as users see them.

use super::clock::{
    Clock, FOREVER, FrameTask, Handler, Kind, Task, TimerHandler, TimerTask, UpdateHandler,
};
use super::tree::Node;
use crate::{Inherits, ObjectExt, RefObject, Retained, Weak};
use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;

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
    /// The `repeat` of [`schedule_with`](Schedule::schedule_with) for a timer that never runs out.
    #[doc(alias("CC_REPEAT_FOREVER", "kCCRepeatForever"))]
    pub const FOREVER: u32 = FOREVER;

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
        if let Some(task) = self.0.upgrade() {
            task.cancel();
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
/// A closure or a function pointer always adds. A method or a function has at most one update and one
/// timer on a node. Every class's version of a virtual method counts as the same method.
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
    /// Calls `handler` in every tick, with the tick's length. Its priority is 0.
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
        self.schedule_update_with_priority(0, handler)
    }

    /// Calls `handler` in every tick, after the updates with a lower priority, and after those with the
    /// same that were scheduled earlier.
    ///
    /// Scheduling a method again with the same priority changes nothing. With another, it replaces the
    /// update.
    #[doc(alias = "scheduleUpdateWithPriority")]
    #[track_caller]
    fn schedule_update_with_priority<F: FnMut(&Self, f32) + 'static>(
        &self,
        priority: i32,
        handler: F,
    ) -> Timer {
        let node = as_node(self);
        if let Some(old) = node.scheduled::<F>(|kind| kind == Kind::Update) {
            if old.downcast::<FrameTask>().is_some_and(|it| it.priority == priority) {
                return Timer(old.handle.get());
            }
            old.cancel();
        }
        let base = FrameTask::new(Kind::Update, priority);
        Timer(node.start_task(
            Retained::unrecorded(UpdateHandler { base, handler: Handler::new(handler) }).upcast(),
        ))
    }

    /// Calls `handler` every `interval` seconds, with that interval. If it is 0, that is in every
    /// tick, with the tick's length.
    ///
    /// Scheduling a method again only changes its interval.
    #[track_caller]
    fn schedule<F: FnMut(&Self, f32) + 'static>(&self, interval: f32, handler: F) -> Timer {
        self.schedule_with(interval, Timer::FOREVER, 0.0, handler)
    }

    /// Calls `handler` after `delay` seconds, and then `repeat` more times, `interval` seconds apart.
    /// A delay of 0 means one interval.
    ///
    /// Scheduling a method again only changes its interval, unless it was waiting for its one call from
    /// [`schedule_once`](Self::schedule_once). That call is then replaced.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let gun = Retained::new(Node::new());
    /// gun.enter();
    /// let burst = gun.schedule_with(0.25, 2, 1.0, |gun, _| gun.set_z_order(gun.z_order() + 1));
    /// gun.tick(1.25);
    /// assert_eq!(gun.z_order(), 2);
    /// gun.tick(9.0);
    /// assert_eq!((gun.z_order(), burst.is_pending()), (3, false));
    /// ```
    #[track_caller]
    fn schedule_with<F: FnMut(&Self, f32) + 'static>(
        &self,
        interval: f32,
        repeat: u32,
        delay: f32,
        handler: F,
    ) -> Timer {
        let (node, interval) = (as_node(self), seconds(interval));
        if let Some(timer) = node.timer_to_reuse::<F>(Kind::Repeating) {
            Clock::set_interval(node.clock().as_deref().map(|it| &**it), &timer, interval);
            return Timer(timer.handle.get());
        }
        let base = TimerTask::new(Kind::Repeating, interval, repeat, seconds(delay));
        node.start_timer::<F, _, _>(base, Handler::new(handler))
    }

    /// Calls `handler` once, after `delay` seconds.
    ///
    /// For a method that has a timer already, this replaces it, so the wait starts afresh.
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
        let (node, delay) = (as_node(self), seconds(delay));
        if let Some(timer) = node.timer_to_reuse::<F>(Kind::Once) {
            node.restart_timer(&timer, delay);
            return Timer(timer.handle.get());
        }
        let mut handler = Some(handler);
        let handler = Handler::new(move |node: &Self, dt| {
            if let Some(handler) = handler.take() {
                handler(node, dt);
            }
        });
        let base = TimerTask::new(Kind::Once, delay, 0, 0.0);
        node.start_timer::<F, _, _>(base, handler)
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
        node.cancel_tasks(node.caller_of(TypeId::of::<F>()));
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
        _ = method;
        let calls_it = self.caller_of(TypeId::of::<F>());
        self.tasks().any(|task| calls_it(&task))
    }

    /// Ends all of this node's updates and timers. Its actions go on, and so do its children.
    #[doc(alias("unscheduleAllSelectors", "unscheduleAllCallbacks"))]
    pub fn unschedule_all(&self) {
        self.cancel_tasks(|task| task.kind != Kind::Action);
    }

    /// A test of whether a task calls the handler of the type `handler`. As with C++'s pointers to
    /// members, every class's version of a virtual method is the same method.
    fn caller_of(&self, handler: TypeId) -> impl Fn(&Task) -> bool {
        let index = self.virtual_method_index(handler);
        move |task| {
            let is_it = |own| {
                own == handler || (index.is_some() && self.virtual_method_index(own) == index)
            };
            task.handler_type().is_some_and(is_it)
        }
    }

    /// The task of a kind that `is_meant` accepts that calls `F`, if that is a function or a method.
    #[inline]
    fn scheduled<F: 'static>(&self, is_meant: fn(Kind) -> bool) -> Option<Retained<Task>> {
        // Only its name tells a closure that captures nothing from a function: `main::{{closure}}`.
        if size_of::<F>() > 0 || type_name::<F>().ends_with('}') {
            return None;
        }
        let mut tasks = self.tasks().filter(|task| is_meant(task.kind)).peekable();
        tasks.peek()?;
        let calls_it = self.caller_of(TypeId::of::<F>());
        tasks.find(|task| calls_it(task))
    }

    /// The timer that `F` has already, if it is of this kind. One of the other kind is cancelled.
    #[inline]
    fn timer_to_reuse<F: 'static>(&self, kind: Kind) -> Option<Retained<TimerTask>> {
        let old = self.scheduled::<F>(|kind| matches!(kind, Kind::Repeating | Kind::Once))?;
        if old.kind != kind {
            old.cancel();
            return None;
        }
        old.try_cast().ok()
    }

    /// `Given` is the type of what the user scheduled, which `handler` may wrap.
    #[inline]
    #[track_caller]
    fn start_timer<Given: 'static, T: RefObject, F: FnMut(&T, f32) + 'static>(
        &self,
        base: TimerTask,
        handler: Handler<T, F>,
    ) -> Timer {
        let task = TimerHandler::<T, F, Given> { base, handler, given: PhantomData };
        Timer(self.start_task(Retained::unrecorded(task).upcast()))
    }

    fn restart_timer(&self, timer: &TimerTask, wait: f32) {
        if let Some(clock) = self.clock() {
            clock.pause(timer);
        }
        timer.restart(wait);
        self.activate(timer);
    }
}
