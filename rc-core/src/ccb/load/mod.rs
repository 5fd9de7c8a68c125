//! One load. Everything that can fail comes before anything that changes the owner.

mod cached;
mod made;
mod names;
mod plan;
mod tree;

pub(super) use cached::Cached;

use super::glue::{self, Expected};
use super::{AnimationManager, Error, Host, Problem, ProblemKind, Reader};
use crate::scene::Vec2;
use crate::{Object, ObjectExt, Retained, autoreleasepool};
use cached::LastStep;
use std::panic::Location;
use tree::NewTree;

pub(super) struct Load<'a, H: Host> {
    pub(super) reader: &'a Reader<H>,
    pub(super) cached: &'a Cached,
    pub(super) owner: Option<&'a Object>,
    /// The size of the window, if it is known.
    pub(super) window: Option<Vec2>,
    /// What the root's units refer to, if that is not the window.
    pub(super) parent_size: Option<Vec2>,
    /// The user's call, for the leak report.
    pub(super) site: &'static Location<'static>,
}

impl<H: Host> Load<'_, H> {
    pub(super) fn run(&self, root: &Expected) -> Result<Retained<H::Node>, Error> {
        let mut problems: Vec<Problem> = Vec::new();
        // A pool of their own leaves each node with only the counts that the tree gives it.
        let mut tree = autoreleasepool(|pool| self.build(pool, &mut problems))?;

        let found = tree.nodes[0].as_object();
        if !(root.fits)(found) {
            let (file, kind) =
                (&self.cached.scene.instances[0].file, ProblemKind::WrongRoot(root.name));
            problems.push(Problem::new(file, found.class_name(), kind));
        }
        let managers = self.add_timelines(&tree, &mut problems);
        let objects: Vec<&Object> = tree.nodes.iter().map(|node| node.as_object()).collect();
        let targets = self.match_names(&tree.nodes, &objects, &managers, &mut problems);
        let hooked_owner = self.check_hooks(&objects, &mut problems);
        if !problems.is_empty() {
            return Err(Error::listing(problems));
        }

        targets.iter().rev().for_each(|target| target.bind(&objects));
        self.finish(&tree, &managers);
        if let Some(owner) = hooked_owner {
            self.run_hooks(owner);
        }
        Ok(tree.nodes.swap_remove(0))
    }

    /// Returns the owner, if it has a hook to run.
    fn check_hooks(&self, nodes: &[&Object], problems: &mut Vec<Problem>) -> Option<&Object> {
        let mut check = |object: &Object, node: usize| {
            if !hooks(object).all(|accepts| accepts(self.reader)) {
                let file = &self.cached.scene.nodes[node].file;
                problems.push(Problem::new(file, object.class_name(), ProblemKind::WrongReader));
            }
        };
        for (index, node) in nodes.iter().enumerate() {
            if hooks(node).next().is_some() {
                check(node, index);
                made::record(node);
            }
        }
        let owner = self.owner.filter(|it| hooks(it).next().is_some() && !made::includes(it))?;
        check(owner, 0);
        Some(owner)
    }

    fn finish(&self, tree: &NewTree<H>, managers: &[Retained<AnimationManager>]) {
        // Whether a hook or a timeline may have changed what a placeholder set.
        let mut has_changes = false;
        for finish in &self.cached.last_steps {
            match *finish {
                LastStep::Node(node) => has_changes = self.run_hooks(tree.nodes[node].as_object()),
                LastStep::File(index) => {
                    let instance = &self.cached.scene.instances[index];
                    if let Some(manager) = managers.get(index) {
                        manager.finish_loading();
                    }
                    has_changes |= !instance.animations.channels.is_empty();
                    for property in instance.placement.iter().filter(|_| has_changes) {
                        let value = self.units(tree, instance.root).resolve(property.value.clone());
                        let root = &tree.nodes[instance.root];
                        self.reader.host.set_property(root, &property.name, &value);
                    }
                }
            }
        }
    }

    /// Runs the hook of each class in the object's chain, bases first. Says whether there were any.
    fn run_hooks(&self, object: &Object) -> bool {
        let bases_first = (0..glue::chain(object).count()).rev();
        let classes = bases_first.filter_map(|class| glue::chain(object).nth(class));
        classes.fold(false, |had_hook, glue| {
            glue.loaded(self.reader);
            had_hook || glue.table().hook.is_some()
        })
    }
}

/// For each hook in the object's chain, whether it can be given a reader.
fn hooks(object: &Object) -> impl Iterator<Item = fn(&dyn std::any::Any) -> bool> {
    glue::chain(object).filter_map(|glue| glue.table().hook)
}
