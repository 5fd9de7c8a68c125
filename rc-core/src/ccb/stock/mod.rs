//! CocosBuilder's stock classes, as plain data.

mod classes;
mod node;

pub use classes::{
    Control, ControlButton, LabelBmFont, LabelTtf, Layer, LayerColor, LayerGradient, Menu,
    MenuItem, MenuItemImage, ParticleSystemQuad, Scale9Sprite, ScrollView, Sprite,
};
pub use node::StockNode;

use super::{Action, AnimationManager, Host, Property, Value};
use crate::{Node, ObjectExt, Pool, Retained};
use std::sync::Arc;

/// The default [`Host`], which makes the stock classes of this module.
///
/// A registered class may be based on any [`Node`], but only a [`StockNode`] has a place for the
/// file's properties, actions and timelines.
#[derive(Clone, Copy, Debug, Default)]
pub struct StockHost;

impl Host for StockHost {
    type Node = Node;

    fn make_node(&self, _: &Pool, class: &str) -> Option<Retained<Node>> {
        macro_rules! make {
            ($($name:literal => $class:ident,)*) => {
                match class {
                    $($name => Some(Retained::new($class::default()).upcast()),)*
                    _ => None,
                }
            };
        }
        rc_ccbi::stock_classes!(make)
    }

    fn set_property(&self, node: &Node, name: &str, value: &Value) {
        copy_tag(node, name, value);
        if let Some(node) = node.downcast::<StockNode>() {
            node.set_property(name, value.clone());
        }
    }

    fn set_properties(&self, node: &Node, properties: &Arc<Vec<Property>>) {
        for property in properties.iter() {
            copy_tag(node, &property.name, &property.value);
        }
        if let Some(node) = node.downcast::<StockNode>() {
            node.adopt_properties(properties);
        }
    }

    fn add_child(&self, parent: &Node, child: &Node) {
        parent.add_child(child);
    }

    fn set_content(&self, parent: &Node, _: &str, content: &Node) {
        if let Some(view) = parent.downcast::<ScrollView>() {
            view.container.set(content);
        }
        parent.add_child(content);
    }

    fn add_action(&self, node: &Node, action: Action) -> bool {
        node.downcast::<StockNode>().map(|node| node.actions.borrow_mut().push(action)).is_some()
    }

    fn set_animations(&self, root: &Node, manager: &AnimationManager) {
        if let Some(root) = root.downcast::<StockNode>() {
            root.animations.set(manager);
        }
    }
}

#[inline]
fn copy_tag(node: &Node, name: &str, value: &Value) {
    if let (Value::Integer(tag), "tag") = (value, name) {
        node.set_tag(*tag);
    }
}
