//! Going down a subtree: nested walks over child lists, each of which keeps what it has lent.

use super::child_list::SharedList;
use super::node::{ChildList, Node};
use crate::collections::list::Walk;
use crate::thread::unwind::FirstPanic;
use crate::{Retain, Retained};

/// Walks nest this deep on the call stack, which is fastest. Deeper ones go on the heap.
const MOST_CALLS: u32 = 24;

/// What to do on the way.
pub(super) trait Steps {
    /// What a node hands down to its children.
    type State: Copy;
    /// Whether [`draw`](Self::draw) does anything.
    const DRAWS: bool = false;

    /// Comes before the children. `None` skips them, and the rest of this node's steps.
    fn begin(&mut self, node: &Node, parent: &Self::State) -> Option<Self::State>;

    /// Comes after the children below z-order 0, and before the others.
    #[inline]
    fn draw(&mut self, _node: &Node, _state: &Self::State) {}

    /// Comes after the children. Says whether to go through them again.
    #[inline]
    fn end(&mut self, _node: &Node) -> bool {
        false
    }

    /// Where to keep a panic of the destructors that run when a walk ends, if it must not unwind.
    #[inline]
    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        None
    }
}

/// Goes through `root` and its subtree. `parent` is the state that `root` is handed.
#[inline]
pub(super) fn descend<S: Steps>(root: &Node, parent: &S::State, steps: &mut S) {
    descend_within(root, parent, steps, MOST_CALLS);
}

/// It is inlined into the loop over the children, so that a leaf costs no call.
#[inline(always)]
fn descend_within<S: Steps>(node: &Node, parent: &S::State, steps: &mut S, calls_left: u32) {
    let Some(state) = steps.begin(node, parent) else { return };
    loop {
        match node.children.get() {
            Some(own) => through_children(node, own, &state, steps, calls_left),
            None => steps.draw(node, &state),
        }
        if !steps.end(node) {
            return;
        }
    }
}

/// Whether a child is drawn before its parent.
#[inline(always)]
fn starts_below_zero(own: &ChildList) -> bool {
    own.sort();
    own.list.first_is(|first| first.z_order.get() < 0)
}

#[inline(never)]
fn through_children<S: Steps>(
    node: &Node,
    own: &ChildList,
    state: &S::State,
    steps: &mut S,
    calls_left: u32,
) {
    if calls_left == 0 {
        return through_children_on_the_heap(node, state, steps);
    }
    let has_underlay = S::DRAWS && starts_below_zero(own);
    if !has_underlay {
        steps.draw(node, state);
        own.sort();
    }
    let mut walk = own.list.walk();
    if has_underlay {
        walk.find(
            #[inline(always)]
            |_, child| {
                if child.z_order.get() >= 0 {
                    return Some(());
                }
                descend_within(child, state, steps, calls_left - 1);
                None
            },
        );
        steps.draw(node, state);
    }
    walk.for_each(
        #[inline(always)]
        |_, child| descend_within(child, state, steps, calls_left - 1),
    );
    close(walk, steps);
}

/// Ends a walk, which releases the children that were removed during it.
#[inline]
fn close<W>(walk: W, steps: &mut impl Steps) {
    match steps.first_panic() {
        Some(panic) => panic.catch(|| drop(walk)),
        None => drop(walk),
    }
}

/// What [`descend_within`] and [`through_children`] keep in their locals.
struct Level<State> {
    walk: Option<Walk<SharedList>>,
    node: Retained<Node>,
    state: State,
    is_undrawn: bool,
}

impl<State> Level<State> {
    fn open(node: Retained<Node>, state: State, steps: &mut impl Steps<State = State>) -> Self {
        let is_undrawn = node.children.get().is_some_and(|own| starts_below_zero(own));
        if !is_undrawn {
            steps.draw(&node, &state);
        }
        Self { walk: node.children.get().map(ChildList::walk), node, state, is_undrawn }
    }
}

/// The innermost is last.
struct Levels<State>(Vec<Level<State>>);

impl<State> Drop for Levels<State> {
    /// After a panic, ends the innermost walk first, as nested calls would.
    fn drop(&mut self) {
        self.0.reverse();
    }
}

#[cold]
fn through_children_on_the_heap<S: Steps>(root: &Node, state: &S::State, steps: &mut S) {
    let levels = &mut Levels(vec![Level::open(root.retain(), *state, steps)]).0;
    while let Some(Level { walk, node, state, is_undrawn }) = levels.last_mut() {
        if let Some(child) = walk.as_mut().and_then(|walk| walk.lend(false)) {
            let draws_now = child.z_order() >= 0 && std::mem::take(is_undrawn);
            if draws_now {
                steps.draw(node, state);
            }
            // Drawing the parent may have removed the child.
            if (!draws_now || node.list_with(child).is_some())
                && let Some(state) = steps.begin(child, state)
            {
                let inner = Level::open(child.clone(), state, steps);
                levels.push(inner);
            }
        } else if let Some(Level { walk, node, state, is_undrawn }) = levels.pop() {
            close(walk, steps);
            if is_undrawn {
                steps.draw(&node, &state);
            }
            // The caller ends the root.
            if !levels.is_empty() && steps.end(&node) {
                levels.push(Level::open(node, state, steps));
            }
        }
    }
}

/// Calls a function on each node, parents first.
pub(super) struct Each<F>(pub(super) F);

impl<F: FnMut(&Node)> Steps for Each<F> {
    type State = ();

    #[inline(always)]
    fn begin(&mut self, node: &Node, (): &()) -> Option<()> {
        self.0(node);
        Some(())
    }
}
