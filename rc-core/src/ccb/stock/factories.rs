//! cocos2d-x's `create` functions that take arguments.
//!
//! They are plain functions, so a subclass keeps its own `create` and does not inherit these.

use super::classes::*;
use crate::ccb::Value;
use crate::scene::Vec2;
use crate::{Callback, Pool};

impl Sprite {
    /// Makes a sprite that shows an image file, or a frame that is known by its name alone.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// autoreleasepool(|pool| {
    ///     let hero = ccb::Sprite::create_with_frame(pool, "hero.png");
    ///     assert_eq!(hero.display_frame(), Some(("".into(), "hero.png".into())));
    /// });
    /// ```
    ///
    /// In C++, `Hero::create("hero.png")` would give a plain sprite. Here it does not compile:
    ///
    /// ```compile_fail,E0599
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Hero { base: ccb::Sprite }
    ///
    /// autoreleasepool(|pool| Hero::create_with_frame(pool, "hero.png").set_visible(false));
    /// ```
    #[doc(alias("createWithSpriteFrameName", "create_with_file"))]
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_frame(pool: &Pool, name: impl AsRef<str>) -> &Self {
        let sprite = Self::create(pool);
        sprite.set_display_frame("", name);
        sprite
    }
}

impl Scale9Sprite {
    /// Like [`Sprite::create_with_frame`]. As in cocos2d-x, one that is made with an image is
    /// anchored at its centre.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_frame(pool: &Pool, name: impl AsRef<str>) -> &Self {
        let sprite = Self::create(pool);
        sprite.set_sprite_frame("", name);
        sprite.set_anchor_point(Vec2::splat(0.5));
        sprite
    }
}

impl LabelTtf {
    /// Makes a label with a text, a font's name, and a size in points.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_text(
        pool: &Pool,
        text: impl AsRef<str>,
        font: impl AsRef<str>,
        points: f32,
    ) -> &Self {
        let label = Self::create(pool);
        label.set_font_name(font);
        label.set_font_size(points);
        label.set_string(text);
        label
    }
}

impl LabelBmFont {
    /// Makes a label with a text, and the path of a font's `.fnt` file.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_text(pool: &Pool, text: impl AsRef<str>, font: impl AsRef<str>) -> &Self {
        let label = Self::create(pool);
        label.set_font_file(font);
        label.set_string(text);
        label
    }
}

impl LayerColor {
    /// Makes a layer that fills the window with a colour. The last of the four is its opacity.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_color(pool: &Pool, color: [u8; 4]) -> &Self {
        let (layer, [color @ .., opacity]) = (Self::create(pool), color);
        layer.set_color(color);
        layer.set_opacity(opacity);
        layer
    }
}

impl LayerGradient {
    /// Makes a layer that fills the window, from `start` at the top to `end` at the bottom. Their
    /// last numbers become the properties `startOpacity` and `endOpacity`.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_colors(pool: &Pool, start: [u8; 4], end: [u8; 4]) -> &Self {
        let ([start @ .., start_opacity], [end @ .., end_opacity]) = (start, end);
        let layer = Self::create(pool);
        layer.set_start_color(start);
        layer.set_end_color(end);
        layer.store("startOpacity", &Value::Byte(start_opacity));
        layer.store("endOpacity", &Value::Byte(end_opacity));
        layer
    }
}

impl MenuItemImage {
    /// Makes an item with its two images, which are named as for [`Sprite::create_with_frame`], and
    /// what it [calls](MenuItem::set_callback). With an empty `selected`, it always shows `normal`.
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn create_with_frames(
        pool: &Pool,
        normal: impl AsRef<str>,
        selected: impl AsRef<str>,
        callback: Callback<MenuItem>,
    ) -> &Self {
        let item = Self::create(pool);
        item.set_normal_frame("", normal);
        item.set_selected_frame("", selected);
        item.set_callback(callback);
        item
    }
}

impl Menu {
    /// Makes a menu of `items`. As in cocos2d-x, their z-orders are 0, 1, 2 and so on.
    ///
    /// # Panics
    ///
    /// As [`Node::add_child`](crate::Node::add_child).
    #[doc(alias("createWithArray", "createWithItem"))]
    #[track_caller]
    pub fn create_with_items<'pool>(pool: &'pool Pool, items: &[&MenuItem]) -> &'pool Self {
        let menu = Self::create(pool);
        for (z_order, item) in (0..).zip(items) {
            menu.add_child_with_z(item, z_order);
        }
        menu
    }
}
