//! The script, played on the library.

use super::{NODES, Script, Stage, Timing, called, classes};
use rc_core::prelude::*;
use std::rc::{self, Rc};

pub(super) struct Real {
    script: Script,
    held: [Slot<Basic>; NODES],
    nodes: [Weak<Basic>; NODES],
    timers: RefCell<Vec<Timer>>,
    /// Each closure has a count of this.
    closures: Rc<()>,
}

#[derive(RefObject)]
struct Basic {
    base: Node,
    id: usize,
    stage: rc::Weak<Real>,
}

#[derive(RefObject)]
struct Derived {
    base: Basic,
}

impl Basic {
    fn call(&self, what: String) {
        self.stage.upgrade().inspect(|stage| called(&**stage, self.id, what));
    }
}

fn id(node: &Node) -> usize {
    node.downcast::<Basic>().expect("every node is one").id
}

macro_rules! hooks {
    ($($class:ident $number:literal),*) => {$(
        impl NodeEvents for $class {
            hooks!(@ $number: will_enter on_enter on_ready on_leaving will_exit on_exit on_cleanup);

            fn on_child_added(&self, child: &Node) {
                self.call(format!("added {} {}", id(child), $number));
            }

            fn on_child_removed(&self, child: &Node) {
                self.call(format!("removed {} {}", id(child), $number));
            }
        }
    )*};
    (@ $number:literal: $($hook:ident)*) => {$(
        fn $hook(&self) {
            self.call(format!("{} {}", stringify!($hook), $number));
        }
    )*};
}

hooks!(Basic 0, Derived 1);

impl Real {
    pub(super) fn new(script: Script) -> Rc<Self> {
        Rc::new_cyclic(|stage| {
            let made: [Retained<Basic>; NODES] = std::array::from_fn(|id| {
                let base = Basic { base: Node::new(), id, stage: stage.clone() };
                match classes(id) {
                    1 => Retained::new(base),
                    _ => Retained::new(Derived { base }).upcast(),
                }
            });
            let (nodes, held) = (made.each_ref().map(|it| it.weak()), made.map(Slot::from));
            Self { script, held, nodes, timers: RefCell::default(), closures: Rc::new(()) }
        })
    }

    fn node(&self, node: usize) -> Retained<Basic> {
        self.nodes[node].upgrade().expect("the script uses only living nodes")
    }

    pub(super) fn assert_nothing_is_left(&self) {
        self.held.iter().for_each(Slot::clear);
        assert!(self.nodes.iter().all(|node| !node.is_alive()), "a node is left");
        assert_eq!(Rc::strong_count(&self.closures), 1, "a closure is left");
    }
}

impl Stage for Real {
    fn script(&self) -> &Script {
        &self.script
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.node(node).parent().map(|parent| id(&parent))
    }

    fn children(&self, node: usize) -> Vec<usize> {
        self.node(node).children().iter().map(|child| id(&child)).collect()
    }

    fn is_running(&self, node: usize) -> bool {
        self.node(node).is_running()
    }

    fn add(&self, parent: usize, child: usize) {
        self.node(parent).add_child(&self.node(child));
    }

    fn remove(&self, node: usize, cleans_up: bool) {
        _ = if cleans_up { self.node(node).remove_from_parent() } else { self.node(node).detach() };
    }

    fn set_running(&self, root: usize, runs: bool) {
        if runs { self.node(root).enter() } else { self.node(root).exit() }
    }

    fn cleanup(&self, root: usize) {
        self.node(root).cleanup();
    }

    fn is_paused(&self, node: usize) -> bool {
        self.node(node).is_paused()
    }

    fn set_paused(&self, node: usize, pauses: bool) {
        if pauses { self.node(node).pause() } else { self.node(node).resume() }
    }

    fn tick(&self, root: usize, dt: f32) {
        self.node(root).tick(dt);
    }

    fn schedule(&self, node: usize, timing: Timing) {
        let (node, number, count) =
            (self.node(node), self.timers.borrow().len(), self.closures.clone());
        let handler = move |node: &Basic, dt: f32| {
            let _ = &count;
            node.call(format!("timer {number} after {dt}"));
        };
        self.timers.borrow_mut().push(match timing {
            Timing::Update => node.schedule_update(handler),
            Timing::Every(interval) => node.schedule(interval, handler),
            Timing::Once(delay) => node.schedule_once(delay, handler),
        });
    }

    fn cancel(&self, timer: usize) {
        self.timers.borrow()[timer].cancel();
    }

    fn is_pending(&self, timer: usize) -> bool {
        self.timers.borrow()[timer].is_pending()
    }

    fn unschedule_all(&self, node: usize) {
        self.node(node).unschedule_all();
    }

    fn free(&self, node: usize) {
        self.held[node].clear();
    }
}
