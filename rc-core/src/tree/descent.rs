//! The one way down a subtree: nested walks, on a stack of their own.

use super::Node;
use super::family::ChildWalk;
use std::mem;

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
    fn close(&mut self, walk: ChildWalk) {
        drop(walk);
    }
}

/// Goes through `root` and its subtree. It retains nothing: each walk keeps what it has lent.
#[inline(always)]
pub(super) fn descend(root: &Node, steps: &mut impl Steps) {
    if !steps.begin(root) {
        return;
    }
    let mut above = Stack(Vec::new());
    let Some(mut walk) = open(root, steps) else { return };
    loop {
        let inner = if let Some((_, child)) = walk.lend(false) {
            if steps.begin(child) { open(child, steps) } else { None }
        } else if let Some(outer) = above.0.pop() {
            steps.close(mem::replace(&mut walk, outer));
            walk.current().and_then(|parent| reopen(parent, steps))
        } else {
            steps.close(walk);
            let Some(again) = reopen(root, steps) else { return };
            walk = again;
            None
        };
        if let Some(inner) = inner {
            above.0.push(mem::replace(&mut walk, inner));
        }
    }
}

/// Starts on the children of `node`, or ends it if it has none.
#[inline(always)]
fn open(node: &Node, steps: &mut impl Steps) -> Option<ChildWalk> {
    loop {
        let walk = node.walk_children();
        if walk.is_some() || !steps.end(node) {
            return walk;
        }
    }
}

#[inline(always)]
fn reopen(node: &Node, steps: &mut impl Steps) -> Option<ChildWalk> {
    if steps.end(node) { open(node, steps) } else { None }
}

/// Walks that wait for the one below them.
pub(super) struct Stack(pub(super) Vec<ChildWalk>);

impl Drop for Stack {
    /// Innermost first, as nested loops would end.
    #[inline]
    fn drop(&mut self) {
        self.0.reverse();
    }
}

/// Calls a function on each node, parents first. It says whether to go below that node.
pub(super) struct Each<F>(pub(super) F);

impl<F: FnMut(&Node) -> bool> Steps for Each<F> {
    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        self.0(node)
    }
}
