//! The stock classes' factories that take arguments.

use rc_core::prelude::*;
use rc_core::scene::{Director, Vec2, vec2};
use support::{log, no_leaks, note};

fn image(name: &str) -> Option<(String, String)> {
    Some((String::new(), name.into()))
}

#[test]
fn a_sprite_is_made_with_its_image_and_that_size() {
    ccb::measure_with(|_| Some((8.0, 6.0)));
    autoreleasepool(|pool| {
        let sprite = ccb::Sprite::create_with_frame(pool, format!("{}.png", 1));
        assert_eq!(
            (sprite.display_frame(), sprite.content_size()),
            (image("1.png"), vec2(8.0, 6.0))
        );
        assert_eq!(sprite.retain_count(), 1);

        let panel = ccb::Scale9Sprite::create_with_frame(pool, "panel.png");
        assert_eq!(
            (panel.sprite_frame(), panel.content_size()),
            (image("panel.png"), vec2(8.0, 6.0))
        );
        assert_eq!(panel.anchor_point(), Vec2::splat(0.5));
    });
}

#[test]
fn a_label_is_measured_once_with_its_text_and_font() {
    ccb::measure_with(|node| {
        note("measured");
        Some((node.downcast::<ccb::StockNode>()?.property::<String>("string")?.len() as f32, 1.0))
    });
    autoreleasepool(|pool| {
        let label = ccb::LabelTtf::create_with_text(pool, "Go", "Arial", 24.0);
        assert_eq!((label.font_name().unwrap().as_str(), label.font_size()), ("Arial", Some(24.0)));
        let score = ccb::LabelBmFont::create_with_text(pool, "120", "digits.fnt");
        assert_eq!(score.font_file().unwrap(), "digits.fnt");
        assert_eq!((label.content_size().x, score.content_size().x), (2.0, 3.0));
    });
    assert_eq!(log(), "measured measured");
}

#[test]
fn a_layer_is_made_with_its_colours_and_fills_the_window() {
    Director::shared().set_window_size((480.0, 320.0));
    autoreleasepool(|pool| {
        let shade = ccb::LayerColor::create_with_color(pool, [1, 2, 3, 4]);
        assert_eq!((shade.color(), shade.opacity()), ([1, 2, 3], 4));
        assert_eq!(shade.content_size(), vec2(480.0, 320.0));

        let sky = ccb::LayerGradient::create_with_colors(pool, [1, 2, 3, 4], [5, 6, 7, 8]);
        assert_eq!(
            (sky.start_color(), sky.end_color(), sky.opacity()),
            ([1, 2, 3], [5, 6, 7], 255)
        );
        assert_eq!(
            ["startOpacity", "endOpacity"].map(|name| sky.property(name)),
            [Some(4), Some(8)]
        );
    });
}

#[test]
fn a_menu_is_made_of_items_with_their_images_and_handlers() {
    no_leaks(|| {
        autoreleasepool(|pool| {
            let dialog = Node::create(pool);
            let item = |name: &'static str, selected| {
                let press = dialog.callback(move |_, _| note(name));
                ccb::MenuItemImage::create_with_frames(pool, name, selected, press)
            };
            let (play, quit) = (item("play", "down"), item("quit", ""));
            let menu = ccb::Menu::create_with_items(pool, &[play, quit]);
            assert_eq!((menu.children().len(), play.z_order(), quit.z_order()), (2, 0, 1));

            for (item, shown) in [(play, "down"), (quit, "quit")] {
                item.selected();
                assert_eq!(item.display_frame(), image(shown));
                item.activate();
            }
            assert_eq!(log(), "play quit");
        });
    });
}
