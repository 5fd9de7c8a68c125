//! The types that a member or a property may have.

use crate::{File, load, member, reader};
use rc_core::ccb::Value;
use rc_core::prelude::*;
use std::time::Duration;
use support::{assert_mentions, no_leaks, panic_of};

type Label = Member<ccb::LabelTtf>;
type Bound<T> = Member<T>;

#[test]
fn a_member_behind_an_alias_is_bound_and_other_fields_are_not_members() {
    #[derive(RefObject, Default)]
    struct Card<T: RefObject> {
        base: ccb::Layer,
        age: Duration,
        title: Label,
        icon: Bound<T>,
    }
    let children =
        [member("CCLabelTTF", "title"), member("CCSprite", "icon"), member("CCNode", "age")];
    let mut reader = reader([
        ("A.ccbi", File::new("Card").with_children(children)),
        ("B.ccbi", File::new("Card")),
    ]);
    let card: Retained<Card<Node>> = load(reader.register::<Card<Node>>("Card"));
    assert_eq!(
        (card.title.get().class_name(), card.icon.get().class_name()),
        ("LabelTtf", "Sprite")
    );
    assert_eq!((card.age, reader.ignored()[0].name.as_str()), (Duration::ZERO, "age"));

    with_pool(|pool| {
        assert_mentions(
            reader.load::<Node>(pool, "B.ccbi").unwrap_err(),
            &["\"title\"", "\"icon\""],
        );
        assert_mentions(panic_of(|| Card::<Node>::create(pool).icon.get()), &["Card.icon"]);
    });
}

#[interface]
trait Gauge {
    fn level(&self) -> i32;
}

#[derive(RefObject, Default)]
#[rc(implements(Gauge))]
struct Dial {
    base: ccb::Sprite,
    #[ccb(property)]
    level: Cell<i32>,
    #[ccb(property)]
    enabled: Cell<bool>,
}

impl Gauge for Dial {
    fn level(&self) -> i32 {
        self.level.get()
    }
}

#[derive(RefObject, Default)]
struct Panel {
    base: ccb::Layer,
    #[rc(get, set, clear)]
    fuel: Member<dyn Gauge>,
    #[ccb(member)]
    heat: Cell<WeakDyn<dyn Gauge>>,
    #[rc(get, set, clear)]
    frame: Member<Node>,
}

fn panel_reader(class: &str) -> ccb::Reader {
    let gauge = |name, level| member(class, name).with_custom("level", Value::Integer(level));
    let root = File::new("Panel").with_children([
        gauge("fuel", 1),
        gauge("heat", 2),
        member("CCNode", "frame"),
    ]);
    let mut reader = reader([("A.ccbi", root)]);
    reader.register::<Panel>("Panel").register::<Dial>("Dial");
    reader
}

#[test]
fn a_member_may_be_an_interface_which_is_checked_at_load() {
    no_leaks(|| {
        let panel: Retained<Panel> = load(&panel_reader("Dial"));
        assert_eq!((panel.fuel.get().level(), panel.heat.get().upgrade().unwrap().level()), (1, 2));
        with_pool(|pool| {
            let error = panel_reader("CCSprite").load::<Panel>(pool, "A.ccbi").err().unwrap();
            assert_mentions(error, &["\"fuel\": expected a `Gauge`, found a `Sprite`", "\"heat\""]);
        });
    });
}

#[test]
fn a_member_may_have_accessors() {
    no_leaks(|| {
        let panel: Retained<Panel> = load(&panel_reader("Dial"));
        let dial = Retained::new(Dial::default());
        panel.set_frame(&dial);
        panel.set_fuel(RetainedDyn::from(&*dial));
        assert_eq!((panel.frame().class_name(), panel.fuel().level()), ("Dial", 0));
        assert_eq!(dial.retain_count(), 3);
        panel.clear_frame();
        panel.clear_fuel();
        assert_eq!(dial.retain_count(), 1);
    });
}

#[test]
fn a_plug_ins_own_regular_properties_bind_as_custom_ones() {
    let file = File::new("Dial")
        .with_property("level", Value::Integer(7))
        .with_property("enabled", Value::Check(true))
        .with_property("touchEnabled", Value::Check(true))
        .with_property("visible", Value::Check(true))
        .with_property("unit", Value::String("psi".into()));
    let mut reader = reader([("A.ccbi", file)]);
    let dial: Retained<Dial> = load(reader.register::<Dial>("Dial"));
    assert_eq!((dial.level.get(), dial.enabled.get()), (7, true));
    assert_eq!(Vec::from_iter(reader.ignored().into_iter().map(|it| it.name)), ["unit"]);
}
