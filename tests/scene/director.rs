use rc_core::prelude::*;
use rc_core::scene::{Director, Transition, Vec2, action::*, vec2};
use support::{assert_mentions, log, no_leaks, note, panic_of};

type Job = Box<dyn FnOnce()>;

/// Notes each hook, and its own death.
#[derive(RefObject, Default)]
struct Scene {
    base: Node,
    /// A hook's name, and what to do the next time that it is called.
    job: RefCell<Option<(&'static str, Job)>>,
}

impl Scene {
    fn hear(&self, hook: &str) {
        note(format!("{}.{hook}", self.name()));
        let job = self.job.borrow_mut().take_if(|(due, _)| *due == hook);
        if let Some((_, job)) = job {
            job();
        }
    }

    fn at(&self, hook: &'static str, job: impl FnOnce() + 'static) {
        self.job.replace(Some((hook, Box::new(job))));
    }
}

impl NodeEvents for Scene {
    fn on_enter(&self) {
        self.hear("enter");
    }

    fn on_ready(&self) {
        self.hear("ready");
    }

    fn on_leaving(&self) {
        self.hear("leaving");
    }

    fn on_exit(&self) {
        self.hear("exit");
    }

    fn on_cleanup(&self) {
        self.hear("cleanup");
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        note(format!("~{}", self.name()));
    }
}

fn scene(name: &str) -> Retained<Scene> {
    let scene = Retained::new(Scene::default());
    scene.set_name(name);
    scene
}

/// Runs `test` on a director of its own that has these scenes, and checks that nothing outlives it.
fn with_scenes(names: &str, test: impl FnOnce(&Director)) {
    no_leaks(|| {
        for name in names.split_whitespace() {
            Director::shared().push_scene(&scene(name));
            frame();
        }
        test(&Director::shared());
        Director::purge_shared();
    });
    log();
}

/// Ticks for half a second, and gives all that has been noted.
fn frame() -> String {
    Director::shared().tick(0.5);
    log()
}

/// It ends two frames after the one in which it begins.
fn one_second() -> Transition {
    Transition::new(1.0)
}

fn running() -> Retained<Scene> {
    Director::shared().running_scene().unwrap().try_cast().ok().unwrap()
}

fn drawn() -> String {
    let mut names = Vec::new();
    Director::shared().visit_visible(|node, _| names.push(node.name()));
    names.join(" ").trim().to_owned()
}

fn note_updates(node: &Node) {
    node.schedule_update(|node, dt| note(format!("{}:{dt}", node.name())));
}

#[test]
fn a_change_waits_for_the_end_of_a_tick() {
    with_scenes("", |director| {
        let a = scene("a");
        note_updates(&a);
        director.replace_scene(&a);
        assert_eq!((director.running_scene(), log()), (None, String::new()));
        assert_eq!(frame(), "a.enter a.ready");
        director.replace_scene(&scene("b"));
        assert_eq!(running(), a);
        assert_eq!(frame(), "a:0.5 a.leaving a.exit a.cleanup b.enter b.ready");
    });
}

#[test]
fn replace_frees_the_old_scene_before_the_new_one_enters() {
    with_scenes("a", |director| {
        director.replace_scene(&scene("b"));
        assert_eq!(frame(), "a.leaving a.exit a.cleanup ~a b.enter b.ready");
        assert_eq!(drawn(), "b");
    });
}

#[test]
fn a_pushed_scene_holds_the_timers_of_the_one_below() {
    with_scenes("a", |director| {
        running().schedule_once(1.0, |_, _| note("fired"));
        director.push_scene(&scene("b"));
        assert_eq!(frame(), "a.leaving a.exit b.enter b.ready");
        assert_eq!((frame().as_str(), drawn().as_str()), ("", "b"));
        director.pop_scene();
        assert_eq!(frame(), "b.leaving b.exit b.cleanup ~b a.enter a.ready");
        assert_eq!(frame(), "fired");
    });
}

#[test]
fn pop_to_root_cleans_up_the_scenes_between_without_entering_them() {
    with_scenes("a b c d", |director| {
        director.pop_to_root_scene();
        assert_eq!(
            frame(),
            "c.cleanup ~c b.cleanup ~b d.leaving d.exit d.cleanup ~d a.enter a.ready"
        );
        director.pop_to_root_scene();
        assert_eq!(frame(), "");
    });
}

#[test]
fn each_change_has_its_order_of_hooks_in_a_transition() {
    type Ask = fn(&Director);
    let cases: [(Ask, &str, &str); 4] = [
        (
            |it| it.replace_scene_with(&scene("d"), one_second()),
            "c.leaving d.enter",
            "c.exit c.cleanup d.ready ~c",
        ),
        (|it| it.push_scene_with(&scene("d"), one_second()), "c.leaving d.enter", "c.exit d.ready"),
        (|it| it.pop_scene_with(one_second()), "c.leaving b.enter", "c.exit c.cleanup b.ready ~c"),
        (
            |it| it.pop_to_root_scene_with(one_second()),
            "b.cleanup ~b c.leaving a.enter",
            "c.exit c.cleanup a.ready ~c",
        ),
    ];
    for (ask, start, end) in cases {
        with_scenes("a b c", |director| {
            ask(director);
            assert_eq!([frame(), frame()], [start, ""]);
            assert!(director.is_in_transition());
            assert_eq!(frame(), end);
            assert!(!director.is_in_transition());
        });
    }
}

#[test]
fn children_hear_a_transition_as_their_scenes_do() {
    with_scenes("a", |director| {
        let b = scene("b");
        b.add_child(&scene("y"));
        running().add_child(&scene("x"));
        log();
        director.replace_scene_with(&b, Transition::new(0.5));
        assert_eq!(frame(), "a.leaving x.leaving y.enter b.enter");
        assert_eq!(frame(), "x.exit a.exit x.cleanup a.cleanup y.ready b.ready ~a ~x");
    });
}

#[test]
fn both_scenes_run_and_are_drawn_in_a_transition_with_the_overlay_in_front() {
    for (transition, order) in
        [(one_second(), "a b top"), (one_second().outgoing_in_front(), "b a top")]
    {
        with_scenes("a", |director| {
            let b = scene("b");
            director.overlay().set_name("top");
            director.replace_scene_with(&b, transition);
            let a = running();
            frame();
            note_updates(&a);
            note_updates(&b);
            assert_eq!((running(), drawn().as_str()), (b, order));
            assert_mentions(frame(), &["a:0.5", "b:0.5"]);
            frame();
            assert_eq!(drawn(), "b top");
        });
    }
}

#[test]
fn a_transition_needs_no_old_scene_and_may_take_no_time() {
    for seconds in [0.0, -1.0, f32::NAN] {
        with_scenes("", |director| {
            director.replace_scene_with(&scene("a"), one_second().outgoing(hide()));
            assert_eq!([frame(), frame(), frame()], ["a.enter", "", "a.ready"]);
            director.replace_scene_with(&scene("b"), Transition::new(seconds));
            assert_eq!(frame(), "a.leaving b.enter a.exit a.cleanup b.ready ~a");
        });
    }
}

#[test]
fn a_transition_places_the_new_scene_before_it_is_drawn_and_the_scene_cannot_stop_it() {
    with_scenes("a", |director| {
        let (a, b) = (running(), scene("b"));
        let slide = one_second()
            .incoming(sequence([place((100.0, 0.0)), move_to(1.0, Vec2::ZERO)]))
            .outgoing(move_by(1.0, (-100.0, 0.0)));
        director.replace_scene_with(&b, slide);
        frame();
        assert_eq!([a.position().x, b.position().x], [0.0, 100.0]);
        b.stop_all_actions();
        b.pause();
        frame();
        assert_eq!([a.position().x, b.position().x], [-50.0, 50.0]);
    });
}

#[test]
fn a_transition_leaves_nothing_behind_on_its_scenes() {
    with_scenes("a", |director| {
        let (a, b) = (running(), scene("b"));
        a.set_opacity(200);
        let wild = spawn([
            move_by(1.0, (9.0, 9.0)).repeat_forever(),
            scale_to(1.0, (3.0, 3.0)),
            rotate_by(1.0, 45.0),
            skew_by(1.0, (5.0, 5.0)),
            hide(),
        ]);
        let fading = spawn([wild.clone(), fade_out(1.0), tint_to(1.0, [0; 3])]);
        director.push_scene_with(&b, one_second().incoming(wild).outgoing(fading));
        (0..5).for_each(|_| _ = frame());
        director.pop_scene();
        (0..2).for_each(|_| _ = frame());
        for it in [&a, &b] {
            let pose = (it.position(), it.scale(), it.rotation(), it.skew(), it.is_visible());
            assert_eq!(pose, (Vec2::ZERO, Vec2::ONE, 0.0, Vec2::ZERO, true));
        }
        assert_eq!((a.opacity(), a.color()), (200, [255; 3]));
    });
}

#[test]
fn a_scene_that_a_transition_gave_no_action_keeps_its_place() {
    with_scenes("a", |director| {
        let b = scene("b");
        b.set_position(vec2(5.0, 6.0));
        director.replace_scene_with(&b, Transition::new(0.0).outgoing(hide()));
        frame();
        assert_eq!(b.position(), vec2(5.0, 6.0));
    });
}

#[test]
fn of_two_changes_in_one_frame_only_the_outcome_enters() {
    type Ask = fn(&Director);
    let cases: [(Ask, &str); 7] = [
        (
            |it| ["x", "y"].into_iter().for_each(|name| it.replace_scene(&scene(name))),
            "x.cleanup ~x b.leaving b.exit b.cleanup ~b y.enter y.ready",
        ),
        (
            |it| ["x", "y"].into_iter().for_each(|name| it.push_scene(&scene(name))),
            "b.leaving b.exit y.enter y.ready",
        ),
        (
            |it| {
                it.push_scene(&scene("x"));
                it.pop_scene();
            },
            "x.cleanup ~x",
        ),
        (
            |it| {
                it.pop_scene();
                it.push_scene(&scene("x"));
            },
            "b.leaving b.exit b.cleanup ~b x.enter x.ready",
        ),
        (
            |it| {
                it.pop_scene();
                it.replace_scene(&scene("x"));
            },
            "a.cleanup ~a b.leaving b.exit b.cleanup ~b x.enter x.ready",
        ),
        (
            |it| {
                it.push_scene(&scene("x"));
                it.replace_scene(&scene("y"));
            },
            "x.cleanup ~x b.leaving b.exit y.enter y.ready",
        ),
        (
            |it| {
                let x = scene("x");
                it.replace_scene_with(&x, one_second());
                it.replace_scene(&x);
            },
            "b.leaving b.exit b.cleanup ~b x.enter x.ready",
        ),
    ];
    for (ask, hooks) in cases {
        with_scenes("a b", |director| {
            ask(director);
            assert_eq!([log(), frame(), frame()], ["", hooks, ""]);
        });
    }
}

#[test]
fn a_change_during_a_transition_finishes_it_first() {
    with_scenes("a", |director| {
        let b = scene("b");
        b.set_opacity(0);
        director.push_scene_with(&b, Transition::new(9.0).incoming(fade_in(9.0)));
        frame();
        director.pop_scene();
        assert_eq!(frame(), "a.exit b.ready b.leaving b.exit b.cleanup a.enter a.ready");
        assert_eq!(b.opacity(), 255);

        director.replace_scene_with(&scene("c"), Transition::new(9.0));
        frame();
        director.replace_scene_with(&scene("d"), Transition::new(0.5));
        assert_eq!(frame(), "a.exit a.cleanup c.ready ~a c.leaving d.enter");
        assert_eq!(frame(), "c.exit c.cleanup d.ready ~c");
    });
}

#[test]
fn a_scene_that_pops_itself_as_a_transition_is_cut_short_does_not_come_back() {
    with_scenes("a b", |director| {
        running().at("exit", || Director::shared().pop_scene());
        director.push_scene_with(&scene("c"), Transition::new(9.0));
        frame();
        director.pop_scene();
        assert_eq!(
            [frame(), frame()],
            ["b.exit b.cleanup c.ready ~b c.leaving c.exit c.cleanup ~c a.enter a.ready", ""]
        );
    });
}

#[test]
fn asking_again_for_the_scene_that_is_coming_in_changes_nothing() {
    with_scenes("a", |_| {
        let b = scene("b");
        running()
            .schedule_update(move |_, _| Director::shared().replace_scene_with(&b, one_second()));
        assert_eq!(
            [frame(), frame(), frame()],
            ["a.leaving b.enter", "", "a.exit a.cleanup b.ready ~a"]
        );
    });
}

#[test]
fn a_change_from_any_hook_is_made_in_the_next_tick() {
    for hook in ["leaving", "exit", "cleanup", "enter", "ready"] {
        with_scenes("a", |director| {
            let (a, b) = (running(), scene("b"));
            let asker = if matches!(hook, "enter" | "ready") { &b } else { &a };
            asker.at(hook, || Director::shared().replace_scene(&scene("c")));
            director.replace_scene(&b);
            assert_eq!(frame(), "a.leaving a.exit a.cleanup b.enter b.ready");
            assert_eq!(frame(), "b.leaving b.exit b.cleanup c.enter c.ready", "{hook}");
        });
    }
}

#[test]
fn a_scene_that_replaces_itself_starts_again() {
    with_scenes("a", |director| {
        let timer = running().schedule(9.0, |_, _| ());
        director.replace_scene(&running());
        assert_eq!(frame(), "a.leaving a.exit a.cleanup a.enter a.ready");
        assert!(!timer.is_pending());
        director.replace_scene_with(&running(), one_second());
        assert_eq!(frame(), "a.leaving a.exit a.cleanup a.enter a.ready");
        director.pop_scene();
        assert_eq!(frame(), "a.leaving a.exit a.cleanup ~a");
    });
}

#[test]
fn a_scene_that_is_on_the_stack_twice_is_cleaned_up_when_it_has_left_for_good() {
    with_scenes("a", |director| {
        let a = running();
        director.push_scene(&a);
        assert_eq!(frame(), "a.leaving a.exit a.enter a.ready");
        director.replace_scene(&scene("b"));
        assert_eq!(frame(), "a.leaving a.exit b.enter b.ready");
        director.end();
        assert_eq!(frame(), "a.cleanup b.leaving b.exit b.cleanup ~b");
    });
}

#[test]
fn popping_the_last_scene_leaves_none_and_the_director_can_start_again() {
    with_scenes("a", |director| {
        director.pop_scene_with(one_second());
        director.pop_scene();
        assert_eq!(frame(), "a.leaving a.exit a.cleanup ~a");
        assert_eq!(
            (director.running_scene(), drawn(), frame()),
            (None, String::new(), String::new())
        );
        director.replace_scene(&scene("b"));
        assert_eq!(frame(), "b.enter b.ready");
    });
}

#[test]
fn what_a_hook_creates_lives_until_the_tick_ends() {
    with_scenes("", |director| {
        let a = scene("a");
        a.at("enter", || with_pool(|pool| Scene::create(pool).set_name("temporary")));
        director.replace_scene(&a);
        assert_eq!(frame(), "a.enter a.ready ~temporary");
    });
}

#[test]
fn the_overlay_runs_with_any_scene_or_none() {
    with_scenes("", |director| {
        let manager = scene("m");
        note_updates(&manager);
        director.overlay().add_child(&manager);
        assert_eq!(frame(), "m.enter m.ready m:0.5");
        director.replace_scene(&scene("a"));
        assert_eq!(frame(), "m:0.5 a.enter a.ready");
        director.end();
        assert_eq!(frame(), "m:0.5 a.leaving a.exit a.cleanup ~a");
    });
}

#[test]
fn a_paused_director_stops_time_and_still_changes_scene() {
    with_scenes("a", |director| {
        director.overlay().set_name("top");
        note_updates(&director.overlay());
        note_updates(&running());
        director.pause();
        director.replace_scene_with(&scene("b"), Transition::new(0.5));
        assert_eq!([frame(), frame()], ["a.leaving b.enter", ""]);
        director.resume();
        assert_eq!(frame(), "top:0.5 a:0.5 a.exit a.cleanup b.ready ~a");
    });
}

#[test]
fn the_time_scale_slows_scenes_and_transitions() {
    with_scenes("a", |director| {
        note_updates(&running());
        director.set_time_scale(0.5);
        director.push_scene_with(&scene("b"), Transition::new(0.5));
        assert_eq!([frame(), frame()], ["a:0.25 a.leaving b.enter", "a:0.25"]);
        director.set_time_scale(f32::NAN);
        assert_eq!(frame(), "a:0");
        director.set_time_scale(0.5);
        assert_eq!(frame(), "a:0.25 a.exit b.ready");
    });
}

#[test]
fn a_panic_in_a_handler_or_a_hook_does_not_stop_the_change() {
    with_scenes("a", |director| {
        running().schedule_once(0.0, |_, _| panic!("first"));
        running().at("exit", || panic!("second"));
        director.replace_scene(&scene("b"));
        assert_eq!(panic_of(frame), "first");
        assert_eq!(frame(), "a.leaving a.exit a.cleanup ~a b.enter b.ready");
    });
}

#[test]
fn misuse_panics_with_the_fix_and_changes_nothing() {
    with_scenes("a", |director| {
        let child = Retained::new(Node::new());
        running().add_child(&child);
        for wrong in [child, director.overlay()] {
            assert_mentions(panic_of(|| director.replace_scene(&wrong)), &["cannot be a scene"]);
        }
        panic_of(|| director.replace_scene(&Node::new()));
        running().schedule_once(0.0, |_, dt| Director::shared().tick(dt));
        assert_mentions(panic_of(frame), &["from the main loop"]);
        assert_eq!((frame().as_str(), running().name().as_str()), ("", "a"));
    });
}

#[test]
fn a_purged_director_cleans_up_every_scene_whoever_retains_it() {
    no_leaks(|| {
        let [a, b, c, d, m] = ["a", "b", "c", "d", "m"].map(scene);
        Director::shared().overlay().add_child(&m);
        Director::shared().set_window_size((4.0, 3.0));
        Director::shared().push_scene(&a);
        Director::shared().push_scene(&b);
        frame();
        Director::shared().replace_scene_with(&c, one_second());
        frame();
        Director::shared().push_scene(&d);
        Director::purge_shared();
        assert_eq!(
            log(),
            "b.exit b.cleanup c.ready d.cleanup a.cleanup c.leaving c.exit c.cleanup m.leaving m.exit m.cleanup"
        );
        assert_eq!(Director::shared().window_size(), Vec2::ZERO);
    });
}

#[test]
fn a_thread_may_exit_in_the_middle_of_a_transition() {
    support::on_small_stack(|| {
        let a = scene("a");
        a.set_touch_enabled(true);
        a.at("exit", || Director::shared().pop_scene());
        Director::shared().replace_scene(&a);
        frame();
        Director::shared().push_scene_with(&scene("b"), one_second().incoming(fade_in(1.0)));
        assert_eq!(frame(), "a.leaving b.enter");
    });
}

#[test]
fn scenes_end_with_their_thread_while_it_still_has_its_singletons() {
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Progress {
        base: Object,
        score: Cell<u32>,
    }

    let (sender, saved) = std::sync::mpsc::channel();
    let play = move || {
        let (level, manager) = (scene("level"), scene("manager"));
        Director::shared().set_window_size((4.0, 3.0));
        Director::shared().replace_scene(&level);
        Director::shared().overlay().add_child(&manager);
        frame();
        // It is newer than the director, so it is released first.
        Progress::shared().score.set(7);
        for node in [level, manager] {
            let sender = sender.clone();
            node.at("exit", move || {
                _ = sender
                    .send((Progress::shared().score.get(), Director::shared().window_size().x));
            });
        }
    };
    std::thread::spawn(play).join().unwrap();
    assert_eq!(Vec::from_iter(saved.try_iter()), [(7, 4.0); 2]);
}

#[test]
fn a_deep_stack_is_popped_in_linear_time() {
    with_scenes("a", |director| {
        let last = Retained::new(Node::new());
        (0..support::scaled(50_000)).for_each(|_| director.push_scene(&Retained::new(Node::new())));
        director.push_scene(&last);
        director.pop_to_root_scene();
        assert_eq!((frame().as_str(), last.retain_count()), ("", 1));
    });
}

#[cfg(feature = "leak-check")]
#[test]
fn a_hundred_rounds_of_each_change_leave_nothing_alive() {
    let slide = || Transition::new(0.5).incoming(fade_in(0.5).repeat(2)).outgoing(call(|_| ()));
    let rounds: [&dyn Fn(&Director); 7] = [
        &|it| it.replace_scene(&scene("x")),
        &|it| it.replace_scene_with(&scene("x"), slide()),
        &|it| it.replace_scene(&running()),
        &|it| {
            it.push_scene_with(&scene("x"), slide());
            frame();
            it.pop_scene_with(slide());
        },
        &|it| {
            it.push_scene(&scene("x"));
            frame();
            it.push_scene(&scene("y"));
            it.pop_to_root_scene();
        },
        &|it| {
            it.pop_scene();
            frame();
            it.push_scene(&scene("x"));
        },
        &|it| {
            let x = scene("x");
            x.at("enter", || Director::shared().pop_scene());
            it.push_scene(&x);
        },
    ];
    for round in rounds {
        with_scenes("a", |director| {
            let play = || {
                round(director);
                [frame(), frame()]
            };
            rc_core::leaks::assert_no_growth(|| _ = play());
            (0..100).for_each(|_| _ = play());
        });
    }
}

#[cfg(feature = "leak-check")]
#[test]
fn what_a_living_director_holds_is_no_leak() {
    rc_core::leaks::assert_no_leaks(|| {
        let director = Director::shared();
        director.push_scene(&scene("a"));
        frame();
        director.replace_scene_with(&scene("b"), one_second().incoming(fade_in(0.5).repeat(2)));
        frame();
        director.replace_scene(&scene("c"));
        director.replace_scene_with(&scene("d"), one_second().incoming(fade_in(0.5).repeat(2)));
    });
}
