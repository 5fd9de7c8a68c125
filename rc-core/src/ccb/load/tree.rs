//! Making a load's nodes, laying them out, and giving them their timelines.

use super::cached::{Cached, LastResolved, Layout, Resolved, Step, fills_the_window};
use super::{Load, made};
use crate::ccb::layout::{Frame, Size};
use crate::ccb::{
    AnimationManager, Error, Host, Problem, ProblemKind, Reader, SizeUnit, Value, credit,
};
use crate::{Node, ObjectExt, Pool, Retained};
use rc_ccbi::scene::SceneNode;

/// The nodes of one load, in the order of the scene's.
pub(super) struct Tree<H: Host> {
    pub(super) nodes: Vec<Retained<H::Node>>,
    /// The size of each node that others depend on, if it is known. Empty if none do.
    sizes: Vec<Option<Size>>,
}

impl<H: Host> Load<'_, H> {
    /// Makes each node, sets its properties, and adds it to its parent. Whatever most nodes do not
    /// need is in a function of its own, which keeps this loop in registers.
    pub(super) fn build(&self, pool: &Pool) -> Result<Tree<H>, Error> {
        let Cached { steps, needs_sizes, .. } = self.cached;
        let sizes = if *needs_sizes { vec![None; steps.len()] } else { Vec::new() };
        let mut tree = Tree { nodes: Vec::with_capacity(steps.len()), sizes };
        let mut problems: Vec<Problem> = Vec::new();
        for step in steps {
            match &step.layout {
                Layout::Fixed(resolved) => self.add(pool, &mut tree, step, resolved, &mut problems),
                Layout::Relative(last) => {
                    self.add_relative(pool, &mut tree, step, last, &mut problems)
                }
            }
        }
        Error::unless_empty(problems).map(|()| tree)
    }

    #[inline(never)]
    fn add_relative(
        &self,
        pool: &Pool,
        tree: &mut Tree<H>,
        step: &Step,
        last: &LastResolved,
        problems: &mut Vec<Problem>,
    ) {
        let resolved = Resolved::shared(last, self.described(step), self.frame(tree, step.index));
        self.add(pool, tree, step, &resolved, problems);
    }

    #[inline(always)]
    fn add(
        &self,
        pool: &Pool,
        tree: &mut Tree<H>,
        step: &Step,
        resolved: &Resolved,
        problems: &mut Vec<Problem>,
    ) {
        let node = match step.maker {
            Some(make) => make(resolved.stored()).try_cast().ok(),
            None => self.make_other(pool, step, resolved, problems),
        };
        // After a problem, nodes are made only to find the other problems.
        let Some(node) = node.filter(|_| problems.is_empty()) else { return };
        credit(node.as_object(), self.site);
        if step.needs_size || self.reader.measure.is_some() {
            self.settle_size(tree, step, resolved, &node);
        }
        match step.parent {
            Some(parent) => self.reader.host.add_child(&tree.nodes[parent], &node),
            None => self.add_as_content(tree, step, &node),
        }
        tree.nodes.push(node);
    }

    #[inline(never)]
    fn add_as_content(&self, tree: &Tree<H>, step: &Step, node: &H::Node) {
        if let SceneNode { parent: Some(parent), content_of: Some(property), .. } =
            self.described(step)
        {
            self.reader.host.set_content(&tree.nodes[*parent], property, node);
        }
    }

    #[inline(never)]
    fn settle_size(&self, tree: &mut Tree<H>, step: &Step, resolved: &Resolved, node: &H::Node) {
        let size = match &resolved.size {
            Some(size) => in_points(size),
            None => self.find_size(node, self.described(step)),
        };
        if let Some(known) = tree.sizes.get_mut(step.index) {
            *known = size;
        }
    }

    fn described(&self, step: &Step) -> &SceneNode {
        &self.cached.scene.nodes[step.index]
    }

    /// Makes a node that is not one of the stock host's own, and sets its properties.
    #[inline(never)]
    fn make_other(
        &self,
        pool: &Pool,
        step: &Step,
        resolved: &Resolved,
        problems: &mut Vec<Problem>,
    ) -> Option<Retained<H::Node>> {
        let Reader { host, classes, plain_nodes, .. } = self.reader;
        let described = self.described(step);
        let mut report =
            |kind| problems.push(Problem::new(&described.file, &described.class, kind));
        let node = if let Some(class) = step.registered.map(|index| &classes[index]) {
            let made = made::while_making(class.class.fits, || (class.make)(pool));
            let made =
                made.map_err(|error| report(ProblemKind::CreateFailed(error.to_string()))).ok()?;
            if !host.has_properties(&made) {
                step.without_properties.set(Some(made.class_name()));
                if step.has_keyframes && !plain_nodes {
                    report(ProblemKind::CannotAnimate);
                }
            }
            made
        } else {
            let plain = || plain_nodes.then(|| host.make_node(pool, "CCNode"))?;
            let Some(made) = host.make_node(pool, &described.class).or_else(plain) else {
                report(ProblemKind::UnknownClass);
                return None;
            };
            made
        };
        match self.reader.has_stock_host().then(|| node.downcast::<Node>()).flatten() {
            Some(node) => resolved.stored().apply(node),
            None => host.set_properties(&node, &resolved.properties),
        }
        Some(node)
    }

    /// The size of a node whose file gives it none.
    fn find_size(&self, node: &H::Node, described: &SceneNode) -> Option<Size> {
        let reader = self.reader;
        let give = |&(width, height): &Size| {
            let size = Value::Size(width, height, SizeUnit::Absolute);
            reader.host.set_property(node, "contentSize", &size);
        };
        let measured = reader.measure.as_ref().and_then(|measure| measure(node)).inspect(give);
        measured.or_else(|| in_points(&reader.host.property(node, "contentSize")?)).or_else(|| {
            match described.base {
                _ if fills_the_window(described) => reader.root_size.inspect(give),
                "StockNode" | "ParticleSystemQuad" => Some((0.0, 0.0)),
                // It comes from an image or a text, which only the engine can measure.
                _ => None,
            }
        })
    }

    pub(super) fn frame(&self, tree: &Tree<H>, node: usize) -> Frame {
        let container = match self.cached.scene.nodes[node].container {
            Some(container) => tree.sizes.get(container).copied().flatten(),
            None => self.parent_size,
        };
        Frame { container, resolution_scale: self.reader.resolution_scale }
    }

    /// One manager for each instance, or none if the scene has no timelines.
    pub(super) fn add_timelines(
        &self,
        tree: &Tree<H>,
        problems: &mut Vec<Problem>,
    ) -> Vec<Retained<AnimationManager>> {
        let (host, instances) = (&self.reader.host, &self.cached.scene.instances);
        let mut managers: Vec<Retained<AnimationManager>> = Vec::new();
        if !self.cached.has_timelines {
            return managers;
        }
        for instance in instances {
            let frame_of = |node: usize| self.frame(tree, node);
            let manager = Retained::new(AnimationManager::for_instance(
                instance,
                self.reader,
                &tree.nodes,
                frame_of,
            ));
            credit(&manager, self.site);
            if let Some(outer) = instance.outer {
                managers[outer].add_nested(&manager);
            }
            managers.push(manager);
        }
        // Inner files go first, so that a root which two files share keeps the outer one's manager.
        for (manager, instance) in managers.iter().zip(instances).rev() {
            let (root, owners) = (&tree.nodes[instance.root], manager.retain_count());
            host.set_animations(root, manager);
            let is_lost = manager.retain_count() == owners && instance.animations.has_keyframes();
            if is_lost && !self.reader.plain_nodes {
                let kind = ProblemKind::CannotKeepTimelines;
                problems.push(Problem::new(&instance.file, root.class_name(), kind));
            }
        }
        managers
    }
}

fn in_points(size: &Value) -> Option<Size> {
    match *size {
        Value::Size(width, height, SizeUnit::Absolute) => Some((width, height)),
        _ => None,
    }
}
