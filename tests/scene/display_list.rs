//! A root is drawn from a list that it keeps, and a subtree by nested walks. The two must agree.

use rc_core::prelude::*;
use rc_core::scene::{Shown, vec2};
use std::panic::{AssertUnwindSafe, catch_unwind};
use support::scaled;

/// A tree whose nodes only the tree and `spare` retain, so that removing one frees it.
struct Stage {
    top: Retained<Node>,
    /// The parent of `top`, if it is to be walked.
    _above: Option<Retained<Node>>,
    made: RefCell<Vec<Weak<Node>>>,
    spare: Slot<Node>,
    drawn: RefCell<Vec<(i32, Shown)>>,
}

type Change = (u8, usize, usize);

impl Stage {
    fn new(is_walked: bool) -> Self {
        let top = Retained::new(Node::new());
        let above = is_walked.then(|| Retained::new(Node::new()));
        above.iter().for_each(|above| above.add_child(&top));
        let made = RefCell::new(vec![top.weak()]);
        Self { top, _above: above, made, spare: Slot::new(), drawn: RefCell::default() }
    }

    fn pick(&self, at: usize) -> Retained<Node> {
        let all = Vec::from_iter(self.top.descendants().chain([self.top.clone()]));
        all[at % all.len()].clone()
    }

    fn change(&self, node: &Node, (kind, _, number): Change) {
        let (is_top, z_order) = (self.top.is_same(node), number as i32 % 5 - 2);
        match kind {
            0..=4 => {
                let child = Retained::new(Node::new());
                child.set_tag(self.made.borrow().len() as i32);
                child.set_position(vec2(number as f32, 1.0));
                self.made.borrow_mut().push(child.weak());
                node.add_child_with_z(&child, z_order);
            }
            5 => node.set_position(vec2(3.0, number as f32)),
            6 => node.set_rotation(number as f32),
            7 => node.set_visible(is_top || number % 3 > 0),
            8 => {
                node.set_cascades_opacity(true);
                node.set_opacity(number as u8);
            }
            9 => {
                node.visit_visible(|node, shown| self.drawn.borrow_mut().push((node.tag(), shown)))
            }
            10 => self.spare.take().iter().for_each(|it| _ = node.try_add_child(it)),
            _ if is_top => {}
            11 => node.set_z_order(z_order),
            12 => _ = node.remove_from_parent(),
            13 => {
                node.detach();
                self.spare.set(node);
                node.visit_visible(|_, _| ());
            }
            _ => {
                let parent = self.pick(number);
                if !parent.is_same(node) && !node.is_ancestor_of(&parent) {
                    node.move_to(&parent);
                }
            }
        }
    }

    /// Makes the changes `before`, and then draws. Each of `during` happens when its turn is drawn.
    fn frame(&self, before: &[Change], during: &[Change]) -> (Vec<(i32, Shown)>, Vec<bool>) {
        before.iter().for_each(|&change| self.change(&self.pick(change.1), change));
        let mut turn = 0;
        self.top.visit_visible(|node, shown| {
            for &change in during.iter().filter(|it| it.1 % 12 == turn) {
                let other = self.pick(change.1);
                self.change(if change.2 % 2 == 0 { node } else { &other }, change);
            }
            turn += 1;
            self.drawn.borrow_mut().push((node.tag(), shown));
        });
        (self.drawn.take(), self.made.borrow().iter().map(|it| it.is_alive()).collect())
    }
}

fn changes(most: usize) -> impl proptest::strategy::Strategy<Value = Vec<Change>> {
    proptest::collection::vec((0..15u8, 0..1000usize, 0..256usize), 0..most)
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: scaled(500) as u32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_root_is_drawn_as_nested_walks_would(frames in proptest::collection::vec((changes(6), changes(3)), 1..40)) {
        let [listed, walked] = [false, true].map(Stage::new);
        for (before, during) in frames {
            assert_eq!(listed.frame(&before, &during), walked.frame(&before, &during));
        }
    }
}

fn tags(root: &Node) -> Vec<i32> {
    let mut tags = Vec::new();
    root.visit_visible(|node, _| tags.push(node.tag()));
    tags
}

fn add_leaves(parent: &Node, tags: std::ops::Range<i32>) {
    tags.for_each(|tag| parent.add_child_with_z_and_tag(&Retained::new(Node::new()), 0, tag));
}

#[test]
fn a_node_that_is_removed_while_it_is_drawn_lives_until_the_visit_ends_even_by_a_panic() {
    let root = Retained::new(Node::new());
    add_leaves(&root, 0..3);
    let first = root.children().first().unwrap().weak();
    let draw = |node: &Node, _| {
        if node.tag() == 0 {
            root.remove_all_children();
            panic!("{}", first.is_alive());
        }
    };
    let panic = catch_unwind(AssertUnwindSafe(|| root.visit_visible(draw))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "true");
    assert_eq!((first.is_alive(), root.retain_count(), tags(&root)), (false, 1, vec![-1]));
}

#[test]
fn a_root_may_get_a_parent_and_lose_its_children_while_it_is_drawn() {
    let [root, above] = [(); 2].map(|()| Retained::new(Node::new()));
    add_leaves(&root, 0..3);
    let mut drawn = Vec::new();
    root.visit_visible(|node, _| {
        if node.tag() == 0 {
            above.add_child(&root);
            assert_eq!(tags(&above), [-1, -1, 0, 1, 2]);
            root.remove_child_by_tag(0);
            root.remove_child_by_tag(1);
        }
        drawn.push(node.tag());
    });
    root.detach();
    assert_eq!((drawn, tags(&root)), (vec![-1, 0, 2], vec![-1, 2]));
}

#[test]
fn a_destructor_draws_what_is_left_of_its_tree_wherever_it_moves_that() {
    #[derive(RefObject, Default)]
    struct Root {
        base: Node,
    }

    impl Drop for Root {
        fn drop(&mut self) {
            self.remove_child_by_tag(1);
            assert_eq!(tags(self), [-1, 0, 2]);
            let heir = Retained::new(std::mem::take(&mut self.base));
            heir.remove_child_by_tag(0);
            assert_eq!(tags(&heir), [-1, 2]);
        }
    }

    let root = Retained::new(Root::default());
    add_leaves(&root, 0..3);
    assert_eq!(tags(&root), [-1, 0, 1, 2]);
}

#[test]
fn a_subtree_with_too_many_entries_for_its_node_to_count_is_kept_whole() {
    let [root, layer] = [(); 2].map(|()| Retained::new(Node::new()));
    root.add_child(&layer);
    add_leaves(&layer, 0..1 << 16);
    add_leaves(&root, 1 << 16..(1 << 16) + 1);
    let before = tags(&root);
    add_leaves(&root, 7..8);
    assert!(tags(&root) == [before, vec![7]].concat());
}

fn last_x(root: &Node) -> f32 {
    let mut x = f32::NAN;
    root.visit_visible(|_, shown| x = shown.transform.translation.x);
    x
}

#[test]
fn children_follow_a_move_that_a_panic_kept_from_them() {
    let root = Retained::new(Node::new());
    add_leaves(&root, 0..1);
    assert_eq!(last_x(&root), 0.0);
    root.set_position(vec2(5.0, 0.0));
    assert!(catch_unwind(AssertUnwindSafe(|| root.visit_visible(|_, _| panic!()))).is_err());
    assert_eq!(last_x(&root), 5.0);
}

#[test]
fn a_clone_is_not_drawn_where_the_parent_of_its_original_is() {
    let root = Retained::new(Node::new());
    add_leaves(&root, 0..1);
    root.set_position(vec2(5.0, 0.0));
    assert_eq!(last_x(&root), 5.0);
    let copy = Retained::new(Node::clone(&root.children().first().unwrap()));
    add_leaves(&copy, 0..1);
    assert_eq!(last_x(&copy), 0.0);
}
