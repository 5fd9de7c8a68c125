use rc_core::prelude::*;
use support::{Probe, assert_mentions, log, no_leaks, note, on_small_stack, panic_of};

fn running(child: &Node) -> Retained<Node> {
    let scene = Retained::new(Node::new());
    scene.add_child(child);
    scene.enter();
    scene
}

fn say(probe: &Probe, dt: f32) {
    note(format!("{}{dt}", probe.label()));
}

#[test]
fn updates_run_in_the_order_that_they_were_scheduled_and_then_timers_as_they_fall_due() {
    no_leaks(|| {
        let (a, b) = (Probe::new("a"), Probe::new("b"));
        a.schedule_once(0.75, say);
        b.schedule(0.5, say);
        b.schedule_update(|_, _| note("B"));
        a.schedule_update(|_, _| note("A"));
        a.add_child(&b);
        running(&a).tick(1.0);
        assert_eq!(log(), "B A b0.5 a0.75 b0.5");
    });
}

#[test]
fn ticks_that_add_up_to_an_interval_reach_it_for_as_long_as_they_go_on() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule(0.3, say);
    for _ in 0..1000 {
        scene.tick(0.1);
        scene.tick(0.1);
        assert_eq!(log(), "");
        scene.tick(0.1);
        assert_eq!(log(), "a0.3");
    }
}

#[test]
fn a_timer_keeps_its_remaining_time_while_its_node_is_not_running() {
    let a = Probe::new("a");
    let (first, second) = (running(&a), running(&Probe::new("other")));
    a.schedule_once(1.0, say);
    first.tick(0.5);
    a.detach();
    first.tick(9.0);
    second.tick(9.0);
    second.add_child(&a);
    second.tick(0.25);
    second.exit();
    second.tick(9.0);
    second.enter();
    assert_eq!(log(), "");
    second.tick(0.25);
    assert_eq!(log(), "a1");
}

#[test]
fn a_timer_retains_nothing_and_its_closure_goes_when_it_ends() {
    let ends: [fn(Retained<Probe>, Timer); 4] = [
        |_, timer| timer.cancel(),
        |node, _| node.unschedule_all(),
        |node, _| _ = node.remove_from_parent(),
        |node, _| _ = node.detach(),
    ];
    for end in ends {
        no_leaks(|| {
            let (node, captured) = (Probe::new("node"), Probe::new("captured"));
            let scene = running(&node);
            let timer = node.schedule(100.0, move |_, _| note(captured.label()));
            scene.tick(1.0);
            assert_eq!(node.retain_count(), 2);
            end(node, timer);
            assert!(log().contains("~captured") && !timer.is_pending());
        });
    }
}

#[test]
fn repeating_a_method_only_changes_its_interval() {
    let a = Probe::new("a");
    let scene = running(&a);
    let first = a.schedule(4.0, say);
    scene.tick(1.0);
    assert_eq!(a.schedule(2.0, say), first);
    assert_eq!(a.schedule_update(say), a.schedule_update(say));
    scene.tick(1.0);
    assert_eq!(log(), "a1 a2");
    a.schedule_once(0.0, say);
    a.unschedule(say);
    scene.tick(5.0);
    assert_eq!(log(), "");
}

#[test]
fn a_closure_always_adds_whether_or_not_it_captures() {
    let a = Probe::new("a");
    for word in ["x", "y"] {
        a.schedule(1.0, move |_, _| note(word));
        a.schedule(1.0, |_, _| note("t"));
        a.schedule_once(1.0, |_, _| note("o"));
        a.schedule_update(|_, _| note("u"));
    }
    running(&a).tick(1.0);
    assert_eq!(log(), "u u x t o y t o");
}

#[test]
fn scheduling_a_method_once_again_starts_its_wait_afresh() {
    let a = Probe::new("a");
    let scene = running(&a);
    let first = a.schedule_once(1.0, say);
    scene.tick(0.75);
    assert_eq!(a.schedule_once(0.5, say), first);
    scene.tick(0.25);
    assert_eq!(log(), "");
    scene.tick(0.25);
    scene.tick(9.0);
    assert_eq!(log(), "a0.5");
}

#[test]
fn a_method_has_one_timer_whichever_way_it_is_scheduled() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule(1.0, say);
    a.schedule_once(2.0, say);
    scene.tick(4.0);
    a.schedule_once(0.5, say);
    a.schedule(1.0, say);
    scene.tick(2.0);
    assert_eq!(log(), "a2 a1 a1");
}

#[test]
fn a_timer_with_a_delay_and_a_count_fires_that_often_and_can_be_unscheduled() {
    let a = Probe::new("a");
    let scene = running(&a);
    let shots =
        |ticks: usize| Vec::from_iter((0..ticks).map(|_| (scene.tick(0.25), log()).1)).join(",");
    let timer = a.schedule_with(0.5, 2, 0.25, say);
    assert_eq!((shots(7).as_str(), timer.is_pending()), ("a0.25,,a0.5,,a0.5,,", false));
    a.schedule_with(0.5, 1, 0.0, say);
    assert_eq!(shots(6), ",a0.5,,a0.5,,");
    a.schedule_with(0.0, 1, 0.5, say);
    assert_eq!(shots(4), ",a0.5,a0.25,");
    a.schedule_with(1.0, Timer::FOREVER, 0.5, say);
    a.schedule(0.25, say);
    assert_eq!(shots(4), ",a0.5,a0.25,a0.25");
    a.unschedule(say);
    assert_eq!(shots(2), ",");
}

#[test]
fn updates_run_from_the_lowest_priority_up_and_a_new_priority_moves_one() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule(0.0, |_, _| note("timer"));
    a.schedule_update_with_priority(i32::MAX, |_, _| note("last"));
    a.schedule_update(say);
    scene.tick(1.0);
    a.schedule_update(|_, _| note("zero"));
    a.schedule_update_with_priority(-1, |_, _| note("first"));
    scene.tick(2.0);
    a.schedule_update_with_priority(1, say);
    scene.tick(3.0);
    assert_eq!(log(), "a1 last timer first a2 zero last timer first zero a3 last timer");
}

#[test]
fn changing_an_interval_in_every_frame_does_not_hold_the_timer_up() {
    fn fire(node: &Node, _: f32) {
        node.set_z_order(node.z_order() + 1);
    }
    fn ramp(node: &Node, _: f32) {
        node.set_tag(node.tag() + 1);
        node.schedule(0.5 - node.tag() as f32 * 1e-6, fire);
    }
    let ways: [fn(&Node); 3] = [
        |node| _ = node.schedule_update(ramp),
        |node| _ = node.schedule(0.0, ramp),
        |node| _ = node.run_action(rc_core::scene::action::every_tick(ramp)),
    ];
    for start in ways {
        let gun = Retained::new(Node::new());
        gun.enter();
        start(&gun);
        (0..3600).for_each(|_| gun.tick(1.0 / 60.0));
        assert_eq!(gun.z_order(), 120);
    }
}

#[test]
fn a_timer_that_keeps_shortening_its_own_interval_ends_its_tick() {
    fn hurry(node: &Node, dt: f32) {
        node.set_z_order(node.z_order() + 1);
        node.schedule(if node.z_order() % 2 == 0 { 1e-20 } else { 2e-20 }, hurry);
        assert!(dt > 0.0);
    }
    let node = Retained::new(Node::new());
    node.enter();
    node.schedule(0.5, hurry);
    node.tick(1.0);
    assert_eq!(node.z_order(), 1024);
}

#[test]
fn handlers_that_only_share_a_name_with_a_virtual_method_are_apart() {
    #[derive(RefObject, Default)]
    struct Unit(#[rc(base)] Node);
    #[methods]
    impl Unit {
        #[rc(virtual)]
        fn update(&self, _: f32) {
            note("own");
        }
    }
    fn update(_: &Unit, _: f32) {
        note("free");
    }
    trait Physics {
        fn update(&self, _: f32) {
            note("trait");
        }
    }
    impl Physics for Unit {}
    let unit = Retained::new(Unit::default());
    unit.enter();
    unit.schedule_update(Unit::update);
    unit.schedule_update(update);
    unit.schedule_update(<Unit as Physics>::update);
    unit.tick(1.0);
    unit.unschedule(update);
    unit.tick(1.0);
    assert_eq!(log(), "own free trait own trait");
}

#[test]
fn a_scene_that_is_not_ticked_never_runs_a_node_that_has_left_it() {
    let a = Probe::new("a");
    let (first, second) = (running(&a), running(&Probe::new("b")));
    a.schedule_update(say);
    for _ in 0..70_000 {
        a.move_to(&second);
        a.move_to(&first);
    }
    a.move_to(&second);
    first.tick(1.0);
    second.tick(2.0);
    assert_eq!(log(), "a2");
}

#[test]
fn what_a_handler_schedules_starts_with_the_next_tick() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule_once(0.0, |a, _| {
        a.schedule_update(say);
        a.schedule_once(0.0, |_, _| note("at-once"));
        a.schedule_once(0.5, |_, _| note("later"));
    });
    scene.tick(3.0);
    assert_eq!(log(), "");
    scene.tick(0.5);
    assert_eq!(log(), "a0.5 at-once later");
}

#[test]
fn a_handler_that_frees_its_own_node_finishes_first() {
    no_leaks(|| {
        let (a, captured) = (Probe::new("a"), Probe::new("captured"));
        let scene = running(&a);
        a.schedule_update(move |a, _| {
            a.remove_from_parent();
            note(captured.label());
            with_pool(|pool| _ = Probe::create(pool, "pooled"));
        });
        drop(a);
        scene.tick(1.0);
        assert_eq!(log(), "captured ~captured ~a ~pooled");
    });
}

#[test]
fn a_long_tick_catches_up_within_its_bound_and_odd_lengths_count_as_zero() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule(0.001, |a, _| a.set_tag(a.tag() + 1));
    a.set_tag(0);
    [f32::NAN, -1.0, 0.0].into_iter().for_each(|dt| scene.tick(dt));
    assert_eq!(a.tag(), 0);
    scene.tick(f32::INFINITY);
    scene.tick(0.0);
    assert_eq!(a.tag(), 1024);
}

#[test]
fn thousands_of_timers_near_and_far_each_fire_once_and_in_order() {
    let scene = running(&Probe::new("a"));
    let fired = std::rc::Rc::new(RefCell::new(Vec::new()));
    let delays = (0..3000).map(|at| (at * 7919 % 3000 + 1) as f32 / 128.0);
    for delay in delays {
        let fired = fired.clone();
        scene.schedule_once(delay, move |_, delay| fired.borrow_mut().push(delay));
        scene.schedule_once(delay, |_, _| panic!("cancelled")).cancel();
    }
    let mut now = 0.0;
    for dt in [1.0 / 256.0; 600].into_iter().chain([9.0, 0.5, 0.0, 20.0]) {
        scene.tick(dt);
        now += dt;
        assert_eq!(fired.borrow().len(), 3000.min((now * 128.0) as usize));
    }
    assert!(fired.borrow().is_sorted());
}

#[test]
fn a_panicking_handler_does_not_stop_the_others() {
    let a = Probe::new("a");
    let scene = running(&a);
    a.schedule_once(0.0, |_, _| panic!("first"));
    a.schedule(1.0, say);
    assert_eq!((panic_of(|| scene.tick(1.0)).as_str(), log().as_str()), ("first", "a1"));
    scene.tick(1.0);
    assert_eq!(log(), "a1");
}

#[test]
fn misuse_says_what_to_do() {
    let a = Probe::new("a");
    let scene = running(&a);
    assert_mentions(panic_of(|| a.tick(1.0)), &["only a root", "Probe"]);
    assert_mentions(panic_of(|| Probe::default().schedule(1.0, say)), &["Probe", "`init`"]);
    scene.schedule_once(0.0, |scene, _| scene.tick(1.0));
    assert_mentions(panic_of(|| scene.tick(1.0)), &["main loop"]);
}

#[test]
fn a_chain_of_closures_that_each_hold_the_next_node_needs_no_stack() {
    for are_running in [false, true] {
        on_small_stack(move || {
            let last = Retained::new(Node::new());
            let weak = last.weak();
            drop((0..support::scaled(100_000)).fold(last, |next, _| {
                let node = Retained::new(Node::new());
                node.schedule_once(1.0, move |_, _| drop(next));
                if are_running {
                    node.enter();
                }
                node
            }));
            assert!(!weak.is_alive());
        });
    }
}

#[test]
fn each_classs_version_of_a_virtual_method_is_the_same_method() {
    #[derive(RefObject, Default)]
    struct Unit(#[rc(base)] Node);
    #[methods]
    impl Unit {
        #[rc(virtual)]
        fn update(&self, _: f32) {
            note("unit");
        }
        fn blink(&self, _: f32) {
            note("unit-blink");
        }
    }
    #[derive(RefObject, Default)]
    struct Boss(#[rc(base)] Unit);
    #[methods]
    impl Boss {
        #[rc(override)]
        fn update(&self, _: f32) {
            note("boss");
        }
        fn blink(&self, _: f32) {
            note("boss-blink");
        }
    }
    let boss = Retained::new(Boss::default());
    boss.0.schedule_update(Unit::update);
    boss.schedule_update(Boss::update);
    boss.0.schedule(1.0, Unit::blink);
    boss.schedule(1.0, Boss::blink);
    boss.enter();
    boss.tick(1.0);
    assert_eq!(log(), "boss unit-blink boss-blink");
    boss.unschedule(Boss::update);
    boss.unschedule(Boss::blink);
    boss.tick(1.0);
    assert_eq!(log(), "unit-blink");
}

#[test]
fn a_method_is_scheduled_until_its_last_timer_ends() {
    fn other(_: &Probe, _: f32) {}
    let a = Probe::new("a");
    assert!(!a.is_scheduled(say));
    a.schedule_once(1.0, say);
    a.schedule_once(2.0, say);
    assert!(a.is_scheduled(say) && !a.is_scheduled(other));
    let scene = running(&a);
    scene.tick(1.0);
    assert!(a.is_scheduled(say));
    scene.tick(1.0);
    assert!(!a.is_scheduled(say));
    a.schedule_update(other);
    assert!(a.detach() && a.is_scheduled(other));
    a.unschedule(other);
    assert!(!a.is_scheduled(other));
}

#[test]
fn a_destructor_may_unschedule_and_finds_nothing_scheduled() {
    #[derive(RefObject, Default)]
    struct Gun(#[rc(base)] Node);
    fn fire(_: &Gun, _: f32) {}
    impl Drop for Gun {
        fn drop(&mut self) {
            note(self.is_scheduled(fire).to_string());
            self.unschedule(fire);
            self.unschedule_all();
        }
    }
    no_leaks(|| _ = Retained::new(Gun::default()).schedule(1.0, fire));
    assert_eq!(log(), "false");
}

#[test]
fn a_paused_nodes_timers_wait_with_those_that_it_is_given_and_its_childrens_go_on() {
    no_leaks(|| {
        let (a, b) = (Probe::new("a"), Probe::new("b"));
        a.add_child(&b);
        a.schedule(1.0, say);
        b.schedule_update(say);
        let scene = running(&a);
        scene.tick(0.75);
        a.pause();
        a.schedule_once(0.5, |_, _| note("once"));
        scene.tick(4.0);
        assert!(a.is_paused() && a.is_running() && !b.is_paused());
        a.resume();
        scene.tick(0.25);
        assert_eq!(log(), "b0.75 b4 b0.25 a1");
        scene.tick(0.25);
        assert_eq!(log(), "b0.25 once");
    });
}

#[test]
fn a_node_enters_unpaused_and_a_root_that_joins_a_running_tree_stays_paused() {
    let (a, bare) = (Probe::new("a"), Retained::new(Node::new()));
    a.schedule_update(say);
    a.pause();
    let scene = running(&a);
    scene.add_child(&bare);
    scene.tick(1.0);
    scene.walk(Node::pause);
    scene.tick(2.0);
    for node in [&*a as &Node, &bare] {
        node.detach();
        scene.add_child(node);
    }
    scene.tick(3.0);
    assert_eq!((log().as_str(), bare.is_paused()), ("a1 a3", false));

    a.pause();
    let outer = running(&Probe::new("b"));
    outer.add_child(&scene);
    outer.tick(4.0);
    a.resume();
    outer.tick(5.0);
    assert_eq!(log(), "a5");
}
