//! The scene tree.

use super::{A_TENTH, Dice, LINEAR, Row, SIZES};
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
        let removal = |order: &str, arrange: fn(&mut [Retained<Node>])| {
            let name = format!("Add {size} children, then remove each, {order}");
            Row::new(name, A_TENTH, move || scaling(size, |size| remove_each(size, arrange)))
        };
        rows.extend([
            Row::new(format!("Build and drop a tree of {size}"), NODES, move || build(size))
                .target(2.0),
            Row::new(format!("Walk a tree of {size}"), COPIES, move || walk(size)).target(3.0),
            Row::new(format!("Enter and exit a tree of {size}"), COPIES, move || enter(size))
                .target(2.0),
            removal("oldest first", |_| ()).target(LINEAR),
            removal("at random", |all| fastrand::Rng::with_seed(7).shuffle(all)),
        ]);
    }
    for size in [20, 2_000] {
        rows.extend([
            Row::new(format!("Move a child to the end of {size}"), NODES, move || move_child(size))
                .target(0.95),
            Row::new(format!("Find a child by tag among {size}"), NODES, move || find(size))
                .target(0.95),
            Row::new(format!("Change one z-order in {size}, then walk"), NODES, move || {
                reorder(size)
            })
            .target(1.5),
        ]);
    }
    rows
}

/// A tree of `size` nodes, in which a node has at most `fan` children. Each is tagged with its index.
macro_rules! builder {
    ($name:ident: $handle:ty, $new:expr, |$parent:ident, $child:ident, $tag:ident| $attach:expr) => {
        fn $name(size: usize, fan: usize) -> $handle {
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
builder!(rc_tree: Rc<RcNode>, Rc::<RcNode>::default(), |parent, child, tag| {
    child.tag.set(tag);
    parent.add_child(child);
});

const FAN: usize = 10;

fn build(size: usize) -> Outcome {
    let ours = || black_box(tree(size, FAN)).children().len() as u64;
    compare(size, ours, || black_box(rc_tree(size, FAN)).children.borrow().len() as u64)
}

fn walk(size: usize) -> Outcome {
    let (root, rc_root) = (tree(size, FAN), rc_tree(size, FAN));
    let ours = || {
        let mut sum = 0;
        root.walk(|node| sum += node.z_order() as u64 + 1);
        sum
    };
    compare(size, ours, || {
        let mut sum = 0;
        rc_root.walk(&mut |node| sum += node.z_order.get() as u64 + 1);
        sum
    })
}

fn enter(size: usize) -> Outcome {
    let (root, rc_root) = (tree(size, FAN), rc_tree(size, FAN));
    let leaf = root.descendants().last().expect("a leaf");
    let rc_leaf =
        successors(Some(rc_root.clone()), |it| it.children.borrow().last().cloned()).last();
    let rc_leaf = rc_leaf.expect("a leaf");
    let ours = || {
        root.enter();
        let between = leaf.is_running();
        root.exit();
        2 * u64::from(between) + u64::from(leaf.is_running())
    };
    compare(size, ours, || {
        rc_root.walk(&mut |node| node.running.set(true));
        let between = rc_leaf.running.get();
        rc_root.walk(&mut |node| node.running.set(false));
        2 * u64::from(between) + u64::from(rc_leaf.running.get())
    })
}

fn remove_each(size: usize, arrange: fn(&mut [Retained<Node>])) -> impl FnMut() -> u64 {
    let root = tree(size + 1, size);
    let children: Vec<Retained<Node>> = root.children().iter().collect();
    let mut arranged = children.clone();
    arrange(&mut arranged);
    move || {
        arranged.iter().for_each(|child| assert!(child.remove_from_parent()));
        children.iter().for_each(|child| root.add_child(child));
        0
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
        move || dice.roll(PICKS).iter().map(|&at| act(&children[at as usize]) as u64).sum()
    }
    let (root, rc_root) = (tree(size + 1, size), rc_tree(size + 1, size));
    let (children, rc_children) =
        (root.children().iter().collect(), rc_root.children.borrow().clone());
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
        child.remove_from_parent();
        root.add_child(child.clone());
        child.tag.get()
    })
}

fn find(size: usize) -> Outcome {
    let ours =
        |root: &Node, child: &Node| root.child_by_tag::<Node>(child.tag()).map_or(0, |it| it.tag());
    on_children(size, ours, |root, child| {
        let found = root.children.borrow().iter().find(|it| it.tag == child.tag).cloned();
        found.map_or(0, |it| it.tag.get())
    })
}

fn reorder(size: usize) -> Outcome {
    let next = |z_order: i32, tag: i32| (z_order * 31 + tag + 1) % 1_000;
    let ours = |root: &Node, child: &Node| {
        child.set_z_order(next(child.z_order(), child.tag()));
        let mut sum = 0;
        root.children().for_each(|each| sum += each.z_order());
        sum
    };
    on_children(size, ours, |root, child| {
        child.z_order.set(next(child.z_order.get(), child.tag.get()));
        root.children.borrow_mut().sort_by_key(|each| each.z_order.get());
        root.children.borrow().iter().map(|each| each.z_order.get()).sum()
    })
}
