use rc_core::prelude::*;
use rc_core::scene::vec2;
use support::{log, note, on_small_stack, scaled};

fn node(name: &str, z_order: i32, children: &[&Node]) -> Retained<Node> {
    let node = Retained::new(Node::new());
    node.set_name(name);
    node.set_z_order(z_order);
    children.iter().for_each(|child| node.add_child(child));
    node
}

/// `top`, below this many plain nodes. Deep subtrees are visited by other code than shallow ones.
fn below(depth: usize, top: &Node) -> Retained<Node> {
    (0..depth).fold(top.retain(), |below, _| node("", 0, &[&below]))
}

#[test]
fn hidden_subtrees_are_skipped_and_negative_children_come_first() {
    for depth in [0, 40] {
        let hidden = node("hidden", 0, &[&node("inside", 0, &[])]);
        hidden.set_visible(false);
        let back = node("back", -1, &[&node("shadow", -1, &[])]);
        let top = node("top", 0, &[&node("front", 1, &[]), &hidden, &back]);
        below(depth, &top).visit_visible(|node, _| note(node.name()));
        assert_eq!(log().trim(), "shadow back top front");
    }
}

#[test]
fn drawing_a_parent_may_remove_the_child_that_comes_next() {
    for depth in [0, 40] {
        let top = node(
            "top",
            0,
            &[&node("back", -1, &[]), &node("gone", 0, &[]), &node("front", 1, &[])],
        );
        below(depth, &top).visit_visible(|node, _| {
            node.remove_child_by_name("gone");
            note(node.name());
        });
        assert_eq!(log().trim(), "back top front");
    }
}

#[test]
fn opacity_and_colour_pass_down_only_from_parents_that_cascade() {
    let leaf = node("leaf", 0, &[]);
    let middle = node("middle", 0, &[&leaf]);
    let top = node("top", 0, &[&middle]);
    for each in [&top, &middle, &leaf] {
        each.set_opacity(128);
        each.set_color([255, 128, 0]);
    }
    top.set_cascades_opacity(true);
    top.set_cascades_color(true);
    middle.set_cascades_opacity(true);
    let mut drawn = Vec::new();
    top.visit_visible(|_, shown| drawn.push((shown.opacity, shown.color)));
    assert_eq!(drawn, [(128, [255, 128, 0]), (64, [255, 64, 0]), (32, [255, 128, 0])]);
}

#[test]
fn the_transform_includes_the_roots_own_and_none_above_it() {
    let leaf = node("leaf", 0, &[]);
    let middle = node("middle", 0, &[&leaf]);
    let top = node("top", 0, &[&middle]);
    [&top, &middle, &leaf].iter().for_each(|each| each.set_position(vec2(10.0, 0.0)));
    middle.set_uniform_scale(2.0);
    middle.visit_visible(|_, shown| note(shown.transform.translation.x.to_string()));
    assert_eq!(log(), "10 30");
}

#[test]
fn a_deep_chain_needs_no_stack() {
    on_small_stack(|| {
        let (leaf, depth) = (node("leaf", 0, &[]), scaled(50_000));
        let top = below(depth, &leaf);
        top.walk(|node| node.set_position(vec2(1.0, 0.0)));
        let mut last = 0.0;
        top.visit_visible(|_, shown| last = shown.transform.translation.x);
        assert_eq!([last, leaf.world_transform().translation.x], [depth as f32 + 1.0; 2]);
    });
}
