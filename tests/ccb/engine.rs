//! What each stock class starts with, and what its loader and its setters do besides storing. The
//! expected values are from the source of cocos2d-x 2.1 and 2.2.

use crate::{File, load, reader};
use rc_core::ccb::{ControlEvents, ScaleUnit, SizeUnit, StockNode, Value};
use rc_core::prelude::*;
use rc_core::scene::{Vec2, vec2};

const WINDOW: Vec2 = vec2(480.0, 320.0);
const IMAGE: Vec2 = vec2(30.0, 20.0);

/// An image is as wide as ten times its name's length. A letter is half as wide as it is high.
fn measure(node: &Node) -> Option<Vec2> {
    let node = node.downcast::<StockNode>()?;
    if let Some(text) = node.property::<String>("string") {
        let height = node.property("fontSize").unwrap_or(8.0);
        return Some(vec2(text.len() as f32 * height / 2.0, height));
    }
    let names = ["displayFrame", "normalSpriteFrame", "spriteFrame"];
    let (_, image): (String, String) = names.into_iter().find_map(|name| node.property(name))?;
    Some(IMAGE.with_x(image.len() as f32 * 10.0))
}

fn size(width: f32, height: f32) -> Value {
    Value::Size(width, height, SizeUnit::Absolute)
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn image(name: &str) -> Value {
    Value::SpriteFrame("".into(), name.into())
}

fn points(points: f32) -> Value {
    Value::FloatScale(points, ScaleUnit::Absolute)
}

fn cast<T: RefObject>(node: &Node) -> &T {
    node.downcast().unwrap()
}

/// Each row is a class, its properties in a file, what code then does to it, and what must hold.
macro_rules! table {
    ($node:ident; $($class:literal [$($name:literal: $value:expr),*] $({ $change:expr })? => $($found:expr, $expected:expr),+;)*) => {$(
        let file = File::new($class)$(.with_property($name, $value))*;
        let mut reader = crate::reader([("A.ccbi", file)]);
        let $node: &StockNode = &load::<StockNode>(reader.set_root_size(WINDOW).measure_with(measure));
        $($change;)?
        let row = stringify!($class [$($name: $value),*] $($change)?);
        $(assert_eq!($found, $expected, "{row} => {}", stringify!($found));)+
    )*};
}

#[test]
#[rustfmt::skip]
fn stock_classes_behave_as_in_the_engine() {
    use ccb::{Control, ControlButton, LabelBmFont, LabelTtf, LayerGradient, MenuItemImage, Scale9Sprite, ScrollView, Sprite};
    use Value::{Byte, Check, Color3, Point};
    let (zero, half, white, black) = (Vec2::ZERO, Vec2::splat(0.5), [255; 3], [0; 3]);
    // The anchor point, whether the position ignores it, and the size.
    let shape = |node: &Node| (node.anchor_point(), node.ignores_anchor_point(), node.content_size());
    // The colour, the opacity, and whether each cascades.
    let look = |node: &Node| (node.color(), node.opacity(), node.cascades_color(), node.cascades_opacity());
    let (plain, cascading) = ((white, 255, false, false), (white, 255, true, true));
    let title = |title: &str| Value::String(title.into());

    table! { node;
        "CCNode" [] => shape(node), (zero, false, zero), look(node), plain;
        "CCParticleSystemQuad" [] => shape(node), (zero, false, zero), look(node), plain;

        "CCLayer" [] => shape(node), (half, true, WINDOW), look(node), plain, node.position(), zero;
        "CCLayer" ["contentSize": size(0.0, 0.0)] => node.content_size(), zero;
        "CCLayer" [] => node.is_touch_enabled(), false;
        "CCLayer" ["touchEnabled": Check(true)] => node.is_touch_enabled(), true;
        "CCLayer" ["isTouchEnabled": Check(true)] => node.is_touch_enabled(), true;
        "CCLayerColor" [] => shape(node), (half, true, WINDOW), look(node), (black, 0, false, false);
        "CCLayerGradient" [] => shape(node), (half, true, WINDOW), look(node), (black, 255, false, false),
            cast::<LayerGradient>(node).end_color(), black, node.property("vector"), Some(Point(0.0, -1.0)),
            node.property("startOpacity"), Some(255), node.property("endOpacity"), Some(255);
        "CCLayerGradient" ["startColor": Color3([19, 0, 255]), "startOpacity": Byte(9)] => look(node), ([19, 0, 255], 255, false, false);
        "CCLayerGradient" ["startColor": Color3(white)] { node.set_color([1, 2, 3]) } => cast::<LayerGradient>(node).start_color(), [1, 2, 3];
        "CCLayerGradient" [] { cast::<LayerGradient>(node).set_start_color([1, 2, 3]) } => node.color(), [1, 2, 3];

        "CCSprite" [] => shape(node), (half, false, zero), look(node), plain;
        "CCSprite" ["displayFrame": image("")] => node.content_size().x, 0.0, cast::<Sprite>(node).display_frame(), None;
        "CCSprite" ["contentSize": size(1.0, 1.0), "displayFrame": image("abc")] => node.content_size(), IMAGE;
        "CCSprite" ["displayFrame": image("abc"), "contentSize": size(1.0, 1.0)] => node.content_size(), Vec2::ONE;
        "CCSprite" ["displayFrame": image("a")] { cast::<Sprite>(node).set_display_frame("", "abc") } => node.content_size(), IMAGE;

        "CCScale9Sprite" [] => shape(node), (zero, false, zero), look(node), plain, node.property("insetLeft"), Some(0.0);
        "CCScale9Sprite" ["spriteFrame": image("abc"), "contentSize": size(1.0, 1.0)] => shape(node), (zero, false, IMAGE);
        "CCScale9Sprite" ["spriteFrame": image("abc"), "preferedSize": size(205.0, 0.0)] => node.content_size(), vec2(205.0, 0.0);
        "CCScale9Sprite" [] { cast::<Scale9Sprite>(node).set_preferred_size(vec2(5.0, 6.0)) } => node.content_size(), vec2(5.0, 6.0);
        "CCScale9Sprite" ["preferedSize": size(5.0, 6.0)] { cast::<Scale9Sprite>(node).set_sprite_frame("", "abc") } => node.content_size(), IMAGE;
        "CCScale9Sprite" ["preferedSize": size(5.0, 6.0), "spriteFrame": image("abc")] { cast::<Scale9Sprite>(node).set_preferred_size(vec2(5.0, 6.0)) }
            => node.content_size(), vec2(5.0, 6.0);

        "CCLabelTTF" [] => shape(node), (half, false, zero), look(node), plain,
            cast::<LabelTtf>(node).font_name(), Some("Helvetica".into()), cast::<LabelTtf>(node).font_size(), Some(12.0);
        "CCLabelTTF" ["contentSize": size(1.0, 1.0), "string": text("abc")] => node.content_size(), vec2(18.0, 12.0);
        "CCLabelTTF" ["dimensions": size(260.0, 140.0), "string": text("")] => node.content_size(), zero;
        "CCLabelTTF" ["dimensions": size(260.0, 140.0), "string": text("a")] => node.content_size(), vec2(260.0, 140.0);
        "CCLabelTTF" ["dimensions": size(260.0, 0.0), "string": text("a")] => node.content_size(), vec2(260.0, 12.0);
        "CCLabelTTF" ["dimensions": size(260.0, 140.0)] { cast::<LabelTtf>(node).set_string("a") } => node.content_size(), vec2(260.0, 140.0);
        "CCLabelTTF" ["string": text("a")] { cast::<LabelTtf>(node).set_string("abc") } => node.content_size(), vec2(18.0, 12.0);
        "CCLabelTTF" ["string": text("a")] { cast::<LabelTtf>(node).set_string("") } => node.content_size(), zero;
        "CCLabelTTF" ["string": text("a")] { cast::<LabelTtf>(node).set_font_size(40.0) } => node.content_size(), vec2(20.0, 40.0);
        "CCLabelTTF" ["string": text("a")] { cast::<LabelTtf>(node).set_dimensions((7.0, 9.0)) } => node.content_size(), vec2(7.0, 9.0);
        "CCLabelTTF" ["contentSize": size(1.0, 1.0)] { cast::<LabelTtf>(node).set_font_size(40.0) } => node.content_size(), Vec2::ONE;
        "CCLabelBMFont" [] => shape(node), (half, false, zero), look(node), cascading;
        "CCLabelBMFont" ["string": text("a")] { cast::<LabelBmFont>(node).set_string("abc") } => node.content_size(), vec2(12.0, 8.0);

        "CCMenu" [] => shape(node), (half, true, WINDOW), look(node), cascading, node.position(), WINDOW / 2.0;
        "CCMenu" ["isTouchEnabled": Check(false)] => node.is_touch_enabled(), false;
        "CCMenu" ["touchEnabled": Check(false)] => node.is_touch_enabled(), true;
        "CCMenuItem" [] => shape(node), (half, false, zero), look(node), plain, node.property("isEnabled"), Some(true);
        "CCMenuItemImage" [] => shape(node), (half, false, zero), look(node), cascading;
        "CCMenuItemImage" ["contentSize": size(1.0, 1.0), "normalSpriteFrame": image("abc"), "selectedSpriteFrame": image("a")] => node.content_size(), IMAGE;
        "CCMenuItemImage" [] { cast::<MenuItemImage>(node).set_normal_frame("", "abc") } => node.content_size(), IMAGE;
        "CCMenuItemImage" ["normalSpriteFrame": image("up"), "selectedSpriteFrame": image("down")] { cast::<MenuItemImage>(node).selected() }
            => cast::<MenuItemImage>(node).display_frame().unwrap().1, "down";
        "CCMenuItemImage" ["isEnabled": Check(false), "normalSpriteFrame": image("up"), "disabledSpriteFrame": image("")]
            => cast::<MenuItemImage>(node).display_frame().unwrap().1, "up";

        "CCControl" [] => shape(node), (half, true, WINDOW), cast::<Control>(node).is_enabled(), true, cast::<Control>(node).is_selected(), false;
        "CCControl" ["enabled": Check(false)] { cast::<Control>(node).add_callback(ControlEvents::all(), node.callback(|_, _| ())) }
            => cast::<Control>(node).send(ControlEvents::VALUE_CHANGED), true, cast::<Control>(node).activate(), false;
        "CCControlButton" [] => shape(node), (half, false, vec2(16.0, 4.0)), look(node), plain,
            cast::<ControlButton>(node).zooms_on_touch_down(), true, node.property("labelAnchorPoint"), Some(half);
        "CCControlButton" ["contentSize": size(1.0, 1.0), "title|1": title("abc"), "preferedSize": size(0.0, 0.0)] => node.content_size(), vec2(34.0, 16.0);
        "CCControlButton" ["title|1": title("abc"), "preferedSize": size(49.0, 47.0)] => node.content_size(), vec2(49.0, 47.0);
        "CCControlButton" ["title|1": title("abc"), "titleTTFSize|1": points(40.0), "preferedSize": size(49.0, 47.0)] => node.content_size(), vec2(60.0, 47.0);
        "CCControlButton" ["title|1": title("abc"), "preferedSize": size(49.0, 0.0)] => node.content_size(), vec2(49.0, 12.0);
        "CCControlButton" ["preferedSize": size(49.0, 47.0)] { cast::<ControlButton>(node).set_title("a long one") } => node.content_size(), vec2(60.0, 47.0);
        "CCControlButton" [] { cast::<ControlButton>(node).set_preferred_size(vec2(49.0, 47.0)) } => node.content_size(), vec2(49.0, 47.0);

        "CCScrollView" [] => shape(node), (half, true, WINDOW), cast::<ScrollView>(node).view_size(), vec2(200.0, 200.0),
            shape(&cast::<ScrollView>(node).container().unwrap()), (zero, false, WINDOW),
            node.property("bounces"), Some(true), node.property("clipsToBounds"), Some(true), node.property("direction"), Some(2);
        "CCScrollView" ["contentSize": size(100.0, 60.0)] => node.content_size(), WINDOW, node.bounding_box().size, vec2(100.0, 60.0);
        "CCScrollView" [] { node.set_content_size(IMAGE) } => cast::<ScrollView>(node).container().unwrap().content_size(), IMAGE;
        "CCScrollView" [] { cast::<ScrollView>(node).set_content_offset((9.0, -999.0)) } => cast::<ScrollView>(node).content_offset(), vec2(9.0, -999.0);
        "CCScrollView" ["bounces": Check(false)] { cast::<ScrollView>(node).set_content_offset((9.0, -999.0)) } => cast::<ScrollView>(node).content_offset(), vec2(0.0, -120.0);
    }
}

#[test]
fn a_button_that_is_measured_as_a_whole_is_no_smaller_than_its_preferred_size() {
    let button = File::new("CCControlButton").with_property("preferedSize", size(49.0, 47.0));
    let mut reader = reader([("A.ccbi", button)]);
    assert_eq!(load::<Node>(&reader).content_size(), vec2(49.0, 47.0));
    reader.measure_with(|_| Some((70.0, 10.0)));
    assert_eq!(load::<Node>(&reader).content_size(), vec2(70.0, 47.0));
}

#[test]
fn the_threads_closure_measures_nodes_that_have_no_readers() {
    ccb::measure_with(measure);
    let sprite = Retained::<ccb::Sprite>::default();
    sprite.set_display_frame("", "abc");
    let file = File::new("CCSprite").with_property("displayFrame", image("abc"));
    let mut reader = reader([("A.ccbi", file)]);
    assert_eq!((sprite.content_size(), load::<Node>(&reader).content_size()), (IMAGE, IMAGE));
    assert_eq!(load::<Node>(reader.measure_with(|_| Some(WINDOW))).content_size(), WINDOW);
    ccb::measure_with(|_| None::<Vec2>);
}
