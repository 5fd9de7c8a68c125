//! Reads bytes as random actions, and as what their calls, tweens, setters and destructors do: stop,
//! remove, move, pause, free, start more and panic.
//!
//! Whatever they do, an action runs only while its node is running and not paused, never after it was
//! stopped or its node cleaned up, and nothing is left alive.

use rc_core::prelude::*;
use rc_core::scene::{Action, Easing, RunningAction, Vec2, action::*};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::{self, Rc};

const NODES: usize = 6;

#[derive(Default)]
struct Stage {
    input: RefCell<VecDeque<u8>>,
    held: [Slot<Actor>; NODES],
    nodes: [Cell<Weak<Actor>>; NODES],
    runs: RefCell<Vec<Rc<Run>>>,
    depth: Cell<u32>,
    closures: Cell<usize>,
    faults: RefCell<Vec<String>>,
}

/// One call of `run_action`.
#[derive(Default)]
struct Run {
    node: Weak<Actor>,
    handle: Cell<RunningAction>,
    /// Set by the script before it stops the action, and by its node's `on_cleanup`.
    is_over: Cell<bool>,
    /// Whether it has a `remove_self`, after which its instant parts may still run.
    removes_itself: Cell<bool>,
}

#[derive(RefObject, Default)]
struct Actor {
    base: Node,
    stage: rc::Weak<Stage>,
}

#[methods]
impl Actor {
    #[rc(override)]
    fn set_position(&self, position: Vec2) {
        super.set_position(position);
        self.meddle();
    }

    #[rc(override)]
    fn set_visible(&self, is_visible: bool) {
        super.set_visible(is_visible);
        self.meddle();
    }

    fn meddle(&self) {
        if let Some(stage) = self.stage.upgrade() {
            stage.meddle(true);
        }
    }
}

impl NodeEvents for Actor {
    fn on_cleanup(&self) {
        let Some(stage) = self.stage.upgrade() else { return };
        // What a destructor has started since the cleanup began is still running.
        let runs = stage.runs.borrow();
        let ended =
            runs.iter().filter(|run| run.node.points_to(self) && !run.handle.get().is_running());
        ended.for_each(|run| run.is_over.set(true));
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        self.meddle();
    }
}

/// What each closure captures.
struct Captured(rc::Weak<Stage>, Rc<Run>);

impl Captured {
    fn called(&self, is_instant: bool) {
        let (Some(stage), run) = (self.0.upgrade(), &self.1) else { return };
        let may_run = run.node.upgrade().is_some_and(|node| node.is_running() && !node.is_paused());
        let is_live = may_run && !run.is_over.get() && run.handle.get().is_running();
        if !(is_live || is_instant && run.removes_itself.get()) {
            stage.faults.borrow_mut().push("an action ran that should have waited or ended".into());
        }
        stage.meddle(true);
    }
}

impl Drop for Captured {
    fn drop(&mut self) {
        if let Some(stage) = self.0.upgrade() {
            stage.closures.set(stage.closures.get() - 1);
            // Two that panicked inside one group would abort, as in any Rust collection.
            stage.meddle(false);
        }
    }
}

/// The payload of a panic that the script asked for.
struct Planted;

impl Stage {
    /// A number below `limit`, or 0 once the input has run out.
    fn pick(&self, limit: usize) -> usize {
        usize::from(self.input.borrow_mut().pop_front().unwrap_or(0)) % limit.max(1)
    }

    fn seconds(&self) -> f32 {
        [0.25, 0.0, 0.5, 1.0, 0.1, 1e-6, f32::NAN, f32::INFINITY][self.pick(8)]
    }

    fn any_node(&self) -> Option<Retained<Actor>> {
        self.nodes[self.pick(NODES)].get().upgrade()
    }

    fn action(self: &Rc<Self>, run: &Rc<Run>, depth: u32) -> Action {
        let captured = || {
            self.closures.set(self.closures.get() + 1);
            Captured(Rc::downgrade(self), run.clone())
        };
        let part = || self.action(run, depth + 1);
        match self.pick(if depth < 3 { 17 } else { 8 }) {
            0 | 1 => {
                let captured = captured();
                call(move |_| captured.called(true))
            }
            2 | 3 => {
                let (captured, action) = (captured(), delay(self.seconds()));
                let is_instant = action.duration() == 0.0;
                tween(action.duration(), move |_, _| captured.called(is_instant))
            }
            4 => move_by(self.seconds(), (1.0, 0.0)),
            5 => blink(self.seconds(), 2),
            6 if self.pick(2) == 0 => {
                run.removes_itself.set(true);
                remove_self()
            }
            6 | 7 => delay(self.seconds()),
            8..11 => sequence((0..self.pick(4)).map(|_| part())),
            11 | 12 => spawn((0..self.pick(4)).map(|_| part())),
            13 if self.pick(3) == 0 => part().repeat_forever(),
            13 => part().repeat(self.pick(3) as u32),
            14 => part()
                .ease([Easing::BackInOut, Easing::ElasticOut(0.3), Easing::SineIn][self.pick(3)]),
            15 => part().speed([2.0, 0.0, 0.5][self.pick(3)]).reverse(),
            _ => self.any_node().map_or_else(part, |node| targeted(&node, part())),
        }
    }

    /// What a handler does: usually nothing.
    fn meddle(self: &Rc<Self>, may_panic: bool) {
        match self.pick(8) {
            5 if may_panic && !std::thread::panicking() => resume_unwind(Box::new(Planted)),
            6 | 7 if self.depth.get() < 3 => self.act(),
            _ => {}
        }
    }

    fn act(self: &Rc<Self>) {
        self.depth.update(|depth| depth + 1);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.operation()));
        if outcome.is_err_and(|payload| !payload.is::<Planted>()) {
            self.faults.borrow_mut().push("an unplanned panic".into());
        }
        self.depth.update(|depth| depth - 1);
    }

    fn operation(self: &Rc<Self>) -> Option<()> {
        let index = self.pick(NODES);
        let Some(node) = self.nodes[index].get().upgrade() else {
            let node = Retained::new(Actor { base: Node::new(), stage: Rc::downgrade(self) });
            self.nodes[index].set(node.weak());
            self.held[index].set(&node);
            return None;
        };
        let root =
            std::iter::successors(Some(node.retain().upcast::<Node>()), |it| it.parent()).last()?;
        match self.pick(24) {
            0..6 => {
                let run = Rc::new(Run { node: node.weak(), ..Run::default() });
                run.handle.set(node.run_action(self.action(&run, 0)));
                self.runs.borrow_mut().push(run);
            }
            6 => {
                let runs = self.runs.borrow().clone();
                let run = runs.iter().rev().nth(self.pick(4))?;
                run.is_over.set(true);
                run.handle.get().stop();
            }
            7 => {
                let runs = self.runs.borrow().clone();
                runs.iter()
                    .filter(|run| run.node == node.weak())
                    .for_each(|run| run.is_over.set(true));
                node.stop_all_actions();
            }
            8 => _ = node.remove_from_parent(),
            9 => _ = node.detach(),
            10..13 => {
                let parent =
                    self.any_node().filter(|it| *it != node && !node.is_ancestor_of(it))?;
                node.move_to(&parent);
            }
            13 => node.pause(),
            14 => node.resume(),
            15 => self.held[index].clear(),
            16..18 => root.enter(),
            _ if self.depth.get() == 1 => root.tick(self.pick(5) as f32 / 4.0),
            _ => {}
        }
        None
    }
}

/// Plays the script that `bytes` spells.
///
/// # Panics
///
/// If an action runs when it should not, or anything is left alive.
pub fn run(bytes: &[u8]) {
    let stage =
        Rc::new(Stage { input: RefCell::new(bytes.iter().copied().collect()), ..Stage::default() });
    while !stage.input.borrow().is_empty() {
        stage.act();
    }
    stage.held.iter().for_each(Slot::clear);
    assert_eq!(stage.faults.take(), Vec::<String>::new());
    assert!(stage.nodes.iter().all(|node| !node.get().is_alive()), "a node is left");
    assert_eq!(stage.closures.get(), 0, "a closure is left");
}
