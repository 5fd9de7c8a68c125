use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rc_core::prelude::*;
use rc_core::scene::{Rect, Vec2, vec2};
use support::{log, note};

/// A 3 by 3 matrix, by rows.
#[derive(Clone, Copy)]
struct Matrix([[f64; 3]; 3]);

impl Matrix {
    fn linear(a: f64, b: f64, c: f64, d: f64) -> Self {
        Self([[a, b, 0.0], [c, d, 0.0], [0.0, 0.0, 1.0]])
    }

    fn shift(by: Vec2) -> Self {
        Self([[1.0, 0.0, by.x.into()], [0.0, 1.0, by.y.into()], [0.0, 0.0, 1.0]])
    }

    fn times(self, other: Self) -> Self {
        let cell =
            |row: usize, column: usize| (0..3).map(|k| self.0[row][k] * other.0[k][column]).sum();
        Self(std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column))))
    }

    fn apply(self, point: Vec2) -> Vec2 {
        let moved = self.times(Self::shift(point)).0;
        vec2(moved[0][2] as f32, moved[1][2] as f32)
    }
}

#[derive(Clone, Debug)]
struct Placed {
    parent: prop::sample::Index,
    position: Vec2,
    size: Vec2,
    anchor: Vec2,
    scale: Vec2,
    rotation: Vec2,
    skew: Vec2,
    ignores_anchor: bool,
}

impl Placed {
    fn matrix(&self) -> Matrix {
        let radians = |degrees: f32| f64::from(degrees).to_radians();
        let (x, y) = (radians(self.rotation.x), radians(self.rotation.y));
        let pivot = self.size * self.anchor;
        let steps = [
            Matrix::shift(if self.ignores_anchor { pivot } else { Vec2::ZERO }),
            Matrix::linear(y.cos(), x.sin(), -y.sin(), x.cos()),
            Matrix::linear(self.scale.x.into(), 0.0, 0.0, self.scale.y.into()),
            Matrix::linear(1.0, radians(self.skew.x).tan(), radians(self.skew.y).tan(), 1.0),
            Matrix::shift(-pivot),
        ];
        steps.into_iter().fold(Matrix::shift(self.position), Matrix::times)
    }

    /// It reads the transform after each setter, so one that left it stale would show.
    fn apply(&self, node: &Node, last: usize) {
        let setters: [&dyn Fn(); 8] = [
            &|| node.set_position(self.position),
            &|| node.set_content_size(self.size),
            &|| node.set_anchor_point(self.anchor),
            &|| node.set_scale(self.scale),
            &|| node.set_rotation_x(self.rotation.x),
            &|| node.set_rotation_y(self.rotation.y),
            &|| node.set_skew(self.skew),
            &|| node.set_ignores_anchor_point(self.ignores_anchor),
        ];
        for at in 0..setters.len() {
            node.transform();
            setters[(at + last) % setters.len()]();
        }
    }
}

fn pair(each: impl Strategy<Value = f32> + Clone) -> impl Strategy<Value = Vec2> {
    (each.clone(), each).prop_map(Vec2::from)
}

fn placed() -> impl Strategy<Value = Placed> {
    let scale = pair(prop_oneof![1 => Just(0.0), 3 => Just(1.0), 12 => -1.5f32..1.5]);
    let angle = || -800f32..800.0;
    let rotation = prop_oneof![Just(Vec2::ZERO), angle().prop_map(Vec2::splat), pair(angle())];
    let skew = prop_oneof![Just(Vec2::ZERO), pair(-40f32..40.0)];
    let lengths = (pair(-100f32..100.0), pair(0f32..100.0), pair(-1f32..2.0));
    (any::<prop::sample::Index>(), lengths, scale, rotation, skew, any::<bool>()).prop_map(
        |(parent, (position, size, anchor), scale, rotation, skew, ignores_anchor)| Placed {
            parent,
            position,
            size,
            anchor,
            scale,
            rotation,
            skew,
            ignores_anchor,
        },
    )
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2) {
    assert!(
        found.abs_diff_eq(expected, 0.02 + expected.length() * 1e-4),
        "{found} is not {expected}"
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_trees_agree_with_plain_matrices(
        tree in prop::collection::vec(placed(), 1..10),
        point in pair(-50f32..50.0),
        last in 0..8usize,
    ) {
        let mut made: Vec<(Retained<Node>, Matrix)> = Vec::new();
        for placed in &tree {
            let (node, own) = (Retained::new(Node::new()), placed.matrix());
            placed.apply(&node, last);
            let parent = (!made.is_empty()).then(|| placed.parent.get(&made));
            let world = parent.map_or(own, |(_, above)| above.times(own));
            if let Some((parent, _)) = parent {
                parent.add_child(&node);
            }

            assert_near(node.transform().transform_point2(point), own.apply(point));
            assert_near(node.convert_to_world_space(point), world.apply(point));
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|it| own.apply(it * placed.size));
            assert_near(node.bounding_box().min(), corners.into_iter().reduce(Vec2::min).unwrap());
            assert_near(node.bounding_box().max(), corners.into_iter().reduce(Vec2::max).unwrap());
            let [[a, b, _], [c, d, _], _] = world.0;
            if (a * d - b * c).abs() > 0.05 {
                assert_near(node.convert_to_node_space(world.apply(point)), point);
            }
            made.push((node, world));
        }
    }
}

#[test]
fn a_flattened_node_contains_no_point() {
    let node = Node::new();
    node.set_scale_y(0.0);
    assert!(!Rect::new((-1e9, -1e9), (2e9, 2e9)).contains(node.convert_to_node_space((0.0, 0.0))));
}

#[test]
fn rectangles_include_their_edges() {
    let square = Rect::new((0.0, 0.0), (10.0, 10.0));
    assert!(square.contains((10.0, 0.0)) && !square.contains((10.0, -0.1)));
    assert!(square.intersects(Rect::new((10.0, 10.0), (1.0, 1.0))));
    assert!(!square.intersects(Rect::new((2.0, 10.1), (1.0, 1.0))));
    assert_eq!(square.center(), vec2(5.0, 5.0));
}

#[derive(RefObject, Default)]
struct Watched {
    base: Node,
}

#[methods]
impl Watched {
    #[rc(override)]
    fn set_position(&self, position: Vec2) {
        note(format!("position{position}"));
        super.set_position(position);
    }

    #[rc(override)]
    fn set_scale(&self, scale: Vec2) {
        note(format!("scale{scale}"));
        super.set_scale(scale);
    }
}

#[test]
fn the_setters_of_one_axis_reach_an_override() {
    let node: Retained<Node> = Retained::new(Watched::default()).upcast();
    node.set_position_x(1.0);
    node.set_position_y(2.0);
    node.set_uniform_scale(3.0);
    node.set_scale_x(4.0);
    assert_eq!(log(), "position[1, 0] position[1, 2] scale[3, 3] scale[4, 3]");
}

#[test]
fn a_constructor_reaches_the_setters_of_node_and_a_clone_keeps_what_they_set() {
    let value = Watched::default();
    value.set_position(vec2(1.0, 2.0));
    value.set_opacity(7);
    let copy = Retained::new(value.base.clone());
    assert_eq!((copy.position(), copy.opacity(), log().as_str()), (vec2(1.0, 2.0), 7, ""));
}
