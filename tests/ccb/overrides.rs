//! Overrides of the stock classes' own methods, as loads, timelines and touches reach them.

use crate::{File, animated, load, playing_file, reader, source};
use rc_core::ccb::{ControlEvents, KeyValue, Reader, SizeUnit, Timeline, Value};
use rc_core::prelude::*;
use rc_core::scene::{Touch, Vec2, vec2};
use support::{log, note};

#[test]
fn a_load_and_set_property_call_each_virtual_setter_once() {
    macro_rules! check {
        ($($base:ident::$setter:ident($($argument:ident: $ty:ty),*), $name:literal, $value:expr;)*) => {$({
            #[derive(RefObject, Default)]
            struct Mine {
                base: ccb::$base,
            }

            #[methods]
            impl Mine {
                #[rc(override)]
                fn $setter(&self, $($argument: $ty),*) {
                    note($name);
                    super.$setter($($argument),*);
                }
            }

            let mut reader = reader([("A.ccbi", File::new("Mine").with_property($name, $value))]);
            reader.register::<Mine>("Mine");
            let (loaded, made) = (load::<Mine>(&reader), Retained::<Mine>::default());
            assert_eq!((log(), loaded.property($name)), ($name.into(), Some($value)));
            made.set_property($name, $value);
            assert_eq!((log(), made.property($name)), ($name.into(), Some($value)));
        })*};
    }
    let frame = || Value::SpriteFrame("sheet".into(), "frame".into());
    let size = || Value::Size(30.0, 20.0, SizeUnit::Absolute);
    check! {
        Sprite::set_display_frame(sheet: &str, frame: &str), "displayFrame", frame();
        Scale9Sprite::set_sprite_frame(sheet: &str, frame: &str), "spriteFrame", frame();
        Scale9Sprite::set_preferred_size(size: Vec2), "preferedSize", size();
        LabelTtf::set_string(text: &str), "string", Value::Text("text".into());
        LabelBmFont::set_string(text: &str), "string", Value::Text("text".into());
        LayerGradient::set_start_color(color: [u8; 3]), "startColor", Value::Color3([1, 2, 3]);
        LayerGradient::set_end_color(color: [u8; 3]), "endColor", Value::Color3([1, 2, 3]);
        MenuItem::set_enabled(on: bool), "isEnabled", Value::Check(false);
        Control::set_enabled(on: bool), "enabled", Value::Check(false);
        Control::set_selected(on: bool), "selected", Value::Check(true);
        ControlButton::set_title(text: &str), "title|1", Value::String("text".into());
        ControlButton::set_preferred_size(size: Vec2), "preferedSize", size();
        ControlButton::set_zooms_on_touch_down(on: bool), "zoomOnTouchDown", Value::Check(false);
    }
}

#[test]
fn an_override_finds_the_old_text_and_decides_the_new() {
    #[derive(RefObject, Default)]
    struct Translated {
        base: ccb::LabelTtf,
    }

    #[methods]
    impl Translated {
        #[rc(override)]
        fn set_string(&self, text: &str) {
            assert_eq!((self.string().as_str(), self.font_size()), ("", Some(9.0)));
            if text == "yes" {
                super.set_string("oui, merci");
                note(self.content_size().x.to_string());
            }
        }
    }

    for (text, shown, measured) in [("yes", "oui, merci", "10"), ("untranslated", "", "")] {
        let file = File::new("Translated")
            .with_property("fontSize", Value::FloatScale(9.0, ccb::ScaleUnit::Absolute))
            .with_property("string", Value::Text(text.into()));
        let mut reader = reader([("A.ccbi", file)]);
        reader.register::<Translated>("Translated");
        reader
            .measure_with(|node| Some((node.downcast::<Translated>()?.string().len() as f32, 1.0)));
        let label = load::<Translated>(&reader);
        assert_eq!((label.string(), log()), (shown.into(), measured.into()));
        assert_eq!(label.content_size().x, shown.len() as f32);
    }
}

#[test]
fn keyframes_and_animate_call_an_override_of_set_display_frame() {
    #[derive(RefObject, Default)]
    struct Hero {
        base: ccb::Sprite,
    }

    #[methods]
    impl Hero {
        #[rc(override)]
        fn set_display_frame(&self, sheet: &str, frame: &str) {
            note(frame);
            super.set_display_frame(sheet, frame);
        }
    }

    let key = |time, frame: &str| (time, KeyValue::SpriteFrame("".into(), frame.into()));
    let file = animated(File::new("Hero"), 0, "displayFrame", &[key(0.0, "a"), key(1.0, "b")]);
    let file = playing_file(file, vec![Timeline::new(0, "Run", 1.0)]);
    let mut reader = Reader::new(source([("A.ccbi", file)]));
    reader.register::<Hero>("Hero");
    let hero = load::<Hero>(&reader);
    hero.enter();
    hero.tick(1.0);
    assert_eq!(log(), "a b");

    hero.run_action(ccb::animate(1.0, [("", "c"), ("", "d")]));
    (0..4).for_each(|_| hero.tick(0.5));
    assert_eq!(log(), "c d");
}

#[test]
fn a_touch_asks_overrides_whether_it_is_enabled_and_sends_through_them() {
    #[derive(RefObject, Default)]
    struct Locked {
        base: ccb::MenuItem,
    }

    #[methods]
    impl Locked {
        #[rc(override)]
        fn is_enabled(&self) -> bool {
            self.tag() == 1
        }
    }

    #[derive(RefObject, Default)]
    struct Clicking {
        base: ccb::ControlButton,
    }

    #[methods]
    impl Clicking {
        #[rc(override)]
        fn send(&self, events: ControlEvents) -> bool {
            note("click");
            super.send(events)
        }
    }

    let touch = Touch::new(0, vec2(1.0, 1.0));
    autoreleasepool(|pool| {
        let item = Locked::create(pool);
        item.set_content_size(vec2(10.0, 10.0));
        let menu = ccb::Menu::create_with_items(pool, &[item]);
        assert!(!menu.on_touch_began(&touch));
        item.set_tag(1);
        assert!(menu.on_touch_began(&touch));

        assert!(Clicking::create(pool).on_touch_began(&touch));
        assert_eq!(log(), "click");
    });
}
