//! Going through a whole subtree.

use super::child_list::SharedList;
use super::descent::{Each, Steps, descend};
use super::node::{ChildList, Node};
use crate::collections::list::Walk;
use crate::scene::geometry::World;
use crate::{ObjectExt, Retain, Retained};
use glam::{Affine2, Mat2};
use std::fmt;
use std::iter::FusedIterator;

/// How [`Node::visit_visible`] says that a node is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// Takes a point in the node to the space that the visit's root is placed in.
    pub transform: Affine2,
    /// The node's opacity, times its parent's shown opacity if that [cascades](Node::cascades_opacity).
    pub opacity: u8,
    /// The node's colour, times its parent's shown colour if that [cascades](Node::cascades_color).
    pub color: [u8; 3],
}

impl Shown {
    #[inline(always)]
    pub(super) fn new(world: &World) -> Self {
        let (matrix2, tint) = (Mat2::from_cols_array(&world.axes), world.tint);
        let color = [(tint >> 8) as u8, (tint >> 16) as u8, (tint >> 24) as u8];
        Self {
            transform: Affine2 { matrix2, translation: world.origin },
            opacity: tint as u8,
            color,
        }
    }
}

/// Is shown a subtree in drawing order by [`Node::visit_with`].
///
/// ```
/// # use rc_core::prelude::*;
/// /// Indents each node by its depth, where an engine would keep a stack of transforms.
/// #[derive(Default)]
/// struct Outline { depth: usize, text: String }
///
/// impl rc_core::Visitor for Outline {
///     fn begin(&mut self, node: &Node) -> bool {
///         let is_shown = !node.is_named("hidden");
///         self.depth += usize::from(is_shown);
///         is_shown
///     }
///     fn draw(&mut self, node: &Node) {
///         self.text += &format!("{}{} ", ">".repeat(self.depth), node.name());
///     }
///     fn end(&mut self, _: &Node) {
///         self.depth -= 1;
///     }
/// }
///
/// let [body, shadow, hidden] = ["body", "shadow", "hidden"].map(|name| {
///     let node = Retained::new(Node::new());
///     node.set_name(name);
///     node
/// });
/// body.add_child(&hidden);
/// body.add_child_with_z(&shadow, -1);
/// let mut outline = Outline::default();
/// body.visit_with(&mut outline);
/// assert_eq!(outline.text, ">>shadow >body ");
/// ```
pub trait Visitor {
    /// The subtree of `node` begins. `false` skips it: neither `draw` nor `end` is called for it.
    fn begin(&mut self, node: &Node) -> bool {
        _ = node;
        true
    }

    /// It is the turn of `node`: after its children below z-order 0, and before the others.
    fn draw(&mut self, node: &Node);

    /// The subtree of `node` has ended.
    fn end(&mut self, node: &Node) {
        _ = node;
    }
}

impl Node {
    /// Lends this node and then each descendant, parents before children.
    ///
    /// It visits what nested calls of `children().for_each` would, at any depth.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let scene = Retained::new(Node::new());
    /// autoreleasepool(|pool| scene.add_child(Node::create(pool)));
    /// let mut nodes = 0;
    /// scene.walk(|_| nodes += 1);
    /// assert_eq!(nodes, 2);
    /// ```
    #[inline]
    pub fn walk(&self, visit: impl FnMut(&Node)) {
        descend(self, &(), &mut Each(visit));
    }

    /// Lends each visible node of the subtree in [drawing order](Self::visit), with its transform,
    /// opacity and colour. A node that is hidden is skipped with all that is below it.
    ///
    /// It is fastest on a root, which remembers what has not changed since its last visit.
    ///
    /// ```
    /// # use rc_core::{prelude::*, scene::vec2};
    /// let [ship, gun, shield] = [(); 3].map(|()| Retained::new(Node::new()));
    /// ship.add_child(&gun);
    /// ship.add_child(&shield);
    /// ship.set_position(vec2(100.0, 0.0));
    /// gun.set_position(vec2(5.0, 0.0));
    /// shield.set_visible(false);
    /// let mut drawn = Vec::new();
    /// ship.visit_visible(|_node, shown| drawn.push(shown.transform.translation.x));
    /// assert_eq!(drawn, [100.0, 105.0]);
    /// ```
    #[doc(alias("draw", "getDisplayedOpacity", "getDisplayedColor"))]
    #[inline]
    pub fn visit_visible(&self, draw: impl FnMut(&Node, Shown)) {
        match self.display_list() {
            Some(list) => list.draw(draw),
            None => descend(self, &World::EMPTY, &mut DrawVisible(draw)),
        }
    }

    /// Lends each node of the subtree in drawing order: the children below z-order 0, the node, then
    /// its other children. It includes hidden nodes.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let body = Retained::new(Node::new());
    /// autoreleasepool(|pool| {
    ///     body.add_child_with_z(Node::create(pool), 1);
    ///     body.add_child_with_z(Node::create(pool), -1);
    /// });
    /// let mut drawn = Vec::new();
    /// body.visit(|node| drawn.push(node.z_order()));
    /// assert_eq!(drawn, [-1, 0, 1]);
    /// ```
    #[inline]
    pub fn visit(&self, draw: impl FnMut(&Node)) {
        struct Draw<F>(F);

        impl<F: FnMut(&Node)> Visitor for Draw<F> {
            #[inline]
            fn draw(&mut self, node: &Node) {
                self.0(node);
            }
        }

        self.visit_with(&mut Draw(draw));
    }

    /// Like [`visit`](Self::visit), and tells `visitor` where each subtree begins and ends.
    #[inline]
    pub fn visit_with(&self, visitor: &mut (impl Visitor + ?Sized)) {
        descend(self, &(), &mut DrawOrder(visitor));
    }

    /// The nodes below this one, in the order of [`walk`](Self::walk). It is a walk over each list
    /// that it is in the middle of, and it retains this node.
    pub fn descendants(&self) -> Descendants {
        Descendants {
            walks: self.children.get().map(ChildList::walk).into_iter().collect(),
            has_lent: false,
            _root: (self.retain_count() > 0).then(|| self.retain()),
        }
    }
}

struct DrawOrder<'a, V: ?Sized>(&'a mut V);

impl<V: Visitor + ?Sized> Steps for DrawOrder<'_, V> {
    type State = ();
    const DRAWS: bool = true;

    #[inline]
    fn begin(&mut self, node: &Node) -> bool {
        self.0.begin(node)
    }

    #[inline]
    fn draw(&mut self, node: &Node, (): &()) {
        self.0.draw(node);
    }

    #[inline]
    fn end(&mut self, node: &Node) -> bool {
        self.0.end(node);
        false
    }
}

/// Works out each world on the way down, and keeps none.
pub(super) struct DrawVisible<F>(pub(super) F);

impl<F: FnMut(&Node, Shown)> Steps for DrawVisible<F> {
    type State = World;
    const DRAWS: bool = true;

    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        node.pose.is_visible()
    }

    #[inline(always)]
    fn state(node: &Node, parent: &World) -> World {
        node.pose.world_in(parent)
    }

    #[inline(always)]
    fn draw(&mut self, node: &Node, world: &World) {
        self.0(node, Shown::new(world));
    }
}

/// See [`Node::descendants`].
///
/// ```
/// # use rc_core::prelude::*;
/// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
/// a.add_child(&b);
/// assert_eq!(a.descendants().last(), Some(b));
/// ```
#[must_use = "iterators are lazy"]
pub struct Descendants {
    /// The innermost is last.
    walks: Vec<Walk<SharedList>>,
    /// Whether the innermost walk has lent a node whose children are still to come. They are read
    /// once the caller has finished with it.
    has_lent: bool,
    _root: Option<Retained<Node>>,
}

impl Iterator for Descendants {
    type Item = Retained<Node>;

    #[inline]
    fn next(&mut self) -> Option<Retained<Node>> {
        let walks = &mut self.walks;
        if std::mem::take(&mut self.has_lent) {
            let inner = walks.last()?.current()?.children.get().map(ChildList::walk);
            walks.extend(inner);
        }
        loop {
            if let Some(node) = walks.last_mut()?.lend(false) {
                self.has_lent = true;
                return Some(node.clone());
            }
            walks.pop();
        }
    }
}

impl Drop for Descendants {
    /// Ends the innermost walk first, as nested loops would.
    fn drop(&mut self) {
        self.walks.reverse();
    }
}

impl FusedIterator for Descendants {}

impl fmt::Debug for Descendants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Descendants").field("depth", &self.walks.len()).finish()
    }
}
