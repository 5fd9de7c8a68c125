//! Going through a whole subtree.

use super::Node;
use super::descent::{Each, Stack, Steps, descend};
use crate::{ObjectExt, Retain, Retained};
use std::fmt;
use std::iter::FusedIterator;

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
    pub fn walk(&self, mut visit: impl FnMut(&Node)) {
        let mut steps = Each(
            #[inline(always)]
            |node: &Node| {
                visit(node);
                true
            },
        );
        descend(self, &mut steps);
    }

    /// Lends each node of the subtree in drawing order: the children below z-order 0, the node, then
    /// its other children. To skip subtrees or keep transforms, use [`visit_with`](Self::visit_with).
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
            #[inline(always)]
            fn draw(&mut self, node: &Node) {
                self.0(node);
            }
        }

        self.visit_with(&mut Draw(draw));
    }

    /// Like [`visit`](Self::visit), and tells `visitor` where each subtree begins and ends.
    #[inline]
    pub fn visit_with(&self, visitor: &mut (impl Visitor + ?Sized)) {
        descend(
            self,
            &mut DrawOrder { visitor, root: self, depth: 0, owed_at: 0, owed: Vec::new() },
        );
    }

    /// The nodes below this one, in the order of [`walk`](Self::walk). It is a walk over each list
    /// that it is in the middle of, and it retains this node.
    pub fn descendants(&self) -> Descendants {
        Descendants {
            walks: Stack(self.walk_children().into_iter().collect()),
            has_lent: false,
            _root: (self.retain_count() > 0).then(|| self.retain()),
        }
    }
}

struct DrawOrder<'a, V: ?Sized> {
    visitor: &'a mut V,
    root: &'a Node,
    /// How many subtrees have begun and not ended.
    depth: usize,
    /// The depth of the innermost node that waits for its children below 0, or 0 if none does.
    owed_at: usize,
    /// Each such node, with the `owed_at` before it. `None` is the root, which may be unmanaged.
    owed: Vec<(Option<Retained<Node>>, usize)>,
}

impl<V: Visitor + ?Sized> DrawOrder<'_, V> {
    fn draw_owed(&mut self) {
        if let Some((node, outer)) = self.owed.pop() {
            self.owed_at = outer;
            self.visitor.draw(node.as_deref().unwrap_or(self.root));
        }
    }
}

impl<V: Visitor + ?Sized> Steps for DrawOrder<'_, V> {
    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        if self.owed_at == self.depth && node.z_order() >= 0 {
            self.draw_owed();
        }
        if !self.visitor.begin(node) {
            return false;
        }
        self.depth += 1;
        if node.children().first().is_some_and(|first| first.z_order() < 0) {
            self.owed.push(((self.depth > 1).then(|| node.retain()), self.owed_at));
            self.owed_at = self.depth;
        } else {
            self.visitor.draw(node);
        }
        true
    }

    #[inline(always)]
    fn end(&mut self, node: &Node) -> bool {
        if self.owed_at == self.depth {
            self.draw_owed();
        }
        self.depth -= 1;
        self.visitor.end(node);
        false
    }
}

/// See [`Node::descendants`].
#[must_use = "iterators are lazy"]
pub struct Descendants {
    walks: Stack,
    /// Whether the innermost walk has lent a node whose children are still to come. They are read
    /// once the caller has finished with it.
    has_lent: bool,
    _root: Option<Retained<Node>>,
}

impl Iterator for Descendants {
    type Item = Retained<Node>;

    #[inline]
    fn next(&mut self) -> Option<Retained<Node>> {
        let walks = &mut self.walks.0;
        if std::mem::take(&mut self.has_lent)
            && let Some(inner) = walks.last()?.current()?.walk_children()
        {
            walks.push(inner);
        }
        loop {
            if let Some((_, node)) = walks.last_mut()?.lend(false) {
                self.has_lent = true;
                return Some(node.clone());
            }
            walks.pop();
        }
    }
}

impl FusedIterator for Descendants {}

impl fmt::Debug for Descendants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Descendants").field("depth", &self.walks.0.len()).finish()
    }
}
