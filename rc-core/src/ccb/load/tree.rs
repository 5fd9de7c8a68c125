//! Making a load's nodes, laying them out, and giving them their timelines.

use super::cached::{NodeRecipe, Resolved};
use super::{Load, made};
use crate::ccb::animation::{LoadedNode, TrackPlayer};
use crate::ccb::layout::Units;
use crate::ccb::stock::MissingSize;
use crate::ccb::value::size_value;
use crate::ccb::{
    AnimationManager, Error, Host, Problem, ProblemKind, Reader, SizeUnit, StockNode, Value,
};
use crate::handle::allocation_log::credit;
use crate::scene::{Vec2, vec2};
use crate::{ObjectExt, Pool, Retained};
use rc_ccbi::scene::SceneNode;

/// The nodes of one load, in the order of the scene's.
pub(super) struct NewTree<H: Host> {
    pub(super) nodes: Vec<Retained<H::Node>>,
    sizes: Vec<Result<Vec2, MissingSize>>,
}

impl<H: Host> Load<'_, H> {
    /// Makes each node, sets its properties, and adds it to its parent. It fails if a node cannot be
    /// made, and adds anything else that is wrong to `problems`.
    pub(super) fn build(
        &self,
        pool: &Pool,
        problems: &mut Vec<Problem>,
    ) -> Result<NewTree<H>, Error> {
        let (host, count) = (&self.reader.host, self.cached.recipes.len());
        let mut tree =
            NewTree { nodes: Vec::with_capacity(count), sizes: Vec::with_capacity(count) };
        for (index, recipe) in self.cached.recipes.iter().enumerate() {
            let described = &self.cached.scene.nodes[index];
            let mut report =
                |kind| problems.push(Problem::new(&described.file, &described.class, kind));
            if recipe.is_relative
                && let Err(missing) = self.container_size(&tree, index)
            {
                report(self.describe(missing, described));
            }
            let Some(node) = self.make(pool, recipe, described, &mut report) else {
                tree.sizes.push(Ok(Vec2::ZERO));
                continue;
            };
            credit(node.as_object(), self.site);
            let resolved = recipe.resolve(described, self.units(&tree, index));
            tree.sizes.push(self.set_up(&node, described, &resolved));
            // Once a node is missing, the others are made only to find the other problems.
            if tree.nodes.len() == index {
                match (described.parent.map(|parent| &tree.nodes[parent]), &described.content_of) {
                    (Some(parent), Some(property)) => host.set_content(parent, property, &node),
                    (Some(parent), None) => host.add_child(parent, &node),
                    (None, _) => {}
                }
                tree.nodes.push(node);
            }
        }
        if tree.nodes.len() < count {
            return Err(Error::listing(std::mem::take(problems)));
        }
        Ok(tree)
    }

    fn make(
        &self,
        pool: &Pool,
        recipe: &NodeRecipe,
        described: &SceneNode,
        report: &mut impl FnMut(ProblemKind),
    ) -> Option<Retained<H::Node>> {
        let Reader { host, classes, plain_nodes, .. } = self.reader;
        let Some(class) = recipe.registered.map(|index| &classes[index]) else {
            let plain = || plain_nodes.then(|| host.make_node(pool, "CCNode"))?;
            let made = host.make_node(pool, &described.class).or_else(plain);
            if made.is_none() {
                report(ProblemKind::UnknownClass);
            }
            return made;
        };
        let made = made::while_making(class.class.fits, || (class.make)(pool));
        let made =
            made.map_err(|error| report(ProblemKind::CreateFailed(error.to_string()))).ok()?;
        if !host.has_properties(&made) {
            let is_lost = |name: &str| !host.has_property(&made, name);
            recipe.note_lost_properties(described, made.class_name(), is_lost);
            if !plain_nodes && recipe.animated.iter().any(|name| is_lost(name)) {
                report(ProblemKind::CannotAnimate);
            }
        }
        Some(made)
    }

    /// Sets a node's properties, and returns the size that its children's units refer to.
    fn set_up(
        &self,
        node: &H::Node,
        described: &SceneNode,
        resolved: &Resolved,
    ) -> Result<Vec2, MissingSize> {
        let Reader { host, measure, .. } = self.reader;
        let stock = node.downcast::<StockNode>().filter(|stock| stock.sizes_itself());
        if let Some((stock, window)) = stock.zip(self.window) {
            stock.fit_to_window(window);
        }
        if let Some((stock, measure)) = stock.zip(measure.as_ref()) {
            stock.measure.get_or_init(|| measure.clone());
        }
        host.set_properties(node, &resolved.properties);
        let size = match stock {
            Some(stock) => stock.size_from_file(&resolved.properties),
            None => resolved.size.map_or_else(|| self.find_size(node, described), Ok),
        };
        match size {
            Err(MissingSize::Window) if self.window.is_some() => Ok(Vec2::ZERO),
            Err(MissingSize::Measurement) if self.reader.guessed_window.is_some() => {
                Ok(stock.map_or(Vec2::ZERO, |stock| stock.content_size()))
            }
            size => size,
        }
    }

    /// The size of a node that does not size itself, and whose file gives it none. That goes by what
    /// its class seems to be in the file.
    fn find_size(&self, node: &H::Node, described: &SceneNode) -> Result<Vec2, MissingSize> {
        let Reader { host, measure, .. } = self.reader;
        let give = |size: Vec2| {
            host.set_property(node, "contentSize", &size_value(size));
            size
        };
        if let Some(size) = measure.as_ref().and_then(|measure| measure(node.as_object())) {
            return Ok(give(size));
        }
        match (host.property(node, "contentSize"), described.base) {
            (Some(Value::Size(width, height, SizeUnit::Absolute)), _) => Ok(vec2(width, height)),
            (_, "Layer" | "LayerColor" | "LayerGradient" | "Menu") => {
                self.window.map(give).ok_or(MissingSize::Window)
            }
            (_, "StockNode" | "ParticleSystemQuad") => Ok(Vec2::ZERO),
            _ => Err(MissingSize::Measurement),
        }
    }

    fn describe(&self, missing: MissingSize, node: &SceneNode) -> ProblemKind {
        match (missing, node.container) {
            (MissingSize::Measurement, Some(parent)) => {
                ProblemKind::NotMeasured(self.cached.scene.nodes[parent].class.to_string())
            }
            _ => ProblemKind::NoRootSize,
        }
    }

    fn container_size(&self, tree: &NewTree<H>, node: usize) -> Result<Vec2, MissingSize> {
        match self.cached.scene.nodes[node].container {
            Some(container) => tree.sizes[container],
            None => self.parent_size.or(self.window).ok_or(MissingSize::Window),
        }
    }

    /// If the size is missing, either nothing depends on it or the load fails.
    pub(super) fn units(&self, tree: &NewTree<H>, node: usize) -> Units {
        let container = self.container_size(tree, node).unwrap_or_default();
        Units { container, resolution_scale: self.reader.resolution_scale }
    }

    /// One manager for each instance, or none if the scene has no timelines.
    pub(super) fn add_timelines(
        &self,
        tree: &NewTree<H>,
        problems: &mut Vec<Problem>,
    ) -> Vec<Retained<AnimationManager>> {
        let (host, instances) = (&self.reader.host, &self.cached.scene.instances);
        let mut managers: Vec<Retained<AnimationManager>> = Vec::new();
        if !self.cached.has_timelines {
            return managers;
        }
        let loaded = |node: usize| LoadedNode {
            object: tree.nodes[node].as_object(),
            units: self.units(tree, node),
            is_shared: self.cached.recipes[node].files_playing_on_it > 1,
        };
        for instance in instances {
            let data = &instance.animations;
            let player = TrackPlayer::new(host.clone(), data, instance.root, loaded);
            let manager = Retained::new(AnimationManager::new(data.clone(), Some(player)));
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
