//! Reads bytes as a script for hooks and timers, and plays it on the library and on a plain
//! recursive model. Each reads the script as its own calls come, so the traces agree only if every
//! call comes in the same order.

mod plain;
mod real;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const NODES: usize = 10;
const DEEPEST: u32 = 4;

/// What the script can do. Nodes and timers are numbers.
trait Stage {
    fn script(&self) -> &Script;
    fn parent(&self, node: usize) -> Option<usize>;
    fn children(&self, node: usize) -> Vec<usize>;
    fn is_running(&self, node: usize) -> bool;
    fn add(&self, parent: usize, child: usize);
    fn remove(&self, node: usize, cleans_up: bool);
    fn set_running(&self, root: usize, runs: bool);
    fn cleanup(&self, root: usize);
    fn is_paused(&self, node: usize) -> bool;
    fn set_paused(&self, node: usize, pauses: bool);
    fn tick(&self, root: usize, dt: f32);
    /// The timers are numbered in the order of these calls.
    fn schedule(&self, node: usize, timing: Timing);
    fn cancel(&self, timer: usize);
    fn is_pending(&self, timer: usize) -> bool;
    fn unschedule_all(&self, node: usize);
    /// Gives up the script's own count of the node.
    fn free(&self, node: usize);
}

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Update,
    Every(f32),
    Once(f32),
}

#[derive(Default)]
struct Script {
    input: RefCell<VecDeque<u8>>,
    trace: RefCell<Vec<String>>,
    depth: Cell<u32>,
    timers: Cell<usize>,
    freed: [Cell<bool>; NODES],
}

/// The payload of a panic that the script asked for.
struct Planted;

/// How many classes with hooks the node has.
fn classes(node: usize) -> u8 {
    1 + (node % 2) as u8
}

/// Plays the script that `bytes` spells.
///
/// # Panics
///
/// If the library and the model disagree, or anything is left alive.
pub fn run(bytes: &[u8]) {
    let script =
        || Script { input: RefCell::new(bytes.iter().copied().collect()), ..Script::default() };
    let (real, plain) = (real::Real::new(script()), plain::Plain::new(script()));
    let [found, expected] = [&*real as &dyn Stage, &plain].map(|stage| {
        while !stage.script().input.borrow().is_empty() {
            act(stage, None);
        }
        stage.script().trace.take()
    });
    let same = found.iter().zip(&expected).take_while(|(a, b)| a == b).count();
    let around =
        |trace: &[String]| trace[same.saturating_sub(25)..trace.len().min(same + 5)].to_vec();
    assert_eq!(around(&found), around(&expected));
    real.assert_nothing_is_left();
}

impl Script {
    /// A number below `limit`, or 0 once the input has run out.
    fn pick(&self, limit: usize) -> usize {
        usize::from(self.input.borrow_mut().pop_front().unwrap_or(0)) % limit.max(1)
    }

    fn note(&self, text: String) {
        self.trace.borrow_mut().push(text);
    }

    fn any_node(&self) -> Option<usize> {
        Some(self.pick(NODES)).filter(|&node| !self.freed[node].get())
    }
}

/// The body of every hook and handler. It may panic.
fn called(stage: &dyn Stage, node: usize, what: String) {
    let script = stage.script();
    let (is_running, is_paused) = (stage.is_running(node), stage.is_paused(node));
    script.note(format!("{node}: {what}, running: {is_running}, paused: {is_paused}"));
    let choice = script.pick(16);
    if choice >= 12 && script.depth.get() < DEEPEST {
        (11..choice).for_each(|_| act(stage, Some(node)));
    }
    if choice == 11 {
        resume_unwind(Box::new(Planted));
    }
}

fn act(stage: &dyn Stage, caller: Option<usize>) {
    let script = stage.script();
    script.depth.update(|depth| depth + 1);
    survive(script, || _ = operation(stage, caller));
    script.depth.update(|depth| depth - 1);
}

/// The library passes a hook's panic on once it has finished, and the model does not.
fn survive(script: &Script, job: impl FnOnce()) {
    match catch_unwind(AssertUnwindSafe(job)) {
        Err(payload) if !payload.is::<Planted>() => script.note("an unplanned panic".into()),
        _ => {}
    }
}

fn operation(stage: &dyn Stage, caller: Option<usize>) -> Option<()> {
    let script = stage.script();
    let node = caller.filter(|_| script.pick(2) == 0).or_else(|| script.any_node())?;
    let (choice, is_held) = (script.pick(36), !script.freed[node].get());
    let above = |node| std::iter::successors(Some(node), |&node| stage.parent(node));
    script.note(format!("operation {choice} on {node}"));
    match choice {
        0..8 if is_held => {
            let child = script.any_node().filter(|&child| above(node).all(|it| it != child))?;
            if stage.parent(child).is_some() && choice < 3 {
                survive(script, || stage.remove(child, false));
            }
            let is_held = !script.freed[node].get() && !script.freed[child].get();
            let is_free = || stage.parent(child).is_none() && above(node).all(|it| it != child);
            (is_held && is_free()).then(|| stage.add(node, child));
        }
        8..11 => stage.remove(node, choice < 10),
        11..15 if is_held => {
            let root = above(node).last()?;
            (!script.freed[root].get()).then(|| stage.set_running(root, choice < 14));
        }
        15..21 => {
            let time = script.pick(5) as f32 / 4.0;
            let timings = [Timing::Update, Timing::Every(time), Timing::Once(time)];
            script.timers.update(|timers| timers + 1);
            stage.schedule(node, timings[choice % 3]);
        }
        21 => stage.cancel(script.timers.get().checked_sub(1 + script.pick(6))?),
        22 => stage.unschedule_all(node),
        // Just when a node dies is not modelled, so only those go whose death nobody would notice
        // at once: a leaf in a tree, or anything outside a hook.
        23 if is_held && script.pick(4) == 0 => {
            let is_leaf = stage.children(node).is_empty();
            let can_go = if stage.parent(node).is_some() { is_leaf } else { caller.is_none() };
            if can_go {
                script.freed[node].set(true);
                stage.free(node);
            }
        }
        24..30 if caller.is_none() => stage.tick(above(node).last()?, script.pick(5) as f32 / 4.0),
        32 => stage.cleanup(above(node).last().filter(|&root| !script.freed[root].get())?),
        33..36 => stage.set_paused(node, choice < 35),
        _ if caller.is_none() => {
            let pending = (0..script.timers.get()).filter(|&timer| stage.is_pending(timer));
            let (pending, children) = (Vec::from_iter(pending), stage.children(node));
            script.note(format!("{children:?} {:?} {pending:?}", stage.parent(node)));
        }
        _ => {}
    }
    None
}
