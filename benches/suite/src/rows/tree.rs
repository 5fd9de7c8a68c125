//! The scene tree.

use super::{A_TENTH, Dice, Row, SIZES};
use crate::peer::RcNode;
use crate::timing::{Outcome, compare, scaling};
use rc_core::prelude::*;
use std::hint::black_box;
use std::iter::successors;
use std::rc::Rc;

const NODES: &str = "`Rc` nodes with the same fields";
const COPIES: &str = "recursion over copies of `Vec<Rc>`";

pub fn rows() -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for size in SIZES {
        rows.extend([
            Row::new(format!("Build and drop a tree of {size}"), NODES, move || build(size)),
            Row::new(format!("Walk a tree of {size}"), COPIES, move || walk(size)),
        ]);
    }
    let [small, large] = SIZES;
    let name = format!("Add {large} children, then remove each, at random");
    rows.extend([
        Row::new(format!("Enter and exit a tree of {small}"), COPIES, move || enter(small)),
        Row::new(name, A_TENTH, move || scaling(large, remove_each)),
    ]);
    for size in [20, 2_000] {
        rows.extend([
            Row::new(format!("Move a child to the end of {size}"), NODES, move || move_child(size)),
            Row::new(format!("Find a child by tag among {size}"), NODES, move || find(size)),
            Row::new(format!("Change one z-order in {size}, then walk"), NODES, move || {
                reorder(size)
            }),
        ]);
    }
    rows
}

/// A tree of `size` nodes, in which a node has at most `fan` children. Each is tagged with its index.
macro_rules! builder {
    ($name:ident: $handle:ty, $new:expr, |$parent:ident, $child:ident, $tag:ident| $attach:expr) => {
        pub(super) fn $name(size: usize, fan: usize) -> $handle {
            let ($parent, each, extra) = ($new, (size - 1) / fan, (size - 1) % fan);
            for at in 0..fan.min(size - 1) {
                let share = each + usize::from(at < extra);
                let ($child, $tag) = (if share == 1 { $new } else { $name(share, fan) }, at as i32);
                $attach;
            }
            $parent
        }
    };
}

builder!(tree: Retained<Node>, Retained::new(Node::default()), |parent, child, tag| {
    child.set_tag(tag);
    parent.add_child(&child);
});
builder!(rc_tree: Rc<RcNode>, RcNode::new(()), |parent, child, tag| {
    child.tag.set(tag);
    parent.add_child(child, 0);
});

const FAN: usize = 10;

fn build(size: usize) -> Outcome {
    let mut counts = [0; 2];
    tree(size, FAN).walk(|_| counts[0] += 1);
    rc_tree(size, FAN).walk(&mut |_| counts[1] += 1);
    assert_eq!(counts, [size; 2]);
    let ours = || black_box(tree(size, FAN)).children().len() as u64;
    compare(size, ours, || black_box(rc_tree(size, FAN)).children().len() as u64)
}

fn walk(size: usize) -> Outcome {
    let (root, rc_root) = (tree(size, FAN), rc_tree(size, FAN));
    let ours = || {
        let mut sum = 0;
        root.walk(|node| sum += (node.tag() + 2) as u64);
        sum
    };
    compare(size, ours, || {
        let mut sum = 0;
        rc_root.walk(&mut |node| sum += (node.tag.get() + 2) as u64);
        sum
    })
}

fn enter(size: usize) -> Outcome {
    let (root, rc_root) = (tree(size, FAN), rc_tree(size, FAN));
    let leaf = root.descendants().last().expect("a leaf");
    let rc_leaf = successors(Some(rc_root.clone()), |it| it.children().last().cloned()).last();
    let rc_leaf = rc_leaf.expect("a leaf");
    let ours = || {
        root.enter();
        let between = leaf.is_running();
        root.exit();
        2 * u64::from(between) + u64::from(leaf.is_running())
    };
    compare(size, ours, || {
        rc_root.walk(&mut |node| node.is_running.set(true));
        let between = rc_leaf.is_running.get();
        rc_root.walk(&mut |node| node.is_running.set(false));
        2 * u64::from(between) + u64::from(rc_leaf.is_running.get())
    })
}

fn remove_each(size: usize) -> impl FnMut() -> u64 {
    let root = tree(size + 1, size);
    let children: Vec<Retained<Node>> = root.children().iter().collect();
    let mut shuffled = children.clone();
    fastrand::Rng::with_seed(7).shuffle(&mut shuffled);
    move || {
        shuffled.iter().for_each(|child| assert!(child.remove_from_parent()));
        children.iter().for_each(|child| root.add_child(child));
        root.children().len() as u64
    }
}

const PICKS: usize = 100;

/// Gives each side a parent of `size` children, and lets it act on one child at a time, at random.
fn on_children(
    size: usize,
    ours: impl Fn(&Node, &Node) -> i32,
    peer: impl Fn(&Rc<RcNode>, &Rc<RcNode>) -> i32,
) -> Outcome {
    fn pick<T>(children: Vec<T>, act: impl Fn(&T) -> i32) -> impl FnMut() -> u64 {
        let mut dice = Dice::new(children.len());
        move || {
            dice.roll(PICKS).iter().map(|&at| u64::from(act(&children[at as usize]) as u32)).sum()
        }
    }
    let (root, rc_root) = (tree(size + 1, size), rc_tree(size + 1, size));
    let (children, rc_children) = (root.children().iter().collect(), rc_root.children().clone());
    let ours = pick(children, |child| ours(&root, child));
    compare(PICKS, ours, pick(rc_children, |child| peer(&rc_root, child)))
}

fn move_child(size: usize) -> Outcome {
    let ours = |root: &Node, child: &Node| {
        child.remove_from_parent();
        root.add_child(child);
        child.tag()
    };
    on_children(size, ours, |root, child| {
        child.detach();
        root.add_child(child.clone(), 0);
        child.tag.get()
    })
}

fn find(size: usize) -> Outcome {
    let ours =
        |root: &Node, child: &Node| root.child_by_tag::<Node>(child.tag()).map_or(0, |it| it.tag());
    on_children(size, ours, |root, child| {
        root.child_by_tag(child.tag.get()).map_or(0, |it| it.tag.get())
    })
}

fn reorder(size: usize) -> Outcome {
    // Never the same z-order again, which ours counts as a new arrival and the peer as no change.
    let next = |z_order: i32, tag: i32| (z_order + 1 + (z_order * 31 + tag) % 999) % 1_000;
    let in_order = |hash: i32, tag: i32| hash.rotate_left(1) ^ tag;
    let ours = |root: &Node, child: &Node| {
        child.set_z_order(next(child.z_order(), child.tag()));
        let mut hash = 0;
        root.children().for_each(|each| hash = in_order(hash, each.tag()));
        hash
    };
    on_children(size, ours, |root, child| {
        child.set_z_order(next(child.z_order(), child.tag.get()));
        root.children().iter().fold(0, |hash, each| in_order(hash, each.tag.get()))
    })
}
