//! Putting a few nodes of a large tree in drawing order.

use crate::scene::Node;
use crate::{Retained, Weak};
use std::collections::HashMap;
use std::ptr;

/// A node that is to be put in order, or is above one that is.
#[derive(Default)]
struct Branch {
    is_wanted: bool,
    /// Those of its children that are branches too.
    children: Vec<Retained<Node>>,
}

enum Step {
    /// Put in order what is wanted of this node's subtree.
    Open(Retained<Node>),
    /// This node comes next.
    Take(Retained<Node>),
}

/// `nodes` from front to back. Those below `front_roots` come first, root by root.
///
/// It looks only at the nodes and their ancestors, and at each of those once.
pub(super) fn front_to_back(
    nodes: Vec<Retained<Node>>,
    front_roots: &[Weak<Node>],
) -> Vec<Retained<Node>> {
    let (mut branches, mut roots) = branches_above(nodes);
    let rank = |root: &Node| front_roots.iter().position(|it| it.points_to(root));
    roots.sort_by_key(|root| rank(root).unwrap_or(usize::MAX));

    // Steps are pushed from back to front, so the front is popped first.
    let mut steps: Vec<Step> = roots.into_iter().rev().map(Step::Open).collect();
    let mut order = Vec::new();
    while let Some(step) = steps.pop() {
        match step {
            Step::Take(node) => order.push(node),
            Step::Open(node) => {
                let Branch { is_wanted, mut children } =
                    branches.remove(&address(&node)).unwrap_or_default();
                children.sort_by_cached_key(|child| child.sibling_order());
                let in_front = children.split_off(children.partition_point(|it| it.z_order() < 0));
                steps.extend(children.into_iter().map(Step::Open));
                steps.extend(is_wanted.then_some(Step::Take(node)));
                steps.extend(in_front.into_iter().map(Step::Open));
            }
        }
    }
    order
}

/// The part of the trees that leads to `nodes`, and its roots.
fn branches_above(
    nodes: Vec<Retained<Node>>,
) -> (HashMap<*const Node, Branch>, Vec<Retained<Node>>) {
    let (mut branches, mut roots) = (HashMap::<_, Branch>::new(), Vec::new());
    for mut node in nodes {
        let mut is_new = !branches.contains_key(&address(&node));
        branches.entry(address(&node)).or_default().is_wanted = true;
        while is_new {
            let Some(parent) = node.parent() else {
                roots.push(node);
                break;
            };
            is_new = !branches.contains_key(&address(&parent));
            branches.entry(address(&parent)).or_default().children.push(node);
            node = parent;
        }
    }
    (branches, roots)
}

fn address(node: &Node) -> *const Node {
    ptr::from_ref(node)
}
