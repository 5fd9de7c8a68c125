//! Finding nodes.

use super::Node;
use super::family::Family;
use crate::{ObjectExt, RefObject, Retain, Retained};
use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;

/// What a child is looked up by.
#[derive(Clone, Copy)]
pub(super) enum Label<'a> {
    Tag(i32),
    Name(&'a str),
}

impl Label<'_> {
    /// Equal labels have equal marks. Others seldom do, which costs only time.
    #[inline]
    fn mark(self) -> u64 {
        match self {
            Self::Tag(tag) => u64::from(tag as u32),
            Self::Name(name) => BuildHasherDefault::<DefaultHasher>::new().hash_one(name),
        }
    }

    #[inline]
    fn bit(self) -> u32 {
        match self {
            Self::Tag(Node::NO_TAG) | Self::Name("") => 1,
            Self::Tag(tag) => 4 << (tag as u32 % 29),
            Self::Name(_) => 2,
        }
    }
}

/// What lets a lookup among unsorted children stop at the first match, and not sort them.
///
/// That is right if no child that has moved has the label, or if only one child has it at all.
#[derive(Default)]
pub(super) struct Labels {
    /// The [`Label::bit`]s of the children that have moved.
    moved: Cell<u32>,
    /// How many lookups have had to read every child since the last sort.
    full_reads: Cell<u8>,
    /// Made after a few of those: for each mark, whether more than one child may have it.
    #[expect(clippy::box_collection, reason = "few families have one")]
    census: Cell<Option<Box<HashMap<u64, bool>>>>,
}

impl Labels {
    #[inline]
    pub(super) fn forget_arrivals(&self) {
        self.moved.set(0);
        if self.full_reads.take() > 0 {
            self.census.take();
        }
    }

    #[inline]
    fn count(&self, label: Label<'_>) {
        if let Some(mut census) = self.census.take() {
            census.entry(label.mark()).and_modify(|many| *many = true).or_insert(false);
            self.census.set(Some(census));
        }
    }

    fn count_both(&self, child: &Node) {
        self.count(Label::Tag(child.tag()));
        child.read_name(|name| self.count(Label::Name(name)));
    }
}

impl Node {
    /// For a node that has just been given `label`.
    #[inline(never)]
    pub(super) fn tell_family_of(&self, label: Label<'_>) {
        if let Some(family) = self.parent.get().filter(|family| !family.is_sorted()) {
            let bit = if self.arrival.get() == 0 { 0 } else { label.bit() };
            family.more.labels.moved.update(|bits| bits | bit);
            family.more.labels.count(label);
        }
    }
}

impl Family {
    /// Hears that `child` has moved, or that it `is_new` and out of place.
    #[inline]
    pub(super) fn note_labels(&self, child: &Node, is_new: bool) {
        let labels = &self.more.labels;
        let bits = Label::Tag(child.tag()).bit() | child.read_name(|name| Label::Name(name).bit());
        labels.moved.update(|moved| moved | bits);
        if is_new && labels.full_reads.get() > 0 {
            labels.count_both(child);
        }
    }

    /// The first child in z-order that `accept` gives something for. All those have `label`.
    #[inline(always)]
    fn look_up<R>(&self, label: Label<'_>, accept: impl Fn(&Node) -> Option<R>) -> Option<R> {
        let moved = self.more.labels.moved.get();
        if moved != 0 && moved & label.bit() != 0 && !self.prepare_for(label) {
            return self.look_up_by_rank(&accept);
        }
        self.list.find_map(|child| accept(child))
    }

    /// Makes sure that the first match in the list is the right one, unless it is still cheaper to
    /// read every child.
    #[cold]
    fn prepare_for(&self, label: Label<'_>) -> bool {
        let labels = &self.more.labels;
        if labels.full_reads.get() < 4 {
            labels.full_reads.update(|reads| reads + 1);
            return false;
        }
        let census = labels.census.take().or_else(|| {
            labels.census.set(Some(Box::default()));
            self.list.scan_all(|_, child| labels.count_both(child));
            labels.census.take()
        });
        let is_shared = census.as_ref().and_then(|census| census.get(&label.mark()).copied());
        labels.census.set(census);
        if is_shared == Some(true) {
            self.sort();
        }
        true
    }

    #[cold]
    fn look_up_by_rank<R>(&self, accept: &dyn Fn(&Node) -> Option<R>) -> Option<R> {
        let mut first: Option<(i64, R)> = None;
        self.list.scan_all(|_, child| {
            if first.as_ref().is_none_or(|(rank, _)| child.rank() < *rank)
                && let Some(found) = accept(child)
            {
                first = Some((child.rank(), found));
            }
        });
        Some(first?.1)
    }
}

impl Node {
    /// The first child that is a `T` and has this tag.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let (scene, hero) = (Retained::new(Node::new()), Retained::new(Node::new()));
    /// scene.add_child_with_z_and_tag(&hero, 0, 7);
    /// assert_eq!(scene.child_by_tag::<Node>(7), Some(hero));
    /// ```
    #[doc(alias("getChildByTag", "getSubviewByTag"))]
    #[inline]
    pub fn child_by_tag<T: RefObject>(&self, tag: i32) -> Option<Retained<T>> {
        let accept = |child: &Node| if child.tag() == tag { child.retain_as() } else { None };
        let own = self.children.get()?.look_up(Label::Tag(tag), accept);
        own.or_else(|| self.child_container()?.child_by_tag(tag))
    }

    /// The first child that is a `T` and has this name.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Node::new()));
    /// a.add_child(&b);
    /// b.set_name("hero");
    /// assert_eq!(a.child_by_name::<Node>("hero"), Some(b));
    /// ```
    #[doc(alias("getChildByName", "getSubviewByTextTag"))]
    pub fn child_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        let accept = |child: &Node| if child.is_named(name) { child.retain_as() } else { None };
        let own = self.children.get()?.look_up(Label::Name(name), accept);
        own.or_else(|| self.child_container()?.child_by_name(name))
    }

    /// The first child that is a `T` and that `matches` accepts.
    pub fn find_child<T: RefObject>(
        &self,
        mut matches: impl FnMut(&Node) -> bool,
    ) -> Option<Retained<T>> {
        self.children().sorted()?.scan(|_, child| matches(child).then(|| child.retain_as())?)
    }

    #[inline(always)]
    fn retain_as<T: RefObject>(&self) -> Option<Retained<T>> {
        self.downcast().map(T::retain)
    }

    /// The first descendant, in the order of [`walk`](Self::walk), that is a `T` and has this name.
    pub fn descendant_by_name<T: RefObject>(&self, name: &str) -> Option<Retained<T>> {
        self.descendants().filter(|node| node.is_named(name)).find_map(|node| node.try_cast().ok())
    }

    /// The parent, if it is a `T`.
    #[inline]
    pub fn parent_as<T: RefObject>(&self) -> Option<Retained<T>> {
        self.parent()?.try_cast().ok()
    }

    /// The nearest node above this one that is a `T`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Level { base: Node }
    ///
    /// let [layer, coin] = [(); 2].map(|()| Retained::new(Node::new()));
    /// let level = Retained::new(Level::default());
    /// level.add_child(&layer);
    /// layer.add_child(&coin);
    /// assert_eq!((coin.ancestor::<Level>(), coin.parent_as::<Level>()), (Some(level), None));
    /// ```
    pub fn ancestor<T: RefObject>(&self) -> Option<Retained<T>> {
        successors(self.parent(), |node| node.parent()).find_map(|node| node.try_cast().ok())
    }

    /// Removes the first child with this tag, and says whether there was one.
    #[doc(alias("removeChildByTag", "removeSubviewByTag"))]
    pub fn remove_child_by_tag(&self, tag: i32) -> bool {
        self.child_by_tag::<Node>(tag).is_some_and(|child| self.remove_child(&child))
    }

    /// Removes the first child with this name, and says whether there was one.
    #[doc(alias = "removeChildByName")]
    pub fn remove_child_by_name(&self, name: &str) -> bool {
        self.child_by_name::<Node>(name).is_some_and(|child| self.remove_child(&child))
    }

    /// Whether `node` is somewhere below this one.
    #[inline]
    pub fn is_ancestor_of(&self, node: &Node) -> bool {
        let Some(own) = self.children.get() else { return false };
        !node.parent.is_empty() && Family::includes_descendant(own, node)
    }
}

impl Family {
    /// Climbs from `node`. After the first few steps it takes only one for each node that it has
    /// counted in this subtree, which is as far as this family can be. So the cost is the lesser of
    /// the depth and the size, however a tree is built.
    fn includes_descendant(this: &Retained<Self>, node: &Node) -> bool {
        let mut above =
            successors(node.parent.get(), |family| family.more.owner.get()?.parent.get());
        // Gives the answer, if it is found within this many steps.
        let mut climb = |steps: usize| {
            (0..steps).find_map(|_| match above.next() {
                Some(family) if family != *this => None,
                found => Some(found.is_some()),
            })
        };
        let (mut uncounted, mut counting) = (Vec::new(), this.clone());
        let mut steps = 8 + counting.list.len();
        loop {
            if let Some(answer) = climb(steps) {
                return answer;
            }
            counting.list.scan_all(|_, child| {
                uncounted.extend(child.children.get().cloned());
            });
            let Some(next) = uncounted.pop() else { return false };
            (steps, counting) = (next.list.len(), next);
        }
    }
}
