//! Short ways to add a stock node.

use super::art::BLUE;
use rc_core::prelude::*;
use rc_core::scene::Vec2;

/// Adds a new `T` to `parent`, at `position`.
pub fn add<T: Create + Inherits<Node>>(parent: &Node, position: impl Into<Vec2>) -> Retained<T> {
    let child = Retained::<T>::default();
    let node: Retained<Node> = child.clone().upcast();
    node.set_position(position.into());
    parent.add_child(&node);
    child
}

pub fn add_sprite(
    parent: &Node,
    image: &str,
    color: [u8; 3],
    position: impl Into<Vec2>,
    size: impl Into<Vec2>,
) -> Retained<ccb::Sprite> {
    let sprite = add::<ccb::Sprite>(parent, position);
    sprite.set_display_frame("", image);
    sprite.set_content_size(size.into());
    sprite.set_color(color);
    sprite
}

pub fn add_label(
    parent: &Node,
    text: &str,
    points: f32,
    position: impl Into<Vec2>,
) -> Retained<ccb::LabelTtf> {
    let label = add::<ccb::LabelTtf>(parent, position);
    label.set_font_size(points);
    label.set_string(text);
    label
}

pub fn add_button(
    menu: &ccb::Menu,
    image: &str,
    title: &str,
    position: impl Into<Vec2>,
    on_press: Callback<ccb::MenuItem>,
) {
    let item = add::<ccb::MenuItemImage>(menu, position);
    item.set_normal_frame("", image);
    item.set_color(BLUE);
    item.set_cascades_color(false);
    item.set_callback(on_press);
    _ = add_label(&item, title, 20.0, item.content_size() / 2.0);
}
