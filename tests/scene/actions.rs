use rc_core::prelude::*;
use rc_core::scene::{Action, Easing, Vec2, action::*, vec2};
use support::{Probe, assert_mentions, log, no_leaks, note, on_small_stack, panic_of, scaled};

fn running() -> Retained<Node> {
    let node = Retained::new(Node::new());
    node.enter();
    node
}

fn in_scene(label: &'static str) -> (Retained<Node>, Retained<Probe>) {
    let (scene, node) = (running(), Probe::new(label));
    scene.add_child(&node);
    (scene, node)
}

fn say(word: &'static str) -> Action {
    call(move |_| note(word))
}

fn count() -> Action {
    call(|node| node.set_z_order(node.z_order() + 1))
}

fn right(seconds: f32, by: f32) -> Action {
    move_by(seconds, (by, 0.0))
}

/// The node's x after each of these ticks.
fn xs<const N: usize>(action: Action, ticks: [f32; N]) -> [f32; N] {
    let node = running();
    node.run_action(action);
    ticks.map(|dt| (node.tick(dt), (node.position().x * 1000.0).round() / 1000.0).1)
}

#[test]
fn a_tick_runs_actions_then_updates_then_timers_and_the_first_tick_counts() {
    let node = running();
    node.schedule(0.0, |_, _| note("timer"));
    node.schedule_update_with_priority(i32::MIN, |node, _| note(node.position().x.to_string()));
    node.run_action(right(1.0, 8.0));
    node.tick(0.25);
    assert_eq!(log(), "2 timer");
}

#[test]
fn what_a_call_starts_begins_with_the_next_tick() {
    assert_eq!(xs(call(|node| _ = node.run_action(right(1.0, 8.0))), [0.5, 0.25]), [0.0, 2.0]);
}

#[test]
fn an_action_waits_and_ends_when_a_timer_would() {
    no_leaks(|| {
        let (scene, node) = in_scene("a");
        let moving = node.run_action(right(4.0, 4.0));
        let x_after = |change: &dyn Fn()| (change(), scene.tick(1.0), node.position().x).2;
        assert_eq!(x_after(&|| node.unschedule_all()), 1.0);
        assert_eq!(x_after(&|| node.pause()), 1.0);
        assert_eq!(x_after(&|| node.resume()), 2.0);
        assert_eq!(x_after(&|| _ = node.detach()), 2.0);
        assert_eq!(x_after(&|| scene.add_child(&node)), 3.0);
        assert!(moving.is_running() && node.remove_from_parent() && !moving.is_running());
        assert_eq!(x_after(&|| scene.add_child(&node)), 3.0);
    });
}

#[test]
fn an_action_retains_nothing_and_its_closures_go_when_it_ends() {
    let ends: [fn(Retained<Probe>, &Node); 5] = [
        |node, _| node.stop_all_actions(),
        |node, _| assert!(node.stop_action_by_tag(7)),
        |node, _| _ = node.remove_from_parent(),
        |node, _| _ = node.detach(),
        |_, scene| scene.tick(1.0),
    ];
    for end in ends {
        no_leaks(|| {
            let ((scene, node), captured) = (in_scene("node"), Probe::new("captured"));
            let action = sequence([delay(1.0), call(move |_| captured.set_tag(1))]);
            let running = node.run_action(targeted(&node, action).with_tag(7));
            scene.tick(0.5);
            assert_eq!(node.retain_count(), 2);
            end(node, &scene);
            assert!(log().contains("~captured") && !running.is_running());
        });
    }
}

#[test]
fn a_tag_stops_the_oldest_action_that_has_it_and_timers_go_on() {
    let node = running();
    let timer = node.schedule(1.0, |_, _| ());
    let [first, second] = [(); 2].map(|()| node.run_action(delay(1.0).with_tag(7).repeat(2)));
    node.run_action(delay(1.0));
    assert!(
        node.stop_action_by_tag(7)
            && !node.stop_action_by_tag(8)
            && !node.stop_action_by_tag(Node::NO_TAG)
    );
    assert_eq!(
        (first.is_running(), node.action_by_tag(7), node.running_action_count()),
        (false, Some(second), 2)
    );
    node.stop_all_actions();
    assert_eq!((node.running_action_count(), timer.is_pending()), (0, true));
}

#[test]
fn a_callback_whose_target_has_died_is_passed_over() {
    let (node, target) = (running(), Probe::new("t"));
    let ring = callback(target.callback(|_, ()| note("ring")));
    node.run_action(sequence([ring.clone(), delay(1.0), ring, say("end")]));
    node.tick(0.5);
    drop(target);
    node.tick(0.5);
    assert_eq!(log(), "ring ~t end");
}

#[test]
fn a_targeted_action_changes_its_target_for_as_long_as_that_lives() {
    let (node, other) = (running(), Retained::new(Node::new()));
    node.run_action(sequence([targeted(&other, right(1.0, 8.0).repeat(2)), right(1.0, 1.0)]));
    node.tick(0.5);
    assert_eq!((node.position().x, other.position().x), (0.0, 4.0));
    drop(other);
    node.tick(2.0);
    assert_eq!(node.position().x, 0.5);
}

#[test]
fn nothing_follows_a_call_that_removes_or_stops_and_what_follows_a_pause_waits() {
    for end in [|node: &Node| _ = node.remove_from_parent(), Node::stop_all_actions] {
        let (scene, node) = in_scene("a");
        node.run_action(spawn([sequence([call(end), say("next")]), say("beside")]));
        node.run_action(say("other"));
        scene.tick(1.0);
        assert_eq!(log().replace("~a", "").trim(), "");
    }
    let node = running();
    log();
    node.run_action(sequence([call(Node::pause), say("next")]));
    node.tick(1.0);
    note("resume");
    node.resume();
    node.tick(0.0);
    assert_eq!(log(), "resume next");
}

#[test]
fn the_instant_parts_after_remove_self_run_as_in_the_engine() {
    no_leaks(|| {
        let (scene, node) = in_scene("a");
        let tell = call(|node| note(format!("parent:{}", node.parent().is_some())));
        node.run_action(sequence([
            delay(1.0),
            remove_self(),
            tell,
            right(1.0, 1.0),
            delay(5.0),
            say("late"),
        ]));
        drop(node);
        scene.tick(3.0);
        scene.tick(9.0);
        assert_eq!(log(), "parent:false ~a");
    });
}

#[test]
fn a_panic_in_a_call_stops_neither_its_action_nor_the_others() {
    let node = running();
    node.run_action(sequence([call(|_| panic!("first")), say("next"), delay(2.0), say("last")]));
    node.run_action(say("other"));
    assert_eq!(panic_of(|| node.tick(1.0)), "first");
    node.tick(1.0);
    assert_eq!(log(), "next other last");
}

#[test]
fn an_action_reads_its_start_when_it_is_run_and_a_sequence_at_its_first_tick() {
    let opacity_after = |action: Action| {
        let node = running();
        node.run_action(action);
        node.set_opacity(100);
        node.tick(0.5);
        node.opacity()
    };
    assert_eq!((opacity_after(fade_out(1.0)), opacity_after(sequence([fade_out(1.0)]))), (127, 50));
}

#[test]
fn a_move_ends_exactly_and_adds_to_what_code_does() {
    let node = running();
    node.set_position(vec2(1e4, 0.1));
    node.run_action(move_to(0.3, (0.1, 1e-3)));
    (0..3).for_each(|_| node.tick(0.1));
    assert_eq!((node.position(), node.running_action_count()), (vec2(0.1, 1e-3), 0));
    node.set_position(Vec2::ZERO);
    node.run_action(right(1.0, 8.0));
    node.tick(0.5);
    node.set_position_y(3.0);
    node.tick(0.5);
    assert_eq!(node.position(), vec2(8.0, 3.0));
}

#[test]
fn skews_tints_and_uneven_rotations_follow_the_engine() {
    let node = running();
    node.set_rotation_y(10.0);
    node.set_color([10, 250, 100]);
    let change =
        spawn([skew_by(1.0, (10.0, -20.0)), tint_by(1.0, [-20, 20, 40]), rotate_by(1.0, 90.0)]);
    node.run_action(sequence([change, skew_to(1.0, (200.0, 0.0))]));
    node.tick(1.0);
    assert_eq!(
        (node.skew(), node.color(), node.rotation_x(), node.rotation_y()),
        (vec2(10.0, -20.0), [0, 255, 140], 90.0, 100.0)
    );
    node.tick(1.0);
    assert_eq!(node.skew(), vec2(-160.0, 0.0));
}

#[test]
fn a_blink_that_is_stopped_or_removed_restores_the_visibility() {
    for end in [|node: &Node| _ = node.remove_from_parent(), Node::stop_all_actions] {
        let (scene, node) = in_scene("a");
        node.run_action(blink(1.0, 1).repeat_forever());
        scene.tick(0.25);
        assert!(!node.is_visible());
        end(&node);
        assert!(node.is_visible());
    }
}

#[test]
fn actions_call_the_setters_that_a_class_overrides() {
    #[derive(RefObject, Default)]
    struct Loud(#[rc(base)] Node);
    macro_rules! overrides {
        ($($name:ident: $type:ty),*) => {
            #[methods]
            impl Loud {
                $(#[rc(override)]
                fn $name(&self, _: $type) {
                    note(stringify!($name));
                })*
            }
        };
    }
    overrides!(set_position: Vec2, set_rotation: f32, set_scale: Vec2, set_skew: Vec2, set_visible: bool, set_opacity: u8, set_color: [u8; 3]);
    let node = Retained::new(Loud::default());
    node.enter();
    node.run_action(sequence([
        place(Vec2::ONE),
        rotate_to(1.0, 5.0),
        scale_to(1.0, Vec2::ONE),
        skew_to(1.0, Vec2::ONE),
        hide(),
        fade_in(1.0),
        tint_to(1.0, [0; 3]),
    ]));
    node.tick(9.0);
    assert_eq!(
        log(),
        "set_position set_rotation set_scale set_skew set_visible set_opacity set_color"
    );
}

#[test]
fn modifiers_nest_freely() {
    let two = || sequence([right(1.0, 4.0), right(1.0, 40.0)]);
    assert_eq!(xs(two().ease(Easing::In(2.0)), [1.0, 0.5, 0.5]), [2.0, 9.0, 44.0]);
    assert_eq!(
        xs(two().ease(Easing::In(2.0)).speed(2.0).repeat(2), [0.5, 1.0, 9.0]),
        [2.0, 46.0, 88.0]
    );
    assert_eq!(
        xs(right(1.0, 16.0).ease(Easing::In(2.0)).ease(Easing::In(2.0)), [0.5, 0.5]),
        [1.0, 16.0]
    );
    assert_eq!(
        xs(sequence([delay(1.0), right(1.0, 1.0).repeat_forever(), right(0.0, 99.0)]), [1.5, 9.0]),
        [0.5, 9.5]
    );
    assert_eq!(xs(sequence([two().speed(4.0), right(1.0, 100.0)]), [1.0]), [94.0]);
    assert_eq!(xs(sequence([right(0.0, 1.0), right(1.0, 1.0)]).speed(0.0), [9.0]), [1.0]);
}

#[test]
fn a_curve_that_overshoots_a_sequence_overshoots_its_ends_and_calls_each_call_once() {
    for easing in [Easing::BackInOut, Easing::ElasticOut(0.3), Easing::BounceInOut] {
        let (whole, halves) = (running(), running());
        whole.run_action(right(2.0, 100.0).ease(easing));
        halves.run_action(
            sequence([say("a"), right(1.0, 50.0), right(1.0, 50.0), say("b")]).ease(easing),
        );
        for tick in 1..=32 {
            whole.tick(0.0625);
            halves.tick(0.0625);
            assert!(whole.position().abs_diff_eq(halves.position(), 0.01), "{easing:?} at {tick}");
            assert_eq!(
                log(),
                if tick == 1 {
                    "a"
                } else if tick == 32 {
                    "b"
                } else {
                    ""
                }
            );
        }
    }
}

#[test]
fn every_tick_gets_the_time_that_is_its_own() {
    let node = running();
    node.run_action(sequence([delay(1.0), every_tick(|_, dt| note(dt.to_string())).speed(2.0)]));
    [0.75, 0.5, 1.0].into_iter().for_each(|dt| node.tick(dt));
    assert_eq!(log(), "0.5 2");
}

#[test]
fn reversing_turns_parts_round_and_names_what_cannot_be_reversed() {
    let node = running();
    let fraction = tween(1.0, |_, fraction| note(fraction.to_string()));
    node.run_action(sequence([say("a"), fraction, show(), fade_in(1.0)]).reverse());
    [1.25, 1.0].into_iter().for_each(|dt| node.tick(dt));
    assert_eq!((log().as_str(), node.opacity(), node.is_visible()), ("0.75 0 a", 0, false));
    assert_eq!(xs(spawn([right(1.0, 8.0), delay(2.0)]).reverse(), [1.0, 0.5]), [0.0, -4.0]);

    let zero = Vec2::ZERO;
    let one_way = [
        ("move_to", move_to(1.0, zero)),
        ("jump_to", jump_to(1.0, zero, 1.0, 1)),
        ("bezier_to", bezier_to(1.0, zero, zero, zero)),
        ("rotate_to", rotate_to(1.0, 0.0)),
        ("scale_to", scale_to(1.0, zero)),
        ("skew_to", skew_to(1.0, zero)),
        ("fade_to", fade_to(1.0, 0)),
        ("tint_to", tint_to(1.0, [0; 3])),
    ];
    for (name, action) in one_way {
        assert_mentions(panic_of(|| sequence([delay(1.0), action.repeat(2)]).reverse()), &[name]);
    }
}

#[test]
fn each_easing_ends_exactly_and_passes_through_the_engines_value() {
    use Easing::*;
    let at_a_quarter = [
        (ExponentialIn, 0.004524),
        (ExponentialOut, 0.823223),
        (ExponentialInOut, 0.015625),
        (QuadraticIn, 0.0625),
        (QuadraticOut, 0.4375),
        (QuadraticInOut, 0.125),
        (CubicIn, 0.015625),
        (CubicOut, 0.578125),
        (CubicInOut, 0.0625),
        (QuarticIn, 0.003906),
        (QuarticOut, 0.683594),
        (QuarticInOut, 0.03125),
        (QuinticIn, 0.000977),
        (QuinticOut, 0.762695),
        (QuinticInOut, 0.015625),
        (CircleIn, 0.031754),
        (CircleOut, 0.661438),
        (CircleInOut, 0.066987),
        (SineIn, 0.07612),
        (SineOut, 0.382683),
        (SineInOut, 0.146447),
    ];
    for (easing, value) in at_a_quarter {
        assert!((easing.apply(0.25) - value).abs() < 2e-6, "{easing:?}");
        assert_eq!([0.0, 1.0].map(|t| easing.apply(t)), [0.0, 1.0]);
    }
}

#[test]
fn odd_times_and_empty_groups_end_their_tick() {
    for time in [0.0, -1.0, f32::NAN] {
        assert_eq!(xs(right(time, 1.0), [0.0]), [1.0]);
        assert_eq!(xs(right(time, 1.0).repeat(5), [0.0]), [5.0]);
        assert_eq!(xs(right(time, 1.0).repeat_forever(), [0.0, 1e9, 0.1]), [1.0, 2.0, 3.0]);
        assert_eq!(xs(right(1.0, 1.0), [time, 0.5]), [0.0, 0.5]);
        assert_eq!(xs(right(1.0, 1.0).speed(time), [9.0]), [0.0]);
    }
    assert_eq!(xs(right(f32::INFINITY, 1.0).ease(Easing::SineIn), [f32::INFINITY]), [0.0]);
    assert_eq!(xs(right(1.0, 1.0).speed(f32::INFINITY).repeat_forever(), [1.0, 1.0]), [1.0, 2.0]);
    assert_eq!(
        xs(sequence([sequence([]), spawn([]), right(1.0, 9.0).repeat(0), right(0.0, 1.0)]), [0.0]),
        [1.0]
    );

    let node = running();
    for short in [sequence([]), delay(1e-30), delay(1e-3), spawn([]).repeat(u32::MAX)] {
        node.run_action(short.repeat_forever().repeat_forever());
    }
    [1e9, f32::INFINITY].into_iter().for_each(|dt| node.tick(dt));
    assert_eq!(node.running_action_count(), 4);
}

#[test]
fn a_long_tick_plays_a_bounded_number_of_rounds_and_keeps_the_loops_phase() {
    let node = running();
    node.run_action(sequence([delay(0.5), count()]).repeat_forever());
    node.tick(10_000.25);
    let after_the_stall = node.z_order();
    node.tick(0.125);
    assert_eq!((after_the_stall, node.z_order()), (1024, 1024));
    node.tick(0.125);
    assert_eq!(node.z_order(), 1025);
}

#[test]
fn a_loop_does_not_drift_in_an_hour() {
    let (node, ticks) = (running(), scaled(3600 * 144));
    node.run_action(sequence([right(0.35, 7.0), right(0.35, -7.0), count()]).repeat_forever());
    (0..ticks).for_each(|_| node.tick(1.0 / 144.0));
    let rounds = ticks as f64 / 144.0 / 0.7;
    let x = 7.0 - (rounds.fract() * 14.0 - 7.0).abs();
    assert_eq!(node.z_order(), rounds as i32);
    assert!((f64::from(node.position().x) - x).abs() < 0.01, "{} is not {x}", node.position());
}

#[test]
fn long_and_deep_actions_need_no_stack_and_take_linear_time() {
    const STEPS: usize = scaled(100_000);
    fn step() -> Action {
        sequence([delay(1.0), count()])
    }
    let builds: [fn() -> Action; 4] = [
        || sequence((0..STEPS).map(|_| step())),
        || (0..STEPS).fold(sequence([]), |rest, _| sequence([rest, step()])),
        || (0..STEPS).fold(sequence([]), |rest, _| sequence([step(), rest])).reverse(),
        || {
            (0..STEPS).fold(sequence([]), |rest, _| {
                sequence([spawn([rest.speed(1.0).repeat(1)]), step()])
            })
        },
    ];
    for build in builds {
        on_small_stack(move || {
            let node = running();
            node.run_action(build());
            (0..STEPS).for_each(|_| node.tick(1.0));
            assert_eq!((node.z_order(), node.running_action_count()), (STEPS as i32, 0));
        });
    }
    on_small_stack(|| {
        let node = running();
        let eased = (0..STEPS).fold(right(1.0, 1.0), |inner, _| inner.ease(Easing::In(1.0)));
        node.run_action(eased.clone());
        node.run_action(eased).stop();
        [0.5, 0.5].into_iter().for_each(|dt| node.tick(dt));
        assert_eq!((node.position().x, node.running_action_count()), (1.0, 0));
    });
}

#[test]
fn a_value_that_is_not_an_object_says_where_to_run_actions() {
    assert_mentions(panic_of(|| Node::new().run_action(show())), &["`init`"]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: scaled(1000) as u32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn handlers_that_meddle_leak_nothing_and_run_nothing_that_has_ended(bytes in proptest::collection::vec(0..=255u8, 0..1500)) {
        support::action_model::run(&bytes);
    }
}
