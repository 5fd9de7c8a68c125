//! CocosBuilder's stock classes, as data.

mod buttons;
mod classes;
mod common;
mod node;
mod scroll_view;

pub use classes::*;
pub use node::StockNode;
pub(super) use node::Stored;

use super::{Action, AnimationManager, Host, Value};
use crate::{Node, ObjectExt, Pool, Retained};
use buttons::Handler;

/// The default [`Host`], which makes the stock classes of this module.
///
/// A registered class may be based on any [`Node`], but only a [`StockNode`] has a place for the
/// file's properties, actions and timelines.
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

    #[inline]
    fn make_node(&self, _: &Pool, class: &str) -> Option<Retained<Node>> {
        macro_rules! make {
            ($($name:literal $class:ident: $base:ident;)*) => {
                match class {
                    "CCNode" => Some(Retained::new(StockNode::default()).upcast()),
                    $($name => Some(Retained::new($class::default()).upcast()),)*
                    _ => None,
                }
            };
        }
        rc_ccbi::stock_classes!(make)
    }

    #[inline(always)]
    fn set_property(&self, node: &Node, name: &str, value: &Value) {
        if let Some(node) = node.downcast::<StockNode>() {
            node.store(name, value);
        } else if let (Value::Integer(tag), "tag") = (value, name) {
            node.set_tag(*tag);
        }
    }

    fn property(&self, node: &Node, name: &str) -> Option<Value> {
        node.downcast::<StockNode>()?.property(name)
    }

    fn has_properties(&self, node: &Node) -> bool {
        node.is::<StockNode>()
    }

    #[inline]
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
        let add = |node: &StockNode| node.handlers.borrow_mut().push(Handler::FromFile(action));
        node.downcast().map(add).is_some()
    }

    fn set_animations(&self, root: &Node, manager: &AnimationManager) {
        if let Some(root) = root.downcast::<StockNode>() {
            root.animations.set(manager);
        }
    }
}
