//! The recipes and traps of docs/porting.md that no other test pins.

use rc_core::prelude::*;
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
fn a_delay_and_a_repeat_count_are_a_timer_that_starts_another() {
    fn fire(gun: &Node, _: f32) {
        gun.set_tag(gun.tag() + 1);
        if gun.tag() == 3 {
            gun.unschedule(fire);
        }
    }

    // schedule(fire, interval 0.5, repeat 2, delay 1)
    let gun = Retained::new(Node::new());
    gun.set_tag(0);
    gun.schedule_once(1.0, |gun, dt| {
        gun.schedule(0.5, fire);
        fire(gun, dt);
    });
    gun.enter();
    let shots = [(); 6].map(|()| {
        gun.tick(0.5);
        gun.tag()
    });
    assert_eq!(shots, [0, 1, 2, 3, 3, 3]);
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
