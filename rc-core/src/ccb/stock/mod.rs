//! CocosBuilder's stock classes, as data.

mod buttons;
mod classes;
mod common;
mod node;
mod scroll_view;
mod stored;
mod transform;

pub use classes::*;
pub use node::StockNode;
pub(super) use stored::Stored;

use super::{Action, AnimationManager, Host, Value};
use crate::{Inherits, Node, ObjectExt, Pool, Retained};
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

/// Makes a stock node that already has its properties.
pub(super) type Maker = fn(&Stored) -> Retained<Node>;

pub(super) fn maker(class: &str) -> Option<Maker> {
    fn make<T: Default + Inherits<StockNode>>(properties: &Stored) -> Retained<Node> {
        let node: Retained<StockNode> = Retained::new(T::default()).upcast();
        properties.apply_to_new(&node);
        node.upcast()
    }
    macro_rules! find {
        ($($name:literal $class:ident: $base:ident;)*) => {
            match class {
                "CCNode" => Some(make::<StockNode>),
                $($name => Some(make::<$class>),)*
                _ => None,
            }
        };
    }
    rc_ccbi::stock_classes!(find)
}

impl Host for StockHost {
    type Node = Node;

    fn make_node(&self, _: &Pool, class: &str) -> Option<Retained<Node>> {
        Some(maker(class)?(&Stored::default()))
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
        let add = |node: &StockNode| node.handlers.push(Handler::FromFile(action));
        node.downcast().map(add).is_some()
    }

    fn set_animations(&self, root: &Node, manager: &AnimationManager) {
        if let Some(root) = root.downcast::<StockNode>() {
            root.animations.set(manager);
        }
    }
}
