//! Making a load's nodes, laying them out, and giving them their timelines.

use super::cached::{Layout, Resolved, Step, fills_the_window};
use super::{Load, made};
use crate::ccb::layout::{Frame, Size};
use crate::ccb::{AnimationManager, Error, Host, Problem, ProblemKind, SizeUnit, Value, credit};
use crate::{Node, ObjectExt, Pool, Retained};
use rc_ccbi::scene::SceneNode;

/// The nodes of one load, in the order of the scene's.
pub(super) struct Tree<H: Host> {
    pub(super) nodes: Vec<Retained<H::Node>>,
    /// The size of each node that others depend on, if it is known. Empty if none do.
    sizes: Vec<Option<Size>>,
}

impl<H: Host> Load<'_, H> {
    pub(super) fn make_nodes(&self, pool: &Pool) -> Result<Tree<H>, Error> {
        let steps = &self.cached.steps;
        let mut nodes: Vec<Retained<H::Node>> = Vec::with_capacity(steps.len());
        let mut problems: Vec<Problem> = Vec::new();
        for (node, step) in self.cached.scene.nodes.iter().zip(steps) {
            let stock = || self.reader.host.make_node(pool, &node.class);
            let made = step.registered.is_none().then(stock).flatten();
            if let Some(made) = made.or_else(|| self.make_other(pool, node, step, &mut problems)) {
                credit(made.as_object(), self.site);
                nodes.push(made);
            }
        }
        Error::unless_empty(problems)?;
        let sizes = if self.cached.needs_sizes { vec![None; nodes.len()] } else { Vec::new() };
        Ok(Tree { nodes, sizes })
    }

    /// Makes a node of a registered class, or the stand-in for an unknown one.
    #[inline(never)]
    fn make_other(
        &self,
        pool: &Pool,
        node: &SceneNode,
        step: &Step,
        problems: &mut Vec<Problem>,
    ) -> Option<Retained<H::Node>> {
        let reader = self.reader;
        let mut report = |kind| problems.push(Problem::new(&node.file, &node.class, kind));
        let Some(class) = step.registered.map(|index| &reader.classes[index]) else {
            let stand_in = reader.plain_nodes.then(|| reader.host.make_node(pool, "CCNode"));
            return stand_in.flatten().or_else(|| {
                report(ProblemKind::UnknownClass);
                None
            });
        };
        let made = made::while_making(class.class.fits, || (class.make)(pool));
        let made =
            made.map_err(|error| report(ProblemKind::CreateFailed(error.to_string()))).ok()?;
        if !reader.host.has_properties(&made) {
            step.without_properties.set(Some(made.class_name()));
            if step.has_keyframes && !reader.plain_nodes {
                report(ProblemKind::CannotAnimate);
            }
        }
        Some(made)
    }

    /// Sets each node's properties, and adds it to its parent.
    pub(super) fn build(&self, tree: &mut Tree<H>) {
        let (host, cached) = (&*self.reader.host, self.cached);
        for (at, (described, step)) in cached.scene.nodes.iter().zip(&cached.steps).enumerate() {
            match &step.layout {
                Layout::Fixed(resolved) => self.describe(tree, at, step, resolved),
                Layout::Relative(last) => {
                    let resolved = Resolved::shared(last, described, self.frame(tree, at));
                    self.describe(tree, at, step, &resolved);
                }
            }
            let Some(parent) = described.parent else { continue };
            match &described.content_of {
                None => host.add_child(&tree.nodes[parent], &tree.nodes[at]),
                Some(property) => host.set_content(&tree.nodes[parent], property, &tree.nodes[at]),
            }
        }
    }

    #[inline(always)]
    fn describe(&self, tree: &mut Tree<H>, at: usize, step: &Step, resolved: &Resolved) {
        let node = &tree.nodes[at];
        match self.reader.has_stock_host().then(|| node.downcast::<Node>()).flatten() {
            Some(node) => resolved.stored().apply(node),
            None => self.reader.host.set_properties(node, &resolved.properties),
        }
        if step.needs_size || self.reader.measure.is_some() {
            let size = match &resolved.size {
                Some(size) => in_points(size),
                None => self.find_size(node, &self.cached.scene.nodes[at]),
            };
            if let Some(known) = tree.sizes.get_mut(at) {
                *known = size;
            }
        }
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
                host,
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
