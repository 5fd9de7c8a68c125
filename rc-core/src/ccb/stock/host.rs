use super::classes::*;
use super::handlers::ButtonHandler;
use super::node::StockNode;
use super::node_properties;
use crate::ccb::{Action, AnimationManager, Host, Property, Value};
use crate::{Node, ObjectExt, Pool, Retained};
use std::sync::Arc;

/// The default [`Host`], which makes the stock classes of this module.
///
/// A registered class may be based on any [`Node`], and takes its position and the like from the
/// file. Only a [`StockNode`] has a place for other properties, for selectors and for timelines.
///
/// ```
/// # use rc_core::prelude::*;
/// use ccb::Host;
///
/// let node = autoreleasepool(|pool| ccb::StockHost.make_node(pool, "CCSprite"));
/// assert!(node.unwrap().is::<ccb::Sprite>());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StockHost;

impl Host for StockHost {
    type Node = Node;

    fn make_node(&self, _: &Pool, class: &str) -> Option<Retained<Node>> {
        macro_rules! make {
            ($($name:literal $class:ident: $base:ident;)*) => {
                match class {
                    "CCNode" => Retained::new(StockNode::default()),
                    $($name => Retained::new($class::default()).upcast(),)*
                    _ => return None,
                }
            };
        }
        let node: Retained<StockNode> = rc_ccbi::stock_classes!(make);
        node.may_have_overrides.set(false);
        Some(node.upcast())
    }

    fn set_property(&self, node: &Node, name: &str, value: &Value) {
        match node.downcast::<StockNode>() {
            Some(node) => node.set(name, value),
            None => _ = node_properties::set(node, name, value),
        }
    }

    fn set_properties(&self, node: &Node, properties: &Arc<Vec<Property>>) {
        let stock = node.downcast::<StockNode>();
        if let Some(stock) = stock {
            stock.store_all(properties);
        }
        for Property { name, value, .. } in properties.iter() {
            match (value, stock) {
                // cocos2d-x's loader goes by the preferred size alone.
                (Value::Size(..), _) if &**name == "contentSize" && node.is::<Scale9Sprite>() => {}
                // It does not know this newer name, so touches that an `init` has enabled stay so.
                (Value::Check(false), _) if &**name == "touchEnabled" => {}
                (_, Some(stock)) => _ = stock.call_setter(name, value),
                (_, None) => _ = node_properties::set(node, name, value),
            }
        }
    }

    fn property(&self, node: &Node, name: &str) -> Option<Value> {
        let value = match node.downcast::<StockNode>() {
            Some(node) => node.property(name),
            None => node_properties::get(node, name),
        };
        // A node with no size has not been given one.
        value.filter(|value| !matches!(value, Value::Size(0.0, 0.0, _)))
    }

    fn has_property(&self, node: &Node, name: &str) -> bool {
        self.has_properties(node) || node_properties::get(node, name).is_some()
    }

    fn has_properties(&self, node: &Node) -> bool {
        node.is::<StockNode>()
    }

    fn add_child(&self, parent: &Node, child: &Node) {
        parent.add_child(child);
    }

    fn set_content(&self, parent: &Node, _: &str, content: &Node) {
        match parent.downcast::<ScrollView>() {
            Some(view) => view.set_container(content),
            None => parent.add_child(content),
        }
    }

    fn add_action(&self, node: &Node, action: Action) -> bool {
        let Some(node) = node.downcast::<StockNode>() else { return false };
        node.handlers.push(ButtonHandler::from_file(action));
        true
    }

    fn set_animations(&self, root: &Node, manager: &AnimationManager) {
        if let Some(root) = root.downcast::<StockNode>() {
            root.animations.set(manager);
        }
    }
}
