use super::animation::AnyHost;
use super::{Action, AnimationManager, Property, Value};
use crate::{Node, Object, ObjectExt, Pool, RefObject, Retained};
use std::sync::Arc;

/// How the [`Reader`](super::Reader) builds an engine's nodes, and how timelines move them. The
/// default is [`StockHost`](super::StockHost).
///
/// Loaded timelines keep the host alive, so it should not itself retain their nodes or managers.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// #[derive(RefObject, Default)]
/// struct View {
///     base: Node,
///     alpha: Cell<u8>,
///     animations: Slot<ccb::AnimationManager>,
/// }
///
/// struct Engine;
///
/// impl ccb::Host for Engine {
///     type Node = View;
///
///     fn make_node(&self, _: &Pool, _class: &str) -> Option<Retained<View>> {
///         Some(Retained::default())
///     }
///
///     fn set_property(&self, view: &View, name: &str, value: &ccb::Value) {
///         if let ("opacity", ccb::Value::Byte(alpha)) = (name, value) {
///             view.alpha.set(*alpha);
///         }
///     }
///
///     fn add_child(&self, parent: &View, child: &View) {
///         parent.add_child(child);
///     }
///
///     fn set_animations(&self, root: &View, manager: &ccb::AnimationManager) {
///         root.animations.set(manager);
///     }
/// }
///
/// let reader = ccb::Reader::with_host(assets(), Engine);
/// let root = autoreleasepool(|pool| reader.load(pool, "Login.ccbi").map(View::retain))?;
/// assert_eq!(root.find_child::<View>(|_| true).unwrap().alpha.get(), 255);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("CCNodeLoader", "CCNodeLoaderLibrary"))]
pub trait Host: 'static {
    /// The class that every node is, registered classes included.
    type Node: RefObject;

    /// Makes a node of a class that is not registered, such as `CCSprite`, or returns `None`.
    fn make_node(&self, pool: &Pool, class: &str) -> Option<Retained<Self::Node>>;

    /// Sets one regular or custom property, on load and whenever a timeline changes it.
    ///
    /// Positions and sizes are in points, from the parent's bottom left.
    fn set_property(&self, node: &Self::Node, name: &str, value: &Value);

    /// Adds `child` after the other children of `parent`.
    fn add_child(&self, parent: &Self::Node, child: &Self::Node);

    /// Sets all of a node's properties. A host that only stores them can keep the shared list.
    fn set_properties(&self, node: &Self::Node, properties: &Arc<Vec<Property>>) {
        for property in properties.iter() {
            self.set_property(node, &property.name, &property.value);
        }
    }

    /// A property's present value, if the host can tell. The default cannot.
    ///
    /// The reader asks for the `contentSize` of a node whose file gives none, such as a sprite. A
    /// tween asks where it starts from, and otherwise starts where the last timeline left off.
    fn property(&self, node: &Self::Node, name: &str) -> Option<Value> {
        let _ = (node, name);
        None
    }

    /// Whether a node of a registered class has a place for any property. By default every node has.
    fn has_properties(&self, node: &Self::Node) -> bool {
        let _ = node;
        true
    }

    /// Whether a node that has no place for just any property has one for `name`. If not, the reader
    /// lists that as [ignored](super::Reader::ignored), and keyframes on it fail the load.
    fn has_property(&self, node: &Self::Node, name: &str) -> bool {
        name == "tag" || self.has_properties(node)
    }

    /// Gives `parent` the root of the file that its `property` names, such as a scroll view's
    /// `container`. By default it becomes a child.
    fn set_content(&self, parent: &Self::Node, property: &str, content: &Self::Node) {
        let _ = property;
        self.add_child(parent, content);
    }

    /// Gives a menu item or a control something to call. Returns `false` if it cannot call
    /// anything, which fails the load, as the default does.
    fn add_action(&self, node: &Self::Node, action: Action) -> bool {
        let _ = (node, action);
        false
    }

    /// Gives the root of a file that has timelines its manager, to retain. The default does not,
    /// which fails the load of a file that has keyframes.
    fn set_animations(&self, root: &Self::Node, manager: &AnimationManager) {
        let _ = (root, manager);
    }

    /// Whether `node` is still somewhere below `root`. [`AnimationManager::tick`] leaves it alone
    /// if not. The default asks the tree if they are [`Node`]s, and otherwise says that it is.
    fn is_below(&self, root: &Self::Node, node: &Self::Node) -> bool {
        let both = root.downcast::<Node>().zip(node.downcast::<Node>());
        both.is_none_or(|(root, node)| root.is_ancestor_of(node))
    }
}

impl<H: Host> AnyHost for H {
    fn set(&self, node: &Object, name: &str, value: &Value) {
        if let Some(node) = node.downcast() {
            self.set_property(node, name, value);
        }
    }

    fn get(&self, node: &Object, name: &str) -> Option<Value> {
        self.property(node.downcast()?, name)
    }

    fn has_below(&self, root: &Object, node: &Object) -> bool {
        root.downcast().zip(node.downcast()).is_some_and(|(root, node)| self.is_below(root, node))
    }
}
