//! Random touches, edits and changes of scene, made from the main loop and from inside handlers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rc_core::prelude::*;
use rc_core::scene::{Director, Touch, TouchPhase, Transition, action::move_by};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use support::{log, no_leaks, note};

const FINGERS: u64 = 3;

/// A number picks a node among those that have been made.
#[derive(Clone, Copy, Debug)]
enum Op {
    Touch(TouchPhase, u64),
    Tick,
    Add { parent: usize, z_order: i32 },
    Remove(usize),
    Move(usize, usize),
    Reorder(usize, i32),
    Enable(usize, bool),
    Swallow(usize),
    Prioritise(usize, i32),
    Pause(usize, bool),
    Replace(Option<f32>),
    Push(Option<f32>),
    Pop(Option<f32>),
    PopToRoot,
    Restart,
    Panic,
    Nothing,
}

fn edit() -> impl Strategy<Value = Op> {
    let node = || 0..64_usize;
    prop_oneof![
        6 => (node(), -1..2).prop_map(|(parent, z_order)| Op::Add { parent, z_order }),
        1 => node().prop_map(Op::Remove),
        1 => (node(), node()).prop_map(|(node, to)| Op::Move(node, to)),
        2 => (node(), -1..2).prop_map(|(node, z_order)| Op::Reorder(node, z_order)),
        2 => (node(), any::<bool>()).prop_map(|(node, on)| Op::Enable(node, on)),
    ]
}

fn op() -> impl Strategy<Value = Op> {
    use TouchPhase::{Began, Cancelled, Ended, Moved};
    let node = || 0..64_usize;
    let phase = proptest::sample::select(&[Began, Began, Moved, Moved, Ended, Cancelled][..]);
    let seconds = || proptest::sample::select(&[None, None, Some(0.0), Some(1.0), Some(2.0)][..]);
    prop_oneof![
        12 => (phase, 0..FINGERS).prop_map(|(phase, finger)| Op::Touch(phase, finger)),
        6 => Just(Op::Tick),
        10 => edit(),
        1 => node().prop_map(Op::Swallow),
        1 => (node(), -1..2).prop_map(|(node, priority)| Op::Prioritise(node, priority)),
        2 => (node(), any::<bool>()).prop_map(|(node, on)| Op::Pause(node, on)),
        1 => seconds().prop_map(Op::Replace),
        1 => seconds().prop_map(Op::Push),
        1 => prop_oneof![seconds().prop_map(Op::Pop), Just(Op::PopToRoot), Just(Op::Restart)],
        1 => Just(Op::Panic),
        4 => Just(Op::Nothing),
    ]
}

thread_local! {
    static NODES: RefCell<Vec<Weak<Actor>>> = RefCell::default();
    /// What the director's stack should be.
    static STACK: RefCell<Vec<Weak<Actor>>> = RefCell::default();
    /// Each handler and hook takes one of these, and does it.
    static INNER_OPS: RefCell<Vec<Op>> = RefCell::default();
    static FAULTS: RefCell<Vec<String>> = RefCell::default();
}

/// Records a fault, because the library would catch a panic.
fn expect(holds: bool, rule: &str) {
    if !holds {
        FAULTS.with_borrow_mut(|faults| faults.push(rule.to_owned()));
    }
}

#[derive(RefObject, Default)]
struct Actor {
    base: Node,
    fingers: RefCell<BTreeSet<u64>>,
    has_entered: Cell<bool>,
    is_clean: Cell<bool>,
}

#[methods]
impl Actor {
    fn expect_to_hear(&self) {
        expect(self.is_running() && self.is_touch_enabled() && !self.is_paused(), "it may hear");
        expect(!Director::shared().is_in_transition(), "no touch comes in a transition");
    }

    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        self.expect_to_hear();
        expect(!self.fingers.borrow().contains(&touch.id()), "the last touch is over");
        note(self.tag().to_string());
        do_inner_op();
        self.tag() % 4 != 3 && self.fingers.borrow_mut().insert(touch.id())
    }

    #[rc(override)]
    fn on_touch_moved(&self, touch: &Touch) {
        self.expect_to_hear();
        expect(self.fingers.borrow().contains(&touch.id()), "only a taken touch moves");
        do_inner_op();
    }

    #[rc(override)]
    fn on_touch_ended(&self, touch: &Touch) {
        self.expect_to_hear();
        self.on_touch_cancelled(touch);
    }

    #[rc(override)]
    fn on_touch_cancelled(&self, touch: &Touch) {
        expect(self.fingers.borrow_mut().remove(&touch.id()), "a taken touch is over once");
        do_inner_op();
    }
}

impl NodeEvents for Actor {
    fn on_enter(&self) {
        expect(!self.has_entered.replace(true), "it exits before it enters again");
        self.is_clean.set(false);
        do_inner_op();
    }

    fn on_leaving(&self) {
        do_inner_op();
    }

    fn on_exit(&self) {
        expect(self.has_entered.replace(false), "it enters before it exits");
        do_inner_op();
    }

    fn on_cleanup(&self) {
        self.is_clean.set(true);
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        expect(self.fingers.get_mut().is_empty(), "it dies with no touch");
        expect(!self.has_entered.get(), "it exits before it dies");
        expect(!self.is_named("scene") || self.is_clean.get(), "a scene is cleaned up");
    }
}

fn actor() -> Retained<Actor> {
    let actor = Retained::new(Actor::default());
    actor.set_touch_enabled(true);
    NODES.with_borrow_mut(|nodes| {
        actor.set_tag(nodes.len() as i32);
        nodes.push(actor.weak());
    });
    actor
}

fn living() -> Vec<Retained<Actor>> {
    NODES.with_borrow(|nodes| nodes.iter().filter_map(|node| node.upgrade()).collect())
}

/// Does `job` to a living node, or to the overlay.
fn with_node(number: usize, job: impl FnOnce(&Node)) {
    let mut nodes: Vec<Retained<Node>> = living().into_iter().map(Retained::upcast).collect();
    nodes.push(Director::shared().overlay());
    let node = nodes.swap_remove(number % nodes.len());
    drop(nodes);
    job(&node);
}

/// Makes a scene, and puts it on the expected stack in place of `popped` others.
fn new_scene(popped: usize) -> Retained<Actor> {
    let scene = actor();
    scene.set_name("scene");
    STACK.with_borrow_mut(|stack| {
        stack.truncate(stack.len().saturating_sub(popped));
        stack.push(scene.weak());
    });
    scene
}

struct Planned;

fn do_inner_op() {
    match INNER_OPS.with_borrow_mut(Vec::pop) {
        None | Some(Op::Tick) => {}
        Some(op) => apply(op),
    }
}

fn apply(op: Op) {
    let director = Director::shared();
    let slide = |seconds| Transition::new(seconds).incoming(move_by(seconds, (9.0, 0.0)));
    let top = STACK.with_borrow(|stack| stack.last()?.upgrade());
    match op {
        Op::Touch(phase, finger) => director.touch(phase, finger, (0.0, 0.0)),
        Op::Tick => {
            drop(top);
            director.tick(1.0);
        }
        Op::Add { parent, z_order } => {
            with_node(parent, |it| it.add_child_with_z(&actor(), z_order))
        }
        Op::Remove(node) => with_node(node, |it| _ = it.remove_from_parent()),
        Op::Move(node, to) => with_node(node, |node| {
            with_node(to, |to| {
                if node.parent().is_some() {
                    node.detach();
                    _ = to.try_add_child(node);
                }
            });
        }),
        Op::Reorder(node, z_order) => with_node(node, |it| it.set_z_order(z_order)),
        Op::Enable(node, on) => with_node(node, |it| it.set_touch_enabled(on)),
        Op::Swallow(node) => with_node(node, |it| it.set_swallows_touches(true)),
        Op::Prioritise(node, priority) => with_node(node, |it| it.set_touch_priority(priority)),
        Op::Pause(node, on) => with_node(node, if on { Node::pause } else { Node::resume }),
        Op::Replace(None) => director.replace_scene(&new_scene(1)),
        Op::Replace(Some(seconds)) => director.replace_scene_with(&new_scene(1), slide(seconds)),
        Op::Push(None) => director.push_scene(&new_scene(0)),
        Op::Push(Some(seconds)) => director.push_scene_with(&new_scene(0), slide(seconds)),
        Op::Pop(seconds) => {
            STACK.with_borrow_mut(Vec::pop);
            match seconds {
                Some(seconds) => director.pop_scene_with(slide(seconds)),
                None => director.pop_scene(),
            }
        }
        Op::PopToRoot => {
            STACK.with_borrow_mut(|stack| stack.truncate(1));
            director.pop_to_root_scene();
        }
        Op::Restart => {
            if let Some(top) = top {
                director.replace_scene(&top);
            }
        }
        Op::Panic => resume_unwind(Box::new(Planned)),
        Op::Nothing => {}
    }
}

/// Plays `ops` on a new director, and calls `check` once every change and transition is over.
fn play(ops: &[Op], inner_ops: Vec<Op>, check: impl FnOnce(&Director)) {
    NODES.take();
    STACK.take();
    no_leaks(|| {
        [Op::Replace(None), Op::Tick].into_iter().for_each(apply);
        INNER_OPS.set(inner_ops);
        for &op in ops {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| apply(op))) {
                expect(panic.is::<Planned>(), "only the planned panics happen");
            }
        }
        INNER_OPS.take();
        [Op::Tick; 4].into_iter().for_each(apply);
        log();
        check(&Director::shared());
        Director::purge_shared();
        expect(living().is_empty(), "no node outlives the director");
    });
    assert_eq!(FAULTS.take(), [""; 0]);
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::with_cases(400) }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_taken_touch_is_over_once_and_the_top_scene_alone_runs(
        ops in vec(op(), 0..80),
        inner_ops in vec(op(), 0..80),
    ) {
        play(&ops, inner_ops, |director| {
            (0..FINGERS).for_each(|finger| apply(Op::Touch(TouchPhase::Ended, finger)));
            expect(living().iter().all(|it| it.fingers.borrow().is_empty()), "every touch is over");

            let stack: Vec<_> = STACK.take().iter().map(|it| it.upgrade().unwrap()).collect();
            let scenes = living().into_iter().filter(|it| it.is_named("scene"));
            expect(scenes.eq(stack.iter().cloned()), "only the scenes on the stack are alive");
            expect(stack.iter().all(|it| it.is_running() == (Some(it) == stack.last())), "the top runs");
            expect(director.running_scene() == stack.last().cloned().map(Retained::upcast), "it is the top");
        });
    }

    #[test]
    fn a_touch_is_offered_in_the_reverse_of_drawing_order(ops in vec(edit(), 0..200)) {
        play(&ops, Vec::new(), |director| {
            director.touch(TouchPhase::Began, 0, (0.0, 0.0));
            let mut drawn = Vec::new();
            director.visit_visible(|node, _| {
                if node.is::<Actor>() && node.is_touch_enabled() {
                    drawn.insert(0, node.tag().to_string());
                }
            });
            expect(log() == drawn.join(" "), "the front is first");
        });
    }
}
