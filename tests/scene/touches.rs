use TouchPhase::{Began, Cancelled, Ended, Moved};
use rc_core::prelude::*;
use rc_core::scene::{Director, Touch, TouchPhase, Transition, vec2};
use support::{log, no_leaks, note, panic_of};

type Job = Box<dyn FnOnce(&Pad)>;

/// Takes every touch unless it declines them, and notes each event with its finger.
#[derive(RefObject, Default)]
struct Pad {
    base: Node,
    declines: Cell<bool>,
    last: Cell<Option<Touch>>,
    /// An event's name, and what to do the next time that it comes.
    job: RefCell<Option<(&'static str, Job)>>,
}

#[methods]
impl Pad {
    fn hear(&self, event: &str, touch: &Touch) {
        note(format!("{}.{event}{}", self.name(), touch.id()));
        self.last.set(Some(*touch));
        let job = self.job.borrow_mut().take_if(|(due, _)| *due == event);
        if let Some((_, job)) = job {
            job(self);
        }
    }

    fn at(&self, event: &'static str, job: impl FnOnce(&Self) + 'static) {
        self.job.replace(Some((event, Box::new(job))));
    }

    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        self.hear("began", touch);
        !self.declines.get()
    }

    #[rc(override)]
    fn on_touch_moved(&self, touch: &Touch) {
        self.hear("moved", touch);
    }

    #[rc(override)]
    fn on_touch_ended(&self, touch: &Touch) {
        self.hear("ended", touch);
    }

    #[rc(override)]
    fn on_touch_cancelled(&self, touch: &Touch) {
        self.hear("cancelled", touch);
    }
}

fn node() -> Retained<Node> {
    Retained::new(Node::new())
}

/// A new listener under `parent`. It is enabled before it is an object, as a constructor would do.
fn pad(parent: &Node, name: &str) -> Retained<Pad> {
    let pad = Pad::default();
    pad.set_name(name);
    pad.set_touch_enabled(true);
    let pad = Retained::new(pad);
    parent.add_child(&pad);
    pad
}

/// Runs `test` on the running scene of a director of its own, and checks that nothing outlives it.
fn on_stage(test: impl FnOnce(&Node)) {
    no_leaks(|| {
        let scene = node();
        Director::shared().replace_scene(&scene);
        frame();
        test(&scene);
        Director::purge_shared();
    });
    log();
}

fn frame() -> String {
    Director::shared().tick(0.5);
    log()
}

/// Sends one event, and gives all that has been noted.
fn send(phase: TouchPhase, finger: u64) -> String {
    Director::shared().touch(phase, finger, (1.0, 1.0));
    log()
}

/// The names of the nodes that are offered a touch, in order.
fn offered() -> String {
    let names = send(Began, 0).replace(".began0", "");
    send(Ended, 0);
    names
}

#[test]
fn only_the_nodes_that_take_a_touch_hear_the_rest_of_it() {
    on_stage(|scene| {
        let [_, b, _] = ["a", "b", "c"].map(|name| pad(scene, name));
        b.declines.set(true);
        assert_eq!(send(Began, 1), "c.began1 b.began1 a.began1");
        assert_eq!(send(Moved, 1), "c.moved1 a.moved1");
        assert_eq!(send(Ended, 1), "c.ended1 a.ended1");
        assert_eq!([send(Moved, 1), send(Ended, 1), send(Cancelled, 1)], [""; 3]);
    });
}

#[test]
fn each_finger_has_its_own_takers_and_points() {
    on_stage(|scene| {
        let (director, a) = (Director::shared(), pad(scene, "a"));
        let points = || {
            a.last.get().map(|it| {
                [it.start_location(), it.previous_location(), it.location(), it.delta()]
                    .map(|it| it.x)
            })
        };
        director.touch(Began, 1, (10.0, 0.0));
        assert_eq!(points(), Some([10.0, 10.0, 10.0, 0.0]));
        _ = pad(scene, "b");
        director.touch(Began, u64::MAX, (90.0, 0.0));
        director.touch(Moved, 1, (12.0, 0.0));
        director.touch(Moved, u64::MAX, (80.0, 0.0));
        assert_eq!(points(), Some([90.0, 90.0, 80.0, -10.0]));
        director.touch(Ended, 1, vec2(17.0, 0.0));
        assert_eq!(points(), Some([10.0, 12.0, 17.0, 5.0]));
        director.touch(Cancelled, u64::MAX, (80.0, 0.0));
        assert_eq!(
            log().replace(&u64::MAX.to_string(), "9"),
            "a.began1 b.began9 a.began9 a.moved1 b.moved9 a.moved9 a.ended1 b.cancelled9 a.cancelled9"
        );
    });
}

#[test]
fn an_unknown_finger_or_a_point_that_is_not_finite_is_ignored() {
    on_stage(|scene| {
        _ = pad(scene, "a");
        assert_eq!([send(Moved, 7), send(Ended, 7), send(Cancelled, 7)], [""; 3]);
        send(Began, 1);
        for phase in [Began, Moved, Ended, Cancelled] {
            Director::shared().touch(phase, 1, (f32::NAN, 0.0));
            Director::shared().touch(phase, 1, (0.0, f32::INFINITY));
        }
        assert_eq!(send(Ended, 1), "a.ended1");
    });
}

#[test]
fn a_finger_that_begins_again_is_cancelled_first() {
    on_stage(|scene| {
        _ = pad(scene, "a");
        send(Began, 1);
        assert_eq!([send(Began, 1), send(Ended, 1)], ["a.cancelled1 a.began1", "a.ended1"]);
    });
}

#[test]
fn a_node_swallows_only_what_it_takes() {
    on_stage(|scene| {
        let [_, modal, _] = ["menu", "modal", "close"].map(|name| pad(scene, name));
        modal.set_swallows_touches(true);
        assert_eq!(offered(), "close modal");
        modal.declines.set(true);
        assert_eq!(offered(), "close modal menu");
    });
}

#[test]
fn priority_0_goes_from_front_to_back_between_the_negative_and_the_positive() {
    on_stage(|scene| {
        let layer = pad(scene, "layer");
        _ = pad(&layer, "child");
        pad(&layer, "shadow").set_z_order(-1);
        let (front, hidden) = (pad(scene, "front"), pad(scene, "hidden"));
        hidden.set_visible(false);
        front.set_z_order(1);
        pad(&Director::shared().overlay(), "overlay").set_z_order(-9);
        for (name, priority) in
            [("last", 2), ("second", -1), ("third", -1), ("late", 1), ("first", i32::MIN)]
        {
            pad(scene, name).set_touch_priority(priority);
        }
        assert_eq!(
            offered(),
            "first second third overlay front hidden child layer shadow late last"
        );
        layer.set_z_order(2);
        assert_eq!(
            offered(),
            "first second third overlay child layer shadow front hidden late last"
        );
    });
}

#[test]
fn a_root_that_the_director_does_not_run_is_behind_its_scene() {
    on_stage(|scene| {
        let own = node();
        _ = pad(&own, "own");
        _ = pad(scene, "scene");
        assert_eq!(offered(), "scene");
        own.enter();
        assert_eq!(offered(), "scene own");
    });
}

#[test]
fn the_settings_outlast_removal_and_are_cloned() {
    on_stage(|scene| {
        let branch = node();
        let a = pad(&branch, "a");
        a.set_swallows_touches(true);
        a.set_touch_priority(-3);
        assert_eq!(offered(), "");
        for _ in 0..2 {
            scene.add_child(&branch);
            assert_eq!(offered(), "a");
            branch.remove_from_parent();
            assert_eq!((offered().as_str(), a.retain_count()), ("", 2));
        }
        let copy = Retained::new(Pad { base: Node::clone(&a), ..Pad::default() });
        scene.add_child(&copy);
        assert_eq!(
            (offered().as_str(), copy.swallows_touches(), copy.touch_priority()),
            ("a", true, -3)
        );
    });
}

#[test]
fn a_node_that_is_enabled_while_it_runs_stops_hearing_when_its_ancestor_leaves() {
    on_stage(|scene| {
        let (branch, a) = (node(), Retained::new(Pad::default()));
        branch.add_child(&a);
        scene.add_child(&branch);
        a.set_touch_enabled(true);
        a.set_touch_enabled(true);
        assert_eq!(send(Began, 1), ".began1");
        branch.remove_from_parent();
        assert_eq!([log(), offered()], [".cancelled1", ""]);
    });
}

#[test]
fn a_node_that_stops_hearing_has_each_of_its_touches_cancelled_once() {
    let ways: [fn(&Pad); 7] = [
        |it| it.set_touch_enabled(false),
        |it| _ = it.remove_from_parent(),
        |it| it.move_to(&Director::shared().overlay()),
        |_| Director::shared().replace_scene(&node()),
        |_| Director::shared().push_scene(&node()),
        |_| Director::shared().push_scene_with(&node(), Transition::new(0.5)),
        |_| Director::purge_shared(),
    ];
    for way in ways {
        on_stage(|scene| {
            let a = pad(scene, "a");
            send(Began, 1);
            send(Began, 2);
            way(&a);
            assert_eq!(frame(), "a.cancelled1 a.cancelled2");
            a.set_touch_enabled(true);
            Director::shared().pop_to_root_scene();
            assert_eq!([frame(), send(Moved, 1), send(Ended, 1), send(Cancelled, 2)], [""; 4]);
        });
    }
}

#[test]
fn a_paused_node_misses_moves_and_loses_a_touch_that_ends_meanwhile() {
    on_stage(|scene| {
        let a = pad(scene, "a");
        send(Began, 1);
        send(Began, 2);
        a.pause();
        assert_eq!([send(Began, 3), send(Moved, 1), send(Ended, 2)], ["", "", "a.cancelled2"]);
        a.resume();
        assert_eq!([send(Moved, 1), send(Ended, 1), send(Ended, 3)], ["a.moved1", "a.ended1", ""]);
    });
}

#[test]
fn a_paused_director_still_delivers_touches() {
    on_stage(|scene| {
        _ = pad(scene, "a");
        Director::shared().pause();
        assert_eq!(offered(), "a");
    });
}

#[test]
fn no_touch_is_delivered_in_a_transition() {
    on_stage(|scene| {
        let next = node();
        _ = pad(scene, "old");
        _ = pad(&next, "new");
        _ = pad(&Director::shared().overlay(), "top");
        send(Began, 1);
        Director::shared().replace_scene_with(&next, Transition::new(0.5));
        assert_eq!(frame(), "top.cancelled1 old.cancelled1");
        assert_eq!(
            [send(Moved, 1), send(Began, 2), frame(), send(Ended, 1), send(Ended, 2)],
            [""; 5]
        );
        assert_eq!(offered(), "top new");
    });
}

#[test]
fn a_director_that_is_purged_in_a_transition_does_not_block_the_next_one() {
    on_stage(|_| {
        Director::shared().replace_scene_with(&node(), Transition::new(9.0));
        frame();
        Director::purge_shared();
        _ = pad(&Director::shared().overlay(), "a");
        assert_eq!(offered(), "a");
    });
}

#[test]
fn a_handler_that_frees_its_own_node_finishes_before_it_is_cancelled() {
    for (event, heard) in [
        ("began", "a.began1 done a.cancelled1"),
        ("moved", "a.began1 a.moved1 done a.cancelled1"),
        ("ended", "a.began1 a.moved1 a.ended1 done"),
    ] {
        on_stage(|scene| {
            _ = pad(scene, "behind");
            let a = pad(scene, "a").weak();
            a.upgrade().unwrap().set_swallows_touches(true);
            a.upgrade().unwrap().at(event, |it| {
                it.remove_from_parent();
                note("done");
            });
            [Began, Moved, Ended]
                .into_iter()
                .for_each(|phase| Director::shared().touch(phase, 1, (0.0, 0.0)));
            assert_eq!((log().as_str(), a.is_alive()), (heard, false));
        });
    }
}

#[test]
fn a_node_that_moves_to_the_front_as_it_takes_a_touch_keeps_it() {
    on_stage(|scene| {
        pad(scene, "card").at("began", |it| it.move_to(&Director::shared().overlay()));
        assert_eq!([send(Began, 1), send(Ended, 1)], ["card.began1", "card.ended1"]);
    });
}

#[test]
fn a_handler_may_free_a_later_listener_and_add_one_for_the_next_touch() {
    on_stage(|scene| {
        let doomed = pad(scene, "doomed").weak();
        pad(scene, "a").at("began", move |it| {
            doomed.upgrade().unwrap().remove_from_parent();
            assert!(!doomed.is_alive());
            pad(it, "new").set_z_order(-1);
        });
        assert_eq!([offered(), offered()], ["a", "a new"]);
    });
}

#[test]
fn a_taker_that_an_earlier_one_removes_is_cancelled_and_not_ended() {
    on_stage(|scene| {
        let b = pad(scene, "b");
        pad(scene, "a").at("ended", move |_| _ = b.remove_from_parent());
        send(Began, 1);
        assert_eq!(send(Ended, 1), "a.ended1 b.cancelled1");
    });
}

#[test]
fn an_event_that_a_handler_sends_waits_for_the_one_being_delivered() {
    on_stage(|scene| {
        _ = pad(scene, "b");
        pad(scene, "a").at("began", |_| Director::shared().touch(Ended, 1, (0.0, 0.0)));
        assert_eq!(send(Began, 1), "a.began1 b.began1 a.ended1 b.ended1");
    });
}

#[test]
fn a_node_that_is_being_cancelled_is_offered_nothing_until_that_is_done() {
    on_stage(|scene| {
        let a = pad(scene, "a");
        send(Began, 1);
        send(Began, 2);
        a.at("cancelled", |it| {
            it.set_touch_enabled(true);
            Director::shared().touch(Began, 2, (0.0, 0.0));
        });
        a.set_touch_enabled(false);
        assert_eq!([log(), send(Ended, 2)], ["a.cancelled1 a.cancelled2", ""]);
    });
}

#[test]
fn a_handler_that_ticks_into_a_transition_stops_the_delivery() {
    on_stage(|scene| {
        _ = pad(scene, "b");
        pad(scene, "a").at("began", |_| {
            Director::shared().push_scene_with(&node(), Transition::new(9.0));
            Director::shared().tick(0.0);
        });
        assert_eq!(send(Began, 1), "a.began1 a.cancelled1");
    });
}

#[test]
fn a_panic_in_a_handler_does_not_keep_the_touch_from_the_others() {
    on_stage(|scene| {
        let [_, a] = ["b", "a"].map(|name| pad(scene, name));
        a.at("began", |_| panic!("in began"));
        assert_eq!(panic_of(|| send(Began, 1)), "in began");
        assert_eq!(send(Ended, 1), "a.began1 b.began1 b.ended1");

        send(Began, 2);
        a.at("ended", |_| panic!("in ended"));
        assert_eq!(panic_of(|| send(Ended, 2)), "in ended");
        assert_eq!(send(Ended, 2), "a.ended2 b.ended2");

        send(Began, 3);
        a.at("cancelled", |_| panic!("in cancelled"));
        assert_eq!(panic_of(|| a.remove_from_parent()), "in cancelled");
        assert_eq!((send(Ended, 3).as_str(), a.parent()), ("a.cancelled3 b.ended3", None));
    });
}

#[test]
fn what_a_handler_creates_lives_until_the_event_has_been_delivered() {
    on_stage(|scene| {
        _ = pad(scene, "b");
        pad(scene, "a").at("began", |_| with_pool(|pool| _ = support::Probe::create(pool, "made")));
        assert_eq!(send(Began, 1), "a.began1 b.began1 ~made");
    });
}

/// Either half would take minutes if a touch walked the scene, or each listener's ancestors afresh.
#[test]
fn a_touch_costs_no_more_than_the_listeners_and_their_ancestors() {
    support::on_small_stack(|| {
        let (scene, many) = (node(), support::scaled(30_000));
        (0..many).for_each(|_| scene.add_child(&node()));
        let mut last = pad(&scene, "a");
        (0..many).for_each(|_| scene.add_child(&node()));
        Director::shared().replace_scene(&scene);
        frame();
        (0..many / 3).for_each(|_| assert_eq!(offered(), "a"));

        (0..many).for_each(|_| last = pad(&last, "a"));
        assert_eq!(send(Began, 1).split(' ').count(), many + 1);
        Director::shared().pop_scene();
        assert_eq!(frame().matches("cancelled").count(), many + 1);
    });
}
