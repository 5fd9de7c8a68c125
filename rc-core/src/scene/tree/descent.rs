//! The way down a subtree: nested walks, each of which keeps what it has lent.

use super::Node;
use super::family::{ChildWalk, Family};
use crate::Retained;

/// Walks nest this deep on the call stack, which is fastest. Deeper ones go on a [`Stack`].
const MOST_CALLS: u32 = 24;

/// What to do on the way.
pub(super) trait Steps {
    /// Comes before the children. Says whether to go through them, and then to [`end`](Self::end).
    fn begin(&mut self, node: &Node) -> bool;

    /// Comes after the children. Says whether to go through them again.
    #[inline(always)]
    fn end(&mut self, _node: &Node) -> bool {
        false
    }

    /// Ends a walk, which releases the children that were removed during it.
    #[inline(always)]
    fn close<Walk>(&mut self, walk: Walk) {
        drop(walk);
    }
}

/// Goes through `root` and its subtree.
#[inline(always)]
pub(super) fn descend(root: &Node, steps: &mut impl Steps) {
    descend_within(root, steps, MOST_CALLS);
}

#[inline(always)]
fn descend_within(node: &Node, steps: &mut impl Steps, calls_left: u32) {
    let mut goes_on = steps.begin(node);
    while goes_on {
        if let Some(family) = node.children.get() {
            through_children(family, steps, calls_left);
        }
        goes_on = steps.end(node);
    }
}

#[inline(never)]
fn through_children(family: &Retained<Family>, steps: &mut impl Steps, calls_left: u32) {
    family.sort();
    let walk = if calls_left == 0 { None } else { family.list.walk_as_stored() };
    let Some(mut walk) = walk else { return through_the_depths(family, steps) };
    walk.for_each(
        #[inline(always)]
        |_, child| descend_within(child, steps, calls_left - 1),
    );
    steps.close(walk);
}

#[cold]
fn through_the_depths(family: &Retained<Family>, steps: &mut impl Steps) {
    let mut stack = Stack(vec![Family::walk(family)]);
    while let Some(walk) = stack.0.last_mut() {
        let mut goes_on = match walk.lend(false) {
            Some(child) => steps.begin(child),
            None => {
                steps.close(stack.0.pop());
                stack.current().is_some_and(|parent| steps.end(parent))
            }
        };
        while goes_on && !stack.go_below_current() {
            goes_on = stack.current().is_some_and(|leaf| steps.end(leaf));
        }
    }
}

/// Nested walks, the innermost last.
pub(super) struct Stack(pub(super) Vec<ChildWalk>);

impl Stack {
    #[inline]
    fn current(&self) -> Option<&Node> {
        Some(self.0.last()?.current()?)
    }

    /// Starts on the children of the node that was lent last, and says whether it has a family.
    #[inline]
    pub(super) fn go_below_current(&mut self) -> bool {
        let inner = self.current().and_then(|node| node.children.get()).map(Family::walk);
        inner.map(|inner| self.0.push(inner)).is_some()
    }
}

impl Drop for Stack {
    /// Innermost first, as nested loops would end.
    fn drop(&mut self) {
        self.0.reverse();
    }
}

/// Calls a function on each node, parents first.
pub(super) struct Each<F>(pub(super) F);

impl<F: FnMut(&Node)> Steps for Each<F> {
    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        self.0(node);
        true
    }
}
