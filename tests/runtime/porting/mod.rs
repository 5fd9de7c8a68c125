//! The recipes and traps of docs/porting.md that no other test pins.

mod classes;

use rc_core::prelude::*;
use rc_core::scene::action::*;
use support::{Probe, log, no_leaks, note};

#[test]
fn a_base_that_is_declared_last_outlives_the_other_fields() {
    #[derive(RefObject)]
    struct First(#[rc(base)] Probe, #[rc(owns)] Retained<Probe>);
    #[derive(RefObject)]
    struct Last(#[rc(owns)] Retained<Probe>, #[rc(base)] Probe);

    drop(Retained::new(First(Probe::default(), Probe::new("field"))));
    assert_eq!(log(), "~ ~field");
    drop(Retained::new(Last(Probe::new("field"), Probe::default())));
    assert_eq!(log(), "~field ~");
}

#[test]
fn children_enter_in_z_order_under_a_parent_that_is_running_already() {
    #[derive(RefObject, Default)]
    struct Card(#[rc(base)] Node);
    impl NodeEvents for Card {
        fn on_enter(&self) {
            note(format!("{}:{}", self.z_order(), self.parent().unwrap().is_running()));
        }
    }

    let hand = Retained::new(Node::new());
    for z_order in [2, 1] {
        hand.add_child_with_z(&Retained::new(Card::default()), z_order);
    }
    hand.enter();
    assert_eq!(log(), "1:true 2:true");
}

#[test]
fn a_timer_with_no_interval_runs_after_updates_that_were_scheduled_later() {
    let scene = Retained::new(Node::new());
    scene.schedule(0.0, |_, dt| note(format!("late:{dt}")));
    scene.schedule_update(|_, _| note("update"));
    scene.enter();
    scene.tick(0.5);
    scene.tick(0.25);
    assert_eq!(log(), "update late:0.5 update late:0.25");
}

#[test]
fn actions_of_different_nodes_run_in_the_order_that_they_were_started() {
    let [scene, child] = [(); 2].map(|()| Retained::new(Node::new()));
    scene.add_child(&child);
    scene.enter();
    for (node, label) in [(&child, "a"), (&scene, "b"), (&child, "c")] {
        node.run_action(call(move |_| note(label)));
    }
    scene.tick(0.0);
    assert_eq!(log(), "a b c");
}

#[test]
fn a_call_keeps_what_it_captures_until_it_has_run() {
    let (scene, target) = (Retained::new(Node::new()), Probe::new("target"));
    scene.run_action(sequence([delay(1.0), call(move |_| note(target.label()))]));
    scene.enter();
    scene.tick(0.5);
    assert_eq!(log(), "");
    scene.tick(0.5);
    assert_eq!(log(), "target ~target");
}

#[test]
fn a_fade_starts_from_the_present_opacity() {
    let node = Retained::new(Node::new());
    node.enter();
    node.set_opacity(55);
    node.run_action(fade_in(1.0));
    node.tick(0.5);
    assert_eq!(node.opacity(), 155);
}

#[test]
fn a_destructor_can_search_walk_and_reorder_its_subtree() {
    #[derive(RefObject, Default)]
    struct Level(#[rc(base)] Node);
    impl Drop for Level {
        fn drop(&mut self) {
            let hat = self.descendant_by_name::<Probe>("hat").unwrap();
            let body = self.child_by_tag::<Probe>(7).unwrap();
            assert!(body.parent().is_none() && !self.remove_from_parent());
            hat.move_to(self);
            assert!(self.reorder_child(&hat, -1));
            self.visit(|node| note(node.name()));
            self.descendants().for_each(|node| note(node.name()));
        }
    }

    no_leaks(|| {
        let (level, body) = (Retained::new(Level::default()), Probe::new("body"));
        level.set_name("level");
        body.add_child(&Probe::new("hat"));
        level.add_child_with_z_and_tag(&body, 0, 7);
        drop(level);
        assert_eq!(log(), "hat level body hat body ~hat");
    });
}

#[test]
fn pausing_a_files_root_holds_its_timeline() {
    use ccb::format::{Document, Timeline};

    let mut document = Document::new(ccb::format::Node::new("CCNode"));
    (document.timelines, document.autoplay) = (vec![Timeline::new(0, "Intro", 10.0)], Some(0));
    let reader = ccb::Reader::new(ccb::Source::bytes([("Intro.ccbi", document.write().unwrap())]));
    autoreleasepool(|pool| {
        let root: &ccb::StockNode = reader.load(pool, "Intro.ccbi").unwrap();
        root.enter();
        root.tick(1.0);
        root.pause();
        root.tick(2.0);
        root.resume();
        root.tick(4.0);
        assert_eq!(root.animations().time(), 5.0);
    });
}
