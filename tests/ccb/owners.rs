//! Objects that own files, and may be the root of another.

use crate::{File, Target, item, load, member, reader};
use rc_core::ccb::Reader;
use rc_core::prelude::*;
use support::{assert_mentions, log, no_leaks, note};

#[derive(RefObject, Default)]
#[ccb(selector("onResume:" = on_resume), loaded = on_loaded)]
struct Battle {
    base: ccb::Layer,
    hero: Member<ccb::Sprite>,
    #[ccb(member)]
    shield: WeakSlot<ccb::Sprite>,
}

impl Battle {
    fn on_loaded(&self) {
        note("loaded");
    }

    fn on_resume(&self) {
        note("resume");
    }
}

fn owned(name: &str) -> File {
    File::new("CCSprite").with_member(Target::Owner, name)
}

fn files() -> Reader {
    reader([
        (
            "A.ccbi",
            File::new("Battle")
                .with_children([member("CCSprite", "hero"), member("CCSprite", "shield")]),
        ),
        ("Pause.ccbi", item(Target::Owner, "onResume:")),
        ("Hud.ccbi", File::new("CCNode").with_children([owned("hero"), owned("shield")])),
        ("Hero.ccbi", owned("hero")),
    ])
}

fn own(reader: &Reader, path: &str, owner: &Object) -> Result<(), ccb::Error> {
    autoreleasepool(|pool| reader.load_with_owner::<Node>(pool, path, owner).map(drop))
}

#[test]
fn a_loaded_scene_may_own_other_files_and_keeps_its_members() {
    no_leaks(|| {
        let battle: Retained<Battle> = load(files().register::<Battle>("Battle"));
        let hero = battle.hero.get();
        // Another reader, which has registered nothing.
        with_pool(|pool| {
            files().load_with_owner::<ccb::MenuItem>(pool, "Pause", &battle).unwrap().activate()
        });
        assert_eq!((log().as_str(), battle.hero.get()), ("loaded resume", hero.clone()));

        battle.remove_all_children();
        own(&files(), "Hero.ccbi", &battle).unwrap();
        assert_ne!(battle.hero.get(), hero);
    });
}

#[test]
fn an_owners_members_are_missing_only_if_no_file_has_bound_them() {
    let (reader, battle) = (files(), Retained::new(Battle::default()));
    own(&reader, "Pause.ccbi", &battle).unwrap();
    assert_mentions(own(&reader, "Hero.ccbi", &battle).unwrap_err(), &["\"shield\"", "owner_of"]);
    own(&reader, "Hud.ccbi", &battle).unwrap();
    assert!(battle.shield.is_empty());
    own(&reader, "Hero.ccbi", &battle).unwrap();
}

#[test]
fn an_owner_that_no_reader_made_gets_its_hook_whatever_is_registered() {
    let mut reader = files();
    reader.register::<ccb::Layer>("NotPortedYet").register::<Battle>("Battle");
    own(&reader, "Hud.ccbi", &Retained::new(Battle::default())).unwrap();
    assert_eq!(log(), "loaded");
}

#[test]
fn an_object_that_owns_a_file_while_a_reader_makes_it_gets_its_hook_once() {
    let mut reader = files();
    reader.register_with("Battle", |pool| {
        let battle = Battle::create(pool);
        own(&files(), "Hero.ccbi", battle).unwrap();
        battle
    });
    let battle: Retained<Battle> = load(&reader);
    assert_eq!((log().as_str(), battle.hero.get().parent().is_some()), ("loaded", true));
}

#[test]
fn members_may_belong_to_different_files_that_the_class_names() {
    #[derive(RefObject, Default)]
    #[ccb(file = "examples/login/assets/ui/Login.ccbi")]
    #[ccb(owner_of = "examples/login/assets/ui/Notice.ccbi")]
    struct Login {
        base: ccb::Layer,
        m_title: Member<ccb::LabelTtf>,
        m_notice: Member<ccb::LabelTtf>,
    }
    let notice = File::new("CCLabelTTF").with_member(Target::Owner, "m_notice");
    let mut reader = reader([
        ("A.ccbi", File::new("Login").with_child(member("CCLabelTTF", "m_title"))),
        ("ui/Notice.ccbi", notice),
        ("stale/Notice.ccbi", File::new("CCNode")),
        ("Hero.ccbi", owned("hero")),
    ]);
    let login: Retained<Login> = load(reader.register::<Login>("Login"));
    assert!(login.m_title.is_bound() && !login.m_notice.is_bound());

    let login = Retained::new(Login::default());
    own(&reader, "Hero.ccbi", &login).unwrap();
    assert_mentions(own(&reader, "stale/Notice.ccbi", &login).unwrap_err(), &["\"m_notice\""]);
    own(&reader, "ui/Notice.ccbi", &login).unwrap();
    assert!(!login.m_title.is_bound() && login.m_notice.is_bound());
}
