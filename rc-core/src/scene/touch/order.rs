//! Putting a few nodes of a large tree in drawing order.

use crate::scene::Node;
use crate::{Retained, Weak};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::{mem, ptr};

/// A node that is to be put in order, or is above one that is.
struct Branch {
    node: Retained<Node>,
    is_wanted: bool,
    /// The indices of those of its children that are branches too.
    children: Vec<usize>,
}

/// `nodes` from front to back. Those below `front_roots` come first, root by root.
///
/// It looks only at the nodes and their ancestors, and at each of those once.
pub(super) fn front_to_back(
    nodes: Vec<Retained<Node>>,
    front_roots: &[Weak<Node>],
) -> Vec<Retained<Node>> {
    let mut order = Vec::with_capacity(nodes.len());
    let (mut branches, mut roots) = branches_above(nodes);
    let rank = |root: &Node| front_roots.iter().position(|it| it.points_to(root));
    roots.sort_by_key(|&root| rank(&branches[root].node).unwrap_or(usize::MAX));

    // The front is on top. A branch with children goes back among them, and is taken when met again.
    let mut stack: Vec<usize> = roots.into_iter().rev().collect();
    while let Some(index) = stack.pop() {
        let mut children = mem::take(&mut branches[index].children);
        if !children.is_empty() {
            children.sort_by_cached_key(|&child| branches[child].node.sibling_order());
            let behind = children.partition_point(|&child| branches[child].node.z_order() < 0);
            children.insert(behind, index);
            stack.extend(children);
        } else if branches[index].is_wanted {
            order.push(branches[index].node.clone());
        }
    }
    order
}

/// The part of the trees that leads to `nodes`, and the indices of its roots.
fn branches_above(nodes: Vec<Retained<Node>>) -> (Vec<Branch>, Vec<usize>) {
    let (mut branches, mut roots) = (Vec::with_capacity(2 * nodes.len()), Vec::new());
    let hasher = BuildHasherDefault::<AddressHasher>::new();
    let mut indices = HashMap::with_capacity_and_hasher(branches.capacity(), hasher);
    for mut node in nodes {
        let mut child = None;
        loop {
            let index = *indices.entry(ptr::from_ref::<Node>(&node)).or_insert(branches.len());
            let is_new = index == branches.len();
            if is_new {
                branches.push(Branch { node, is_wanted: false, children: Vec::new() });
            }
            let branch = &mut branches[index];
            match child.replace(index) {
                Some(child) => branch.children.push(child),
                None => branch.is_wanted = true,
            }
            if !is_new {
                break;
            }
            let Some(parent) = branch.node.parent() else {
                roots.push(index);
                break;
            };
            node = parent;
        }
    }
    (branches, roots)
}

/// The default hasher took nearly half of a tap's time, and nobody can choose an address to attack it.
#[derive(Default)]
struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    fn write_usize(&mut self, address: usize) {
        // The high bits of the product are the well mixed ones, and a table goes by the low bits.
        self.0 = (self.0 ^ address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
