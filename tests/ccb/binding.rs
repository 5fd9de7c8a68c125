use crate::{File, Target, button, item, member, reader, tagged};
use rc_core::ccb::{ControlEvents, NameKind, PositionUnit, Reader, Value};
use rc_core::prelude::*;
use rc_core::scene::vec2;
use support::{assert_mentions, log, no_leaks, note, panic_of};

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
#[ccb(selector("onEnter:" = enter, "onItem:" = on_item), selector("onDrag:" = on_drag))]
#[ccb(loaded = on_loaded)]
struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_menu")]
    menu: Member<ccb::Menu>,
    #[ccb(member = "m_tip", optional)]
    tip: Member<ccb::LabelTtf>,
    #[ccb(member = "m_frame")]
    frame: WeakSlot<Node>,
    #[ccb(members("star1", "star2"))]
    stars: [Member<ccb::Sprite>; 2],
    logo: Member<ccb::Sprite>,
    #[ccb(property = "speed")]
    speed: Cell<f32>,
    #[ccb(property)]
    motto: RefCell<String>,
    #[ccb(property)]
    lives: Cell<u8>,
}

impl Login {
    fn init(&self) {
        self.lives.set(3);
        self.set_property("rotation", Value::Degrees(45.0));
    }

    fn on_loaded(&self) {
        note(format!("loaded:{}", self.menu.get().children().len()));
    }

    fn enter(&self) {
        note("enter");
    }

    fn on_item(&self, sender: &ccb::MenuItem) {
        sender.remove_from_parent();
        note(format!("item:{}", sender.tag()));
    }

    fn on_drag(&self, _: &Object, events: ControlEvents) {
        note(format!("drag:{}", events.bits()));
    }
}

fn login_file() -> File {
    let items = [item(Target::Root, "onEnter:"), tagged(item(Target::Root, "onItem:"), 5)];
    let drags = ControlEvents::TOUCH_DOWN | ControlEvents::TOUCH_DRAG_EXIT;
    File::new("LoginLayer")
        .with_property("position", Value::Position(1.0, 2.0, PositionUnit::BottomLeft))
        .with_custom("speed", Value::Float(1.5))
        .with_custom("motto", Value::String("onward".into()))
        .with_children([
            member("CCMenu", "m_menu").with_children(items),
            member("CCNode", "m_frame"),
            tagged(member("CCSprite", "star2"), 2),
            tagged(member("CCSprite", "star1"), 1),
            member("CCLabelTTF", "logo"),
            tagged(button("onDrag:", drags), 9),
        ])
}

fn login_reader() -> Reader {
    let mut reader = reader([("Login.ccbi", login_file())]);
    reader.register::<Login>("LoginLayer");
    reader
}

fn load(reader: &Reader) -> Retained<Login> {
    autoreleasepool(|pool| reader.load(pool, "Login.ccbi").map(Login::retain)).unwrap()
}

#[test]
fn members_and_properties_are_bound_before_the_hook() {
    no_leaks(|| {
        let login = load(&login_reader());
        assert_eq!((log().as_str(), login.retain_count()), ("loaded:2", 1));
        assert_eq!(login.stars.each_ref().map(|star| star.get().tag()), [1, 2]);
        assert_eq!(
            (login.menu.get().retain_count(), login.frame.get().unwrap().retain_count()),
            (3, 2)
        );
        assert_eq!(login.logo.get().class_name(), "LabelTtf");
        assert_eq!(
            (login.speed.get(), login.motto.take().as_str(), login.lives.get()),
            (1.5, "onward", 3)
        );
        assert_eq!((login.position(), login.rotation()), (vec2(1.0, 2.0), 45.0));
        assert!(login.tip.try_get().is_none());
    });
}

#[test]
fn a_hundred_loads_leave_nothing_alive_and_share_no_changes() {
    let reader = login_reader();
    no_leaks(|| {
        for _ in 0..100 {
            let star = load(&reader).stars[0].get();
            assert_eq!((star.property::<i32>("tag"), star.retain_count()), (Some(1), 1));
            star.set_property("tag", Value::Integer(8));
        }
    });
}

#[test]
fn an_unbound_member_is_named() {
    assert_mentions(
        panic_of(|| load(&login_reader()).tip.get()),
        &["\"m_tip\"", "Login.tip", "try_get"],
    );
    autoreleasepool(|pool| {
        assert_mentions(panic_of(|| Login::create(pool).stars[1].get()), &["star2"])
    });
}

#[test]
fn selectors_reach_their_handlers_and_hold_the_target_weakly() {
    no_leaks(|| {
        let login = load(&login_reader());
        let control = login.child_by_tag::<ccb::Control>(9).unwrap();
        login
            .menu
            .get()
            .children()
            .for_each(|item| assert!(item.downcast::<ccb::MenuItem>().unwrap().activate()));
        assert!(control.activate() && !control.send(ControlEvents::VALUE_CHANGED));
        control.set_enabled(false);
        assert!(!control.activate());
        assert_eq!(log(), "loaded:2 enter item:5 drag:1");

        control.set_enabled(true);
        drop(login);
        assert_eq!((control.activate(), log().as_str()), (false, ""));
    });
}

#[test]
fn a_base_classs_bindings_apply_too() {
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self))]
    #[ccb(selector("onEnter:" = enter), loaded = after)]
    struct Special {
        base: Login,
        #[ccb(member = "logo")]
        title: Member<ccb::LabelTtf>,
    }
    impl Special {
        fn init(&self) {
            self.base.init();
        }
        fn enter(&self) {
            note("special");
        }
        fn after(&self) {
            note("after");
        }
    }
    no_leaks(|| {
        let mut reader = login_reader();
        reader.register::<Special>("LoginLayer");
        let special = load(&reader).try_cast::<Special>().unwrap();
        assert!(special.title.get().is_same(&special.logo.get()));
        special.menu.get().find_child::<ccb::MenuItem>(|_| true).unwrap().activate();
        assert_eq!(log(), "loaded:2 after special");
    });
}

#[derive(RefObject, Default)]
#[ccb(loaded = on_loaded)]
struct Talker {
    base: Node,
}

impl Talker {
    fn on_loaded(&self, reader: &Reader) {
        note(self.tag().to_string());
        if self.tag() == 1 {
            with_pool(|pool| {
                self.add_child(reader.load_with_owner(pool, "Late.ccbi", self).unwrap())
            });
        }
    }
}

#[test]
fn hooks_run_children_first_and_may_load() {
    let talker = |tag| tagged(File::new("Talker"), tag);
    let tree = talker(1).with_children([talker(2).with_child(talker(3)), talker(4)]);
    let mut reader = reader([("Tree.ccbi", tree), ("Late.ccbi", talker(5))]);
    reader.register::<Talker>("Talker");
    no_leaks(|| {
        with_pool(|pool| {
            assert_eq!(reader.load::<Node>(pool, "Tree.ccbi").unwrap().children().len(), 3);
            assert_eq!(log(), "3 2 4 1 5");
        })
    });
}

#[test]
fn an_owner_need_not_be_a_node_and_is_not_retained() {
    #[derive(RefObject, Default)]
    #[ccb(loaded = done)]
    struct Hud<T: RefObject> {
        base: Object,
        score: Member<T>,
    }
    impl<T: RefObject> Hud<T> {
        fn done(&self) {
            note(self.score.get().class_name());
        }
    }
    let reader =
        reader([("Hud.ccbi", File::new("CCLabelBMFont").with_member(Target::Owner, "score"))]);
    no_leaks(|| {
        let hud = Retained::new(Hud::<Node>::default());
        let load = || {
            autoreleasepool(|pool| {
                reader.load_with_owner::<Node>(pool, "Hud.ccbi", &hud).unwrap().weak()
            })
        };
        let (first, second) = (load(), load());
        assert_eq!((first.is_alive(), second.is_alive(), hud.retain_count()), (false, true, 1));
        assert_eq!(log(), "LabelBmFont LabelBmFont");
    });
}

#[test]
fn register_with_takes_any_factory() {
    let mut reader = reader([("A.ccbi", File::new("Custom"))]);
    reader.register_with("Custom", |pool| support::Probe::create(pool, "made"));
    autoreleasepool(|pool| assert_eq!(reader.load::<Node>(pool, "A.ccbi").unwrap().name(), "made"));
    reader.try_register_with::<Node>("Custom", |_| Err("no texture".into()));
    autoreleasepool(|pool| {
        assert_mentions(reader.load::<Node>(pool, "A.ccbi").unwrap_err(), &["Custom", "no texture"])
    });
}

#[test]
fn names_that_a_class_ignores_load_and_are_listed() {
    let file = login_file().with_custom("level", Value::Integer(1)).with_children([
        member("CCSprite", "m_spare"),
        item(Target::Root, "onSpare:"),
        File::new("CCSprite").with_member(Target::Owner, "m_back"),
    ]);
    let mut reader = reader([("Login.ccbi", file)]);
    reader.register::<Login>("LoginLayer");
    drop((load(&reader), load(&reader)));
    let ignored = reader.ignored();
    let summary: Vec<_> = ignored.iter().map(|it| (it.class, it.kind, it.name.as_str())).collect();
    assert_eq!(
        summary,
        [
            (None, NameKind::Member, "m_back"),
            (Some("Login"), NameKind::Member, "m_spare"),
            (Some("Login"), NameKind::Selector, "onSpare:"),
            (Some("Login"), NameKind::Property, "level"),
        ]
    );
}

#[cfg(feature = "leak-check")]
#[test]
fn the_leak_report_blames_the_line_that_loaded() {
    let (reader, kept) = (login_reader(), Slot::<Node>::new());
    let report = rc_core::leaks::check(|| kept.set(&load(&reader))).unwrap_err();
    assert_eq!(report.causes().len(), 1, "{report}");
    assert!(report.groups().iter().all(|group| group.made_at.file() == file!()), "{report}");
}
