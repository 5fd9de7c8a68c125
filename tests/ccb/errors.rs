use crate::{
    File, PositionUnit, Target, Timeline, at, item, load, member, playing_file, reader, source,
    spinning,
};
use rc_core::ccb::{Error, Reader, Value};
use rc_core::prelude::*;
use support::{Probe, assert_mentions, no_leaks};

#[derive(RefObject, Default)]
#[ccb(selector("onBuy:" = buy))]
struct Shop {
    base: ccb::Layer,
    title: Member<ccb::LabelTtf>,
    icon: Member<ccb::Sprite>,
    menu: Member<ccb::Menu>,
    #[ccb(property)]
    price: Cell<u8>,
}

impl Shop {
    fn buy(&self, _: &ccb::ControlButton) {}
}

fn error_of<T: RefObject>(reader: &ccb::Reader, path: &str) -> Error {
    no_leaks(|| with_pool(|pool| reader.load::<T>(pool, path).err().expect("the load fails")))
}

#[test]
fn one_error_lists_every_mismatch() {
    let file = File::new("Shop").with_custom("price", Value::Integer(300)).with_children([
        member("CCLabelTTF", "titel"),
        member("CCLayer", "icon"),
        item(Target::Root, "onBuy:"),
    ]);
    let mut reader = reader([("Shop.ccbi", file)]);
    reader.register::<Shop>("Shop");
    let text = error_of::<Shop>(&reader, "Shop.ccbi").to_string();
    let expected: [&[&str]; 5] = [
        &["member \"title\"", "expected a `LabelTtf`, found none", "\"titel\""],
        &["member \"menu\"", "expected a `Menu`, found none"],
        &["property \"price\"", "expected `u8`, found Integer(300)"],
        &["member \"icon\"", "expected a `Sprite`, found a `Layer`"],
        &["selector \"onBuy:\"", "expected a `ControlButton`, found a `MenuItemImage`"],
    ];
    assert_eq!(text.lines().count(), expected.len(), "{text}");
    for (line, parts) in text.lines().zip(expected) {
        assert_mentions(line, &["\"Shop.ccbi\", class `Shop`"]);
        assert_mentions(line, parts);
    }
}

#[test]
fn a_failed_load_leaves_the_owner_as_it_was() {
    let owned = |class, name| File::new(class).with_member(Target::Owner, name);
    let file = |icon| {
        File::new("CCNode").with_children([
            owned("CCLabelTTF", "title"),
            owned(icon, "icon"),
            owned("CCMenu", "menu"),
        ])
    };
    let reader = reader([("Good.ccbi", file("CCSprite")), ("Bad.ccbi", file("CCLayer"))]);
    no_leaks(|| {
        with_pool(|pool| {
            let shop = Shop::create(pool);
            reader.load_with_owner::<Node>(pool, "Good.ccbi", shop).unwrap();
            let before = (shop.title.get(), shop.menu.get());
            assert!(reader.load_with_owner::<Node>(pool, "Bad.ccbi", shop).is_err());
            assert!(reader.load_with_owner::<ccb::Menu>(pool, "Good.ccbi", shop).is_err());
            assert_eq!((shop.title.get(), shop.menu.get()), before);
        })
    });
}

#[test]
fn an_unregistered_class_is_named_once_unless_plain_nodes_are_allowed() {
    let file = File::new("CCNode").with_children(["Ghost", "Ghost", "Imp\n"].map(File::new));
    let mut reader = reader([("A.ccbi", file)]);
    let text = error_of::<Node>(&reader, "A.ccbi").to_string();
    assert_mentions(&text, &["register::<YourClass>(\"Ghost\")", "`Imp\\n`", "use_plain_nodes"]);
    assert_eq!(text.lines().count(), 2);
    reader.use_plain_nodes(true);
    with_pool(|pool| assert_eq!(reader.load::<Node>(pool, "A.ccbi").unwrap().children().len(), 3));
}

#[test]
fn a_root_of_another_class_is_an_error() {
    let error = error_of::<Shop>(&reader([("A.ccbi", File::new("CCLayer"))]), "A.ccbi");
    assert_mentions(error, &["class `Layer`", "asks for a `Shop`"]);
}

#[test]
fn a_strict_class_refuses_names_that_it_does_not_take() {
    #[derive(RefObject, Default)]
    #[ccb(strict)]
    struct Picky {
        base: ccb::Layer,
    }
    let file = File::new("Picky")
        .with_children([member("CCSprite", "extra"), item(Target::Root, "onTap:")]);
    let mut reader = reader([("A.ccbi", file)]);
    reader.register::<Picky>("Picky");
    assert_mentions(
        error_of::<Picky>(&reader, "A.ccbi"),
        &["member \"extra\"", "selector \"onTap:\"", "strict"],
    );
}

#[test]
fn a_handled_selector_on_a_class_that_cannot_send_is_an_error() {
    #[derive(RefObject, Default)]
    #[ccb(selector("onTap:" = tap))]
    struct Screen {
        base: Node,
    }
    impl Screen {
        fn tap(&self) {}
    }
    let sender = File { class: "Mute".into(), ..item(Target::Root, "onTap:") };
    let mut reader = reader([("A.ccbi", File::new("Screen").with_child(sender))]);
    reader.register::<Screen>("Screen").register_with("Mute", |pool| Probe::create(pool, ""));
    assert_mentions(
        error_of::<Screen>(&reader, "A.ccbi"),
        &["`Probe`", "cannot send", "ccb::MenuItem"],
    );
}

#[test]
fn a_button_that_aims_at_a_missing_owner_is_an_error() {
    let mut reader =
        reader([("A.ccbi", File::new("CCMenu").with_child(item(Target::Owner, "onGo:")))]);
    assert_mentions(error_of::<Node>(&reader, "A.ccbi"), &["\"onGo:\"", "load_with_owner"]);
    reader.use_plain_nodes(true);
    assert_eq!(load::<Node>(&reader).children().len(), 1);
}

/// A reader whose class `Bare` has no place for properties or timelines.
fn with_bare_class(root: File) -> Reader {
    let file = playing_file(root, vec![Timeline::new(0, "Default Timeline", 10.0)]);
    let mut reader = Reader::new(source([("A.ccbi", file)]));
    reader.register::<Node>("Bare");
    reader
}

#[test]
fn keyframes_that_have_nowhere_to_go_are_an_error() {
    let frames = [(0.0, ccb::KeyValue::SpriteFrame("".into(), "a.png".into()))];
    let flipping = crate::animated(File::new("Bare"), 0, "displayFrame", &frames);
    let on_the_class = File::new("CCNode").with_child(flipping);
    let below_the_class = File::new("Bare").with_child(spinning(File::new("CCNode")));
    for (root, lack) in [(on_the_class, "for properties"), (below_the_class, "for timelines")] {
        let mut reader = with_bare_class(root);
        assert_mentions(error_of::<Node>(&reader, "A.ccbi"), &["A.ccbi", lack, "ccb::StockNode"]);
        reader.use_plain_nodes(true);
        assert_eq!(load::<Node>(&reader).children().len(), 1);
    }
}

#[test]
fn an_empty_timeline_is_no_loss_and_properties_with_no_place_are_listed() {
    let root = at(crate::tagged(File::new("Bare"), 3), 1.0, 2.0, PositionUnit::BottomLeft);
    let reader = with_bare_class(root.with_property("flip", Value::Flip(true, true)));
    let root = load::<Node>(&reader);
    assert_eq!((root.tag(), root.position().y), (3, 2.0));
    let ignored: Vec<String> = reader.ignored().iter().map(ToString::to_string).collect();
    assert_eq!(ignored, ["\"A.ccbi\": property \"flip\" is not taken by `Node`"]);
}
