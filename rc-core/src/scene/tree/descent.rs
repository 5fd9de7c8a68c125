//! Going down a subtree: nested walks over child lists, each of which keeps what it has lent.

use super::child_list::SharedList;
use super::node::{ChildList, Node};
use crate::Retained;
use crate::collections::list::Walk;
use crate::thread::unwind::FirstPanic;

/// This many calls nest on the call stack, which is fastest. Deeper walks go on the heap.
const MOST_CALLS: u32 = 12;

/// A list of up to this many children may be walked without a call.
const FEW: usize = 8;

/// What to do on the way.
pub(super) trait Steps {
    /// What a node hands down to its children.
    type State: Copy;
    /// Whether [`draw`](Self::draw) does anything.
    const DRAWS: bool = false;

    /// Comes before the children. `false` skips them, and the rest of this node's steps.
    fn begin(&mut self, node: &Node) -> bool;

    /// The state of a node that has begun. It runs none of the user's code.
    #[inline(always)]
    fn state(_node: &Node, parent: &Self::State) -> Self::State {
        *parent
    }

    /// Comes after the children below z-order 0, and before the others.
    #[inline(always)]
    fn draw(&mut self, _node: &Node, _state: &Self::State) {}

    /// Comes after the children. Says whether to go through them again.
    #[inline(always)]
    fn end(&mut self, _node: &Node) -> bool {
        false
    }

    /// Where to keep a panic of the destructors that run when a walk ends, if it must not unwind.
    #[inline(always)]
    fn first_panic(&mut self) -> Option<&mut FirstPanic> {
        None
    }
}

/// Goes through `root` and its subtree. `parent` is the state that `root` is handed.
#[inline]
pub(super) fn descend<S: Steps>(root: &Node, parent: &S::State, steps: &mut S) {
    descend_within::<S, false>(root, parent, steps, MOST_CALLS);
}

/// Goes through the subtrees of the children of `node`, which has been drawn and has this state.
pub(super) fn descend_below<S: Steps>(node: &Node, state: &S::State, steps: &mut S) {
    if let Some(own) = node.children.get() {
        call_through_children(node, own, state, false, steps, MOST_CALLS);
    }
}

/// Takes the steps for `node` and its subtree. It is inlined into the parent's loop, so a leaf costs no call.
/// With `INLINE`, the loop over a few children of its own is inlined too.
#[inline(always)]
fn descend_within<S: Steps, const INLINE: bool>(
    node: &Node,
    parent: &S::State,
    steps: &mut S,
    calls_left: u32,
) {
    if !steps.begin(node) {
        return;
    }
    let state = S::state(node, parent);
    loop {
        let is_undrawn =
            S::DRAWS && matches!(node.children.get(), Some(own) if own.behind.get() > 0);
        if !is_undrawn {
            steps.draw(node, &state);
        }
        if let Some(own) = node.children.get() {
            if const { INLINE } && own.list.span() <= FEW {
                through_children::<S, false>(node, own, &state, is_undrawn, steps, calls_left);
            } else {
                // A copy, so that `state` itself can stay in registers.
                call_through_children(node, own, &{ state }, is_undrawn, steps, calls_left);
            }
        }
        if !steps.end(node) {
            return;
        }
    }
}

#[inline(never)]
fn call_through_children<S: Steps>(
    node: &Node,
    own: &ChildList,
    state: &S::State,
    is_undrawn: bool,
    steps: &mut S,
    calls_left: u32,
) {
    match calls_left {
        0 => through_children_on_the_heap(node, *state, is_undrawn, steps),
        _ => through_children::<S, true>(node, own, state, is_undrawn, steps, calls_left - 1),
    }
}

#[inline(always)]
fn through_children<S: Steps, const INLINE: bool>(
    node: &Node,
    own: &ChildList,
    state: &S::State,
    is_undrawn: bool,
    steps: &mut S,
    calls_left: u32,
) {
    own.sort();
    let Some(mut walk) = own.list.walk_as_stored() else {
        return through_children_on_the_heap(node, *state, is_undrawn, steps);
    };
    if S::DRAWS && is_undrawn {
        walk.while_true(
            false,
            #[inline(always)]
            |child| {
                let is_behind = child.z_order.get() < 0;
                if is_behind {
                    descend_within::<S, false>(child, state, steps, calls_left);
                }
                is_behind
            },
        );
        steps.draw(node, state);
    }
    walk.while_true(
        !S::DRAWS,
        #[inline(always)]
        |child| {
            descend_within::<S, INLINE>(child, state, steps, calls_left);
            true
        },
    );
    close(walk, steps);
}

/// Ends a walk, which releases the children that were removed during it.
#[inline(always)]
fn close<W>(walk: W, steps: &mut impl Steps) {
    match steps.first_panic() {
        Some(panic) => panic.catch(|| drop(walk)),
        None => drop(walk),
    }
}

/// What [`descend_within`] and [`through_children`] keep in their locals.
struct Level<State> {
    walk: Option<Walk<SharedList>>,
    /// `None` for the root.
    node: Option<Retained<Node>>,
    state: State,
    is_undrawn: bool,
}

impl<State> Level<State> {
    fn open(node: Retained<Node>, state: State, steps: &mut impl Steps<State = State>) -> Self {
        let is_undrawn = node.children.get().is_some_and(|own| own.behind.get() > 0);
        if !is_undrawn {
            steps.draw(&node, &state);
        }
        Self { walk: node.children.get().map(ChildList::walk), node: Some(node), state, is_undrawn }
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
fn through_children_on_the_heap<S: Steps>(
    root: &Node,
    state: S::State,
    is_undrawn: bool,
    steps: &mut S,
) {
    // The root may be unmanaged, and its caller has begun it and will end it.
    let walk = root.children.get().map(ChildList::walk);
    let levels = &mut Levels(vec![Level { walk, node: None, state, is_undrawn }]).0;
    while let Some(Level { walk, node, state, is_undrawn }) = levels.last_mut() {
        let node = node.as_deref().unwrap_or(root);
        if let Some(child) = walk.as_mut().and_then(|walk| walk.lend(false)) {
            let draws_now = child.z_order() >= 0 && std::mem::take(is_undrawn);
            if draws_now {
                steps.draw(node, state);
            }
            // Drawing the parent may have removed the child.
            if (!draws_now || node.list_with(child).is_some()) && steps.begin(child) {
                let inner = Level::open(child.clone(), S::state(child, state), steps);
                levels.push(inner);
            }
        } else if let Some(Level { walk, node, state, is_undrawn }) = levels.pop() {
            close(walk, steps);
            if is_undrawn {
                steps.draw(node.as_deref().unwrap_or(root), &state);
            }
            if let Some(node) = node.filter(|node| steps.end(node)) {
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
    fn begin(&mut self, node: &Node) -> bool {
        self.0(node);
        true
    }
}
