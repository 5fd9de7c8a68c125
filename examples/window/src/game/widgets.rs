//! Short ways to add a stock node.

use super::art::BLUE;
use rc_core::prelude::*;
use rc_core::scene::Vec2;

/// Adds the node that `create` makes to `parent`, at `position`.
pub fn add<T: Inherits<Node>>(
    parent: &Node,
    position: impl Into<Vec2>,
    create: impl FnOnce(&Pool) -> &T,
) -> Retained<T> {
    with_pool(|pool| {
        let child = create(pool);
        let node: &Node = child.upcast();
        node.set_position(position.into());
        parent.add_child(node);
        child.retain()
    })
}

pub fn add_sprite(
    parent: &Node,
    image: &str,
    color: [u8; 3],
    position: impl Into<Vec2>,
    size: impl Into<Vec2>,
) -> Retained<ccb::Sprite> {
    let sprite = add(parent, position, |pool| ccb::Sprite::create_with_frame(pool, image));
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
    add(parent, position, |pool| ccb::LabelTtf::create_with_text(pool, text, "Helvetica", points))
}

pub fn add_button(
    menu: &ccb::Menu,
    image: &str,
    title: &str,
    position: impl Into<Vec2>,
    on_press: Callback<ccb::MenuItem>,
) {
    let item = add(menu, position, |pool| {
        ccb::MenuItemImage::create_with_frames(pool, image, "", on_press)
    });
    item.set_color(BLUE);
    item.set_cascades_color(false);
    _ = add_label(&item, title, 20.0, item.content_size() / 2.0);
}
