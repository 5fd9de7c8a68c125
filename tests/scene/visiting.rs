use rc_core::prelude::*;
use rc_core::scene::{Affine2, action::*, vec2};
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

type Drawn = ([f32; 6], u8, [u8; 3]);

/// What each node is drawn with, and what plain recursion over the getters gives.
fn drawn_and_expected(root: &Node) -> [Vec<Drawn>; 2] {
    fn expect(node: &Node, above: (Affine2, u8, [u8; 3]), all: &mut Vec<Drawn>) {
        if !node.is_visible() {
            return;
        }
        let times = |a: u8, b: u8| (u32::from(a) * u32::from(b) / 255) as u8;
        let (transform, opacity) = (above.0 * node.transform(), times(node.opacity(), above.1));
        let color = [0, 1, 2].map(|at| times(node.color()[at], above.2[at]));
        let passed_on = (
            transform,
            if node.cascades_opacity() { opacity } else { 255 },
            if node.cascades_color() { color } else { [255; 3] },
        );
        node.children()
            .iter()
            .filter(|it| it.z_order() < 0)
            .for_each(|it| expect(&it, passed_on, all));
        all.push((transform.to_cols_array(), opacity, color));
        node.children()
            .iter()
            .filter(|it| it.z_order() >= 0)
            .for_each(|it| expect(&it, passed_on, all));
    }
    let [mut drawn, mut expected] = [Vec::new(), Vec::new()];
    root.visit_visible(|node, shown| {
        drawn.push((shown.transform.to_cols_array(), shown.opacity, shown.color));
        // An engine draws a subtree into a texture like this, in the middle of a frame.
        if node.tag() == 7 {
            node.visit_visible(|_, _| ());
        }
    });
    expect(root, (Affine2::IDENTITY, 255, [255; 3]), &mut expected);
    [drawn, expected]
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: scaled(200) as u32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_change_is_missed_by_what_a_visit_remembers(steps in proptest::collection::vec((0..16u8, 0..6usize, 0..6usize), 0..150)) {
        let nodes = [(); 6].map(|()| Retained::new(Node::new()));
        nodes.windows(2).for_each(|pair| pair[0].add_child(&pair[1]));
        for (choice, at, number) in steps {
            let (node, other, pair) = (&nodes[at], &nodes[number], vec2(number as f32, 1.0));
            match choice {
                0 => node.set_position(pair),
                1 => node.set_rotation(number as f32 * 90.0),
                2 => node.set_rotation_y(number as f32 * 90.0),
                3 => node.set_scale(pair),
                4 => node.set_anchor_point(pair),
                5 => node.set_content_size(pair),
                6 => node.set_ignores_anchor_point(number < 3),
                7 => node.set_visible(number > 1),
                8 => node.set_opacity(number as u8 * 50),
                9 => node.set_color([number as u8 * 50, 200, 100]),
                10 => node.set_cascades_opacity(number > 1),
                11 => node.set_cascades_color(number > 1),
                12 => node.set_z_order(number as i32 - 3),
                13 => node.set_tag(7),
                _ if node != other && !node.is_ancestor_of(other) => node.move_to(other),
                _ => _ = node.detach(),
            }
            let top = std::iter::successors(Some(node.clone()), |it| it.parent()).last().unwrap();
            let [drawn, expected] = drawn_and_expected(if number == 0 { node } else { &top });
            assert_eq!(drawn, expected);
        }
    }
}

#[test]
fn thousands_of_nodes_and_actions_are_each_played_and_drawn_once() {
    let (scene, count) = (node("scene", 0, &[]), 2000);
    scene.enter();
    for at in 0..count {
        let ship = node("", at % 3, &[&node("", 0, &[])]);
        ship.run_action(sequence([move_by(1.0 + (at % 2) as f32, (2.0, 0.0)), remove_self()]));
        scene.add_child(&ship);
    }
    let sums = [0.5, 1.0].map(|dt| {
        scene.tick(dt);
        let mut sum = 0.0;
        scene.visit_visible(|_, shown| sum += shown.transform.translation.x);
        sum
    });
    assert_eq!(sums, [1.5 * count as f32; 2]);
}
