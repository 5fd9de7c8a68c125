//! What published games contain, and the corpus does not.

use crate::{File, Target, button, item, member, reader, source, tagged};
use rc_core::ccb::format::{Document, Timeline};
use rc_core::ccb::{ControlEvents, Easing, KeyValue, Keyframe, Reader, Track, Value};
use rc_core::prelude::*;
use support::{log, no_leaks, note};

#[derive(RefObject, Default)]
#[ccb(selector("handleButton:event:" = tap, "go" = tap))]
struct Game {
    base: ccb::Layer,
    #[ccb(members("12", "name:", "m_pCoin[0]", "go"), optional)]
    odd: [Member<Node>; 4],
    #[ccb(optional)]
    me: Member<Game>,
}

impl Game {
    fn tap(&self, sender: &Node) {
        note(sender.tag().to_string());
    }
}

/// Loads under the leak check, and presses whatever can be pressed.
fn play(document: Document, check: impl FnOnce(&Game, &Reader)) {
    let mut reader = Reader::new(source([("A.ccbi", document)]));
    reader.register::<Game>("Game").register::<Game>("CCGame");
    no_leaks(|| {
        with_pool(|pool| {
            let game: &Game = reader.load(pool, "A.ccbi").unwrap();
            game.walk(|node| {
                node.downcast().map(ccb::MenuItem::activate);
                node.downcast().map(ccb::Control::activate);
            });
            check(game, &reader);
        })
    });
}

fn game<const N: usize>(children: [File; N]) -> Document {
    Document::new(File::new("Game").with_children(children))
}

#[test]
fn text_may_be_in_any_script_and_hold_control_characters() {
    const TEXT: &str = "开始游戏 はじめる 🎮\0\u{1}\t\r\n\u{7f}";
    let label = member("CCLabelTTF", "12").with_property("string", Value::Text(TEXT.into()));
    play(game([label]), |game, _| {
        assert_eq!(game.odd[0].get().downcast::<ccb::LabelTtf>().unwrap().string(), TEXT)
    });
}

#[test]
fn keyframes_may_name_a_timeline_that_is_not_declared() {
    let key = Keyframe { time: 0.0, easing: Easing::Linear, value: KeyValue::Byte(1) };
    let mut document = Document { autoplay: Some(8), ..game([]) };
    document.timelines = vec![Timeline { chained: Some(9), ..Timeline::new(0, "Only", 1.0) }];
    document.root.tracks =
        vec![Track { timeline: 7, property: "opacity".into(), keyframes: vec![key] }];
    play(document, |game, _| {
        let manager = game.animations();
        assert_eq!((manager.running(), manager.tracks(&manager.timelines()[0]).count()), (None, 0));
        manager.run("Only").unwrap();
        manager.tick(2.0);
        assert_eq!(manager.running(), None);
    });
}

#[test]
fn empty_names_and_an_empty_event_mask_do_nothing() {
    let children =
        [member("CCSprite", ""), item(Target::Root, ""), button("go", ControlEvents::NONE)];
    play(game(children), |game, reader| {
        assert_eq!((game.children().len(), reader.ignored(), log().as_str()), (3, vec![], ""));
    });
}

#[test]
fn names_need_not_be_identifiers() {
    let [a, b, c] = [("12", 1), ("name:", 2), ("m_pCoin[0]", 3)]
        .map(|(name, tag)| tagged(member("CCNode", name), tag));
    let control = tagged(button("handleButton:event:", ControlEvents::TOUCH_UP_INSIDE), 4);
    play(game([a, b, c, control]), |game, _| {
        assert_eq!(
            ([0, 1, 2].map(|at| game.odd[at].get().tag()), log().as_str()),
            ([1, 2, 3], "4")
        );
    });
}

#[test]
fn one_name_may_serve_several_nodes_and_both_a_member_and_a_selector() {
    let both = |tag| tagged(item(Target::Root, "go").with_member(Target::Root, "go"), tag);
    play(game([both(1), both(2), both(3)]), |game, _| {
        assert_eq!((game.odd[3].get().tag(), log().as_str()), (3, "1 2 3"));
        assert_eq!(game.children().first().unwrap().retain_count(), 2);
    });
}

#[test]
fn the_root_may_be_its_own_member() {
    play(Document::new(member("Game", "me")), |game, _| {
        assert!(game.me.get().is_same(game));
        assert_eq!(game.retain_count(), 1);
    });
}

#[test]
fn a_custom_class_may_be_below_the_root_and_start_with_cc() {
    play(game([member("CCGame", "me")]), |game, _| {
        assert_eq!(game.me.get().parent().unwrap().class_name(), "Game")
    });
}

#[test]
fn members_may_be_aimed_at_a_root_of_a_stock_class() {
    let reader = reader([("A.ccbi", File::new("CCLayer").with_child(member("CCSprite", "lost")))]);
    no_leaks(|| {
        with_pool(|pool| {
            assert_eq!(reader.load::<ccb::Layer>(pool, "A.ccbi").unwrap().children().len(), 1)
        })
    });
    assert_eq!(
        reader.ignored()[0].to_string(),
        "\"A.ccbi\": member \"lost\" is not taken by `Layer`"
    );
}

#[test]
fn one_file_may_aim_members_at_both_its_root_and_its_owner() {
    let for_owner = tagged(File::new("CCNode").with_member(Target::Owner, "12"), 2);
    play(game([tagged(member("CCNode", "12"), 1), for_owner]), |owner, reader| {
        with_pool(|pool| {
            let root: &Game = reader.load_with_owner(pool, "A.ccbi", owner).unwrap();
            assert_eq!((root.odd[0].get().tag(), owner.odd[0].get().tag()), (1, 2));
        });
    });
}

#[test]
fn a_script_controlled_file_uses_its_controllers_class_if_that_is_registered() {
    let controlled = |name: &str| File { controller: Some(name.into()), ..File::new("CCLayer") };
    let root = controlled("Game").with_child(controlled("Unknown").with_member(Target::Root, "12"));
    play(Document { js_controlled: true, ..Document::new(root) }, |game, _| {
        assert_eq!(game.odd[0].get().class_name(), "Layer");
    });
}
