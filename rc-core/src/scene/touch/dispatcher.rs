//! The fingers that are down, and the nodes that have taken each.

use super::order::front_to_back;
use crate::scene::{Node, Touch, TouchPhase, Vec2};
use crate::thread::unwind::FirstPanic;
use crate::{Object, ObjectExt, RefObject, Retained, Weak, autoreleasepool};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

/// Like the listeners, it belongs to the thread, so a director can be purged while a finger is down.
#[derive(RefObject, Default)]
#[rc(shared)]
pub(in crate::scene) struct Dispatcher {
    base: Object,
    /// By id. Only those that a node has taken.
    fingers: RefCell<BTreeMap<u64, Finger>>,
    /// The events that handlers have sent while another was being delivered.
    queue: RefCell<VecDeque<Event>>,
    is_delivering: Cell<bool>,
    suspensions: Cell<usize>,
}

#[derive(Clone)]
struct Finger {
    touch: Touch,
    /// In the order that they took it. Some may have lost it since.
    takers: Vec<Weak<Node>>,
}

pub(in crate::scene) struct Event {
    pub(in crate::scene) phase: TouchPhase,
    pub(in crate::scene) id: u64,
    pub(in crate::scene) location: Vec2,
    /// The roots that are drawn, from front to back. Any other root is behind them.
    pub(in crate::scene) roots: [Weak<Node>; 2],
}

/// While one of these exists, events are ignored.
pub(in crate::scene) struct Suspension(Weak<Dispatcher>);

impl Suspension {
    pub(in crate::scene) fn new() -> Self {
        let dispatcher = Dispatcher::shared();
        dispatcher.suspensions.update(|count| count + 1);
        Self(dispatcher.weak())
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        if let Some(dispatcher) = self.0.upgrade() {
            dispatcher.suspensions.update(|count| count - 1);
        }
    }
}

impl Dispatcher {
    pub(in crate::scene) fn send(&self, event: Event) {
        if self.is_suspended() || !event.location.is_finite() {
            return;
        }
        self.queue.borrow_mut().push_back(event);
        if self.is_delivering.replace(true) {
            return;
        }
        let mut panic = FirstPanic::default();
        let next = || self.queue.borrow_mut().pop_front();
        while let Some(event) = next() {
            panic.catch(|| autoreleasepool(|_| self.deliver(&event)));
        }
        self.is_delivering.set(false);
        panic.resume();
    }

    pub(in crate::scene) fn cancel_all(&self, panic: &mut FirstPanic) {
        for finger in self.fingers.take().into_values() {
            self.tell_takers(TouchPhase::Cancelled, &finger, panic);
        }
    }

    fn is_suspended(&self) -> bool {
        self.suspensions.get() > 0
    }

    fn deliver(&self, event: &Event) {
        let mut panic = FirstPanic::default();
        let finger = self.fingers.borrow_mut().remove(&event.id);
        match (event.phase, finger) {
            (TouchPhase::Began, old) => {
                // The engine has lost the end of the finger's last touch.
                if let Some(old) = old {
                    self.tell_takers(TouchPhase::Cancelled, &old, &mut panic);
                }
                self.offer(event, &mut panic);
            }
            (phase, Some(mut finger)) => {
                finger.touch = finger.touch.moved_to(event.location);
                if phase == TouchPhase::Moved {
                    self.fingers.borrow_mut().insert(event.id, finger.clone());
                }
                self.tell_takers(phase, &finger, &mut panic);
            }
            (_, None) => {}
        }
        // A handler that ticks the director may have begun a transition.
        if self.is_suspended() {
            self.cancel_all(&mut panic);
        }
        panic.resume();
    }

    fn offer(&self, event: &Event, panic: &mut FirstPanic) {
        let mut finger = Finger { touch: Touch::new(event.id, event.location), takers: Vec::new() };
        for listener in listeners_in_order(&event.roots) {
            let Some(node) = listener.upgrade().filter(|_| !self.is_suspended()) else { continue };
            let is_taken = node.offer_touch(finger.touch, panic);
            let is_swallowed = is_taken && node.swallows_touches();
            finger.takers.extend(is_taken.then_some(listener));
            panic.catch(|| drop(node));
            if is_swallowed {
                break;
            }
        }
        if !finger.takers.is_empty() {
            self.fingers.borrow_mut().insert(event.id, finger);
        }
    }

    fn tell_takers(&self, phase: TouchPhase, finger: &Finger, panic: &mut FirstPanic) {
        for node in finger.takers.iter().filter_map(|taker| taker.upgrade()) {
            let phase = if self.is_suspended() { TouchPhase::Cancelled } else { phase };
            node.update_touch(phase, finger.touch, panic);
            panic.catch(|| drop(node));
        }
    }
}

/// They are held weakly, so that a handler can free any of them.
fn listeners_in_order(roots: &[Weak<Node>]) -> Vec<Weak<Node>> {
    let (by_place, mut listeners): (Vec<Retained<Node>>, Vec<_>) =
        Node::touch_listeners().into_iter().partition(|node| node.touch_priority() == 0);
    listeners.extend(front_to_back(by_place, roots));
    listeners.sort_by_key(|node| node.touch_priority());
    listeners.iter().map(|node| node.weak()).collect()
}
