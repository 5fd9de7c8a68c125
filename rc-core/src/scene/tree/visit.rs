//! Going through a whole subtree.

use super::Node;
use super::descent::{Each, Stack, Steps, descend};
use super::family::Family;
use crate::{ObjectExt, Retain, Retained};
use std::iter::FusedIterator;
use std::{fmt, ptr};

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
        descend(self, &mut Each(visit));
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
        descend(self, &mut DrawOrder { visitor, root: self, owed: Vec::new() });
    }

    /// The nodes below this one, in the order of [`walk`](Self::walk). It is a walk over each list
    /// that it is in the middle of, and it retains this node.
    pub fn descendants(&self) -> Descendants {
        Descendants {
            walks: Stack(self.children.get().map(Family::walk).into_iter().collect()),
            has_lent: false,
            _root: (self.retain_count() > 0).then(|| self.retain()),
        }
    }
}

struct DrawOrder<'a, V: ?Sized> {
    visitor: &'a mut V,
    root: &'a Node,
    /// The nodes that wait for their children below 0. `None` is the root, which may be unmanaged.
    owed: Vec<Option<Retained<Node>>>,
}

impl<V: Visitor + ?Sized> DrawOrder<'_, V> {
    fn innermost_owed(&self) -> Option<&Node> {
        Some(self.owed.last()?.as_deref().unwrap_or(self.root))
    }

    /// Draws the innermost node that waits, if `is_due` accepts it.
    #[inline(never)]
    fn draw_owed(&mut self, is_due: impl FnOnce(&Node) -> bool) {
        if self.innermost_owed().is_some_and(is_due) {
            let node = self.owed.pop().flatten();
            self.visitor.draw(node.as_deref().unwrap_or(self.root));
        }
    }

    #[inline(never)]
    fn must_wait(&mut self, node: &Node) -> bool {
        let must = node.children().first().is_some_and(|first| first.z_order() < 0);
        self.owed.extend(must.then(|| (!ptr::eq(node, self.root)).then(|| node.retain())));
        must
    }
}

impl<V: Visitor + ?Sized> Steps for DrawOrder<'_, V> {
    #[inline(always)]
    fn begin(&mut self, node: &Node) -> bool {
        if !self.owed.is_empty() && node.z_order() >= 0 {
            self.draw_owed(|owed| owed.children().contains(node));
        }
        if !self.visitor.begin(node) {
            return false;
        }
        let may_wait = node.children.get().is_some_and(|family| family.more.has_underlay.get());
        if !(may_wait && self.must_wait(node)) {
            self.visitor.draw(node);
        }
        true
    }

    #[inline(always)]
    fn end(&mut self, node: &Node) -> bool {
        if !self.owed.is_empty() {
            self.draw_owed(|owed| ptr::eq(owed, node));
        }
        self.visitor.end(node);
        false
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
        if std::mem::take(&mut self.has_lent) {
            self.walks.go_below_current();
        }
        let walks = &mut self.walks.0;
        loop {
            if let Some(node) = walks.last_mut()?.lend(false) {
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
