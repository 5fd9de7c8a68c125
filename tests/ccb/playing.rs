//! The values that timelines set, and how they follow the tree.

use crate::{
    File, animated, at, find, include, load, looping, playing_file, source, spinning, tagged,
};
use rc_core::ccb::KeyValue::{Byte, Check, Color3, Degrees, FloatXy, Position, ScaleLock};
use rc_core::ccb::{Easing, KeyValue, PositionUnit, Reader, StockNode, Timeline, Value};
use rc_core::prelude::*;
use rc_core::scene::vec2;
use support::{log, no_leaks, note};

fn sprite() -> File {
    tagged(File::new("CCSprite"), 1)
}

/// A root whose timelines are `First`, which plays on load, and `Second`. Both last two seconds.
fn reader_of(child: File) -> Reader {
    let timelines = vec![Timeline::new(0, "First", 2.0), Timeline::new(1, "Second", 2.0)];
    Reader::new(source([(
        "A.ccbi",
        playing_file(File::new("CCLayer").with_child(child), timelines),
    )]))
}

/// The root, and its child.
fn stage(child: File) -> (Retained<StockNode>, Retained<StockNode>) {
    let root: Retained<StockNode> = load(&reader_of(child));
    let child = find(&root, 1);
    (root, child)
}

#[test]
fn every_type_of_keyframe_plays() {
    let frame = |name: &str| KeyValue::SpriteFrame("sheet".into(), name.into());
    let tracks = [
        ("position", Position(0.0, 10.0), Position(100.0, 30.0)),
        ("scale", ScaleLock(1.0, 1.0), ScaleLock(2.0, 5.0)),
        ("rotation", Degrees(0.0), Degrees(720.0)),
        ("rotationY", Degrees(0.0), Degrees(40.0)),
        ("opacity", Byte(255), Byte(0)),
        ("color", Color3([0, 100, 200]), Color3([100, 100, 0])),
        ("skew", FloatXy(0.0, -170.0), FloatXy(40.0, 170.0)),
        ("visible", Check(false), Check(true)),
        ("displayFrame", frame("a"), frame("b")),
    ];
    let node = tracks.into_iter().fold(sprite(), |node, (property, from, to)| {
        animated(node, 0, property, &[(0.0, from), (1.0, to)])
    });
    no_leaks(|| {
        let (root, node) = stage(node);
        let stepped =
            || (node.is_visible(), node.property::<(String, String)>("displayFrame").unwrap().1);
        root.animations().tick(0.25);
        assert_eq!((node.position(), node.scale()), (vec2(25.0, 15.0), vec2(1.25, 2.0)));
        assert_eq!(
            (node.rotation(), node.rotation_y(), node.skew()),
            (180.0, 10.0, vec2(10.0, -175.0))
        );
        assert_eq!((node.opacity(), node.color()), (191, [25, 100, 150]));
        assert_eq!(stepped(), (false, "a".into()));
        root.animations().tick(0.75);
        assert_eq!(
            (node.position(), node.opacity(), stepped()),
            (vec2(100.0, 30.0), 0, (true, "b".into()))
        );
    });
}

/// The figures are cocos2d-x 2.x's formulas at a tenth, four tenths and eight tenths of the time.
#[test]
fn every_easing_has_the_engines_curve() {
    use Easing::*;
    let curves = [
        (Instant, [1.0, 1.0, 1.0]),
        (Linear, [0.1, 0.4, 0.8]),
        (CubicIn(3.0), [0.001, 0.064, 0.512]),
        (CubicOut(3.0), [0.46416, 0.73681, 0.92832]),
        (CubicInOut(3.0), [0.004, 0.256, 0.968]),
        (ElasticIn(0.3), [0.00195, 0.01562, -0.125]),
        (ElasticOut(0.3), [1.25, 1.03125, 1.00195]),
        (ElasticInOut(0.3), [-0.00098, -0.0625, 0.99219]),
        (BounceIn, [0.01188, 0.2275, 0.6975]),
        (BounceOut, [0.07563, 0.91, 0.94]),
        (BounceInOut, [0.03, 0.34875, 0.88625]),
        (BackIn, [-0.01431, -0.09935, 0.2942]),
        (BackOut, [0.40883, 1.02903, 1.04645]),
        (BackInOut, [-0.03752, 0.08993, 1.09256]),
    ];
    for (easing, expected) in curves {
        let mut node =
            animated(sprite(), 0, "rotation", &[(0.0, Degrees(0.0)), (1.0, Degrees(1.0))]);
        node.tracks[0].keyframes[0].easing = easing;
        let (root, node) = stage(node);
        for (time, expected) in
            [0.1, 0.4, 0.8, 1.0, 0.0].into_iter().zip(expected.into_iter().chain([1.0, 0.0]))
        {
            root.animations().seek(time);
            assert!(
                (node.rotation() - expected).abs() < 1e-4,
                "{easing:?} at {time}: {}",
                node.rotation()
            );
        }
    }
}

#[test]
fn starting_sets_first_keyframes_and_resets_what_only_other_timelines_animate() {
    let node =
        at(sprite(), 5.0, 5.0, PositionUnit::BottomLeft).with_property("opacity", Value::Byte(200));
    let node =
        animated(node, 0, "position", &[(1.0, Position(10.0, 0.0)), (2.0, Position(20.0, 0.0))]);
    let (root, node) = stage(animated(node, 1, "opacity", &[(1.0, Byte(7))]));
    assert_eq!((node.position(), node.opacity()), (vec2(10.0, 0.0), 200));
    root.animations().run("Second").unwrap();
    assert_eq!((node.position(), node.opacity()), (vec2(5.0, 5.0), 7));
    root.animations().run("First").unwrap();
    assert_eq!((node.position(), node.opacity()), (vec2(10.0, 0.0), 200));
}

#[test]
fn code_may_change_a_property_while_no_keyframe_moves_it() {
    let node = animated(sprite(), 0, "visible", &[(0.0, Check(true)), (1.5, Check(true))]);
    let (root, node) =
        stage(animated(node, 0, "rotation", &[(0.5, Degrees(0.0)), (1.0, Degrees(8.0))]));
    let after = |dt: f32| {
        node.set_visible(false);
        node.set_rotation(-1.0);
        root.animations().tick(dt);
        (node.is_visible(), node.rotation())
    };
    let expected = [(false, -1.0), (false, 4.0), (false, 8.0), (true, -1.0)];
    assert_eq!([0.25, 0.5, 0.5, 0.5].map(after), expected);
}

#[test]
fn a_hook_sees_base_values_and_may_choose_another_timeline() {
    #[derive(RefObject, Default)]
    #[ccb(loaded = on_loaded)]
    struct Popup {
        base: ccb::Layer,
    }
    impl Popup {
        fn on_loaded(&self) {
            note(find(self, 1).opacity().to_string());
            if find(self, 1).is_visible() {
                self.animations().run("Second").unwrap();
            }
        }
    }
    for (runs_another, opacity) in [(false, 0), (true, 200)] {
        let node = sprite()
            .with_property("opacity", Value::Byte(200))
            .with_property("visible", Value::Check(runs_another));
        let mut reader = reader_of(animated(node, 0, "opacity", &[(0.0, Byte(0))]));
        reader.register::<Popup>("CCLayer");
        let popup: Retained<Popup> = load(&reader);
        assert_eq!((log().as_str(), find(&popup, 1).opacity()), ("200", opacity));
    }
}

#[test]
fn a_tween_moves_from_the_present_values_and_then_the_timeline_plays() {
    let node = sprite().with_property("opacity", Value::Byte(200));
    let node = animated(
        animated(node, 1, "opacity", &[(0.0, Byte(0))]),
        0,
        "visible",
        &[(0.0, Check(true))],
    );
    let (root, node) = stage(spinning(node));
    node.set_opacity(100);
    node.set_rotation(40.0);
    node.set_visible(false);
    root.animations().run_with_tween("First", 2.0).unwrap();
    let after = |dt: f32| {
        root.animations().tick(dt);
        (node.rotation(), node.opacity(), node.is_visible(), root.animations().time())
    };
    assert_eq!(
        [0.0, 1.0, 1.5].map(after),
        [(40.0, 100, false, 0.0), (20.0, 150, false, 0.0), (50.0, 200, true, 0.5)]
    );
}

#[test]
fn seeking_back_gives_the_values_of_that_time() {
    let (root, node) = stage(animated(
        spinning(sprite()),
        0,
        "visible",
        &[(0.0, Check(true)), (1.0, Check(false))],
    ));
    root.animations().tick(1.5);
    root.animations().seek(0.5);
    assert_eq!((node.rotation(), node.is_visible(), root.animations().time()), (50.0, true, 0.5));
    root.animations().stop();
    root.animations().seek(1.25);
    root.animations().tick(0.5);
    assert_eq!((node.rotation(), node.is_visible()), (125.0, false));
}

#[test]
fn the_speed_may_be_zero_or_negative() {
    let file =
        playing_file(spinning(File::new("CCNode")), vec![looping(Timeline::new(0, "L", 2.0))]);
    let root: Retained<StockNode> = load(&Reader::new(source([("A.ccbi", file)])));
    let after = |speed: f32| {
        root.animations().set_speed(speed);
        root.animations().tick(0.5);
        root.rotation()
    };
    assert_eq!([2.0, 0.0, -1.0, -2.0, f32::NAN].map(after), [100.0, 100.0, 50.0, 150.0, 150.0]);
}

#[test]
fn at_a_negative_speed_a_timeline_runs_from_its_end_and_completes_at_its_start() {
    let (root, node) = stage(spinning(sprite()));
    root.animations().on_completed(root.callback(|_, name: &str| note(name)));
    root.animations().set_speed(-1.0);
    root.animations().run("First").unwrap();
    assert_eq!(node.rotation(), 200.0);
    root.animations().tick(5.0);
    assert_eq!(
        (node.rotation(), log().as_str(), root.animations().running()),
        (0.0, "First", None)
    );
}

#[test]
fn keyframes_past_the_end_play_on_after_the_timeline_completes() {
    let (root, node) = stage(spinning(sprite()));
    root.animations().tick(5.0);
    assert_eq!((node.rotation(), root.animations().running()), (500.0, None));
}

/// `A` is a board that includes `Tile` with tag 1. A tile spins its child, which has tag 2.
fn board() -> Reader {
    let tile = File::new("CCNode").with_child(spinning(tagged(File::new("CCSprite"), 2)));
    let timelines = || vec![Timeline::new(0, "Spin", 10.0)];
    let board = File::new("CCLayer").with_child(tagged(include("Tile.ccb"), 1));
    Reader::new(source([
        ("A.ccbi", playing_file(board, timelines())),
        ("Tile.ccbi", playing_file(tile, timelines())),
    ]))
}

#[test]
fn a_scenes_tick_advances_included_and_later_files_once_each() {
    no_leaks(|| {
        let reader = board();
        let scene: Retained<StockNode> = load(&reader);
        scene.enter();
        let later =
            autoreleasepool(|pool| reader.load(pool, "Tile").map(StockNode::retain)).unwrap();
        scene.add_child(&later);
        drop(reader);
        scene.tick(1.0);
        let clocks = [&scene, &find(&scene, 1), &later].map(|root| root.animations().time());
        assert_eq!((clocks, find(&later, 2).rotation()), ([1.0; 3], 100.0));
        later.animations().stop();
        scene.tick(1.0);
        later.animations().run("Spin").unwrap();
        later.animations().run("Spin").unwrap();
        scene.tick(0.5);
        assert_eq!(later.animations().time(), 0.5);
    });
}

/// Runs `test` on a board, once with the scene's tick and once with the manager's.
fn with_each_tick(test: impl Fn(&StockNode, &dyn Fn())) {
    no_leaks(|| {
        let [running, still]: [Retained<StockNode>; 2] = [load(&board()), load(&board())];
        running.enter();
        test(&running, &|| running.tick(1.0));
        test(&still, &|| still.animations().tick(1.0));
    });
}

#[test]
fn a_timeline_waits_while_its_root_is_detached_and_stops_when_it_is_removed() {
    with_each_tick(|board, tick| {
        let tile = find(board, 1);
        tile.detach();
        tick();
        board.add_child(&tile);
        tick();
        assert_eq!(find(&tile, 2).rotation(), 100.0);

        tile.remove_from_parent();
        board.add_child(&tile);
        tick();
        assert_eq!((find(&tile, 2).rotation(), tile.animations().running()), (100.0, None));
        tile.animations().run("Spin").unwrap();
        tick();
        assert_eq!(tile.animations().time(), 1.0);
    });
}

#[test]
fn a_track_leaves_its_node_alone_once_that_is_out_of_the_tree() {
    with_each_tick(|board, tick| {
        let (tile, sprite) = (find(board, 1), find(board, 2));
        sprite.detach();
        tick();
        assert_eq!(sprite.rotation(), 0.0);
        tile.add_child(&sprite);
        tick();
        assert_eq!(sprite.rotation(), 200.0);

        sprite.remove_from_parent();
        tile.add_child(&sprite);
        tick();
        assert_eq!((sprite.rotation(), tile.animations().time()), (200.0, 3.0));
    });
}

#[test]
fn a_completion_callback_may_remove_its_own_file_from_the_running_scene() {
    no_leaks(|| {
        let scene: Retained<StockNode> = load(&board());
        let tile = find(&scene, 1);
        tile.animations().on_completed(tile.callback(|tile, _| _ = tile.remove_from_parent()));
        let weak = tile.weak();
        drop(tile);
        scene.enter();
        scene.tick(11.0);
        assert!(!weak.is_alive());
    });
}
