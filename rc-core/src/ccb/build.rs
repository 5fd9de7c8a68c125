//! One load. Everything that can fail comes before anything that changes the owner.

use super::glue::{self, Expected};
use super::plan::Plan;
use super::{
    Action, AnimationManager, Error, Host, Ignored, NameKind, Problem, ProblemKind, Reader, credit,
};
use crate::object::Class;
use crate::{Object, ObjectExt, Pool, Retained, autoreleasepool};
use rc_ccbi::{Outlets, Scene, Trigger};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::panic::Location;
use std::ptr;
use std::rc::Rc;

/// A scene, and what earlier loads have worked out about it.
pub(super) struct Cached {
    scene: Scene,
    /// For each node, an index into the reader's registered classes.
    registered: Vec<Option<usize>>,
    /// For each of the scene's outlets, a plan for each class that has been its target.
    plans: Vec<RefCell<Vec<ClassAndPlan>>>,
}

type ClassAndPlan = (*const Class, Rc<Plan>);

impl Cached {
    pub(super) fn new(scene: Scene, names: &HashMap<String, usize>) -> Self {
        let registered = scene.nodes.iter().map(|node| {
            node.controller.iter().chain([&node.class]).find_map(|name| names.get(&**name).copied())
        });
        Self {
            registered: registered.collect(),
            plans: scene.outlets.iter().map(|_| RefCell::default()).collect(),
            scene,
        }
    }

    fn plan(&self, outlets: usize, target: Option<&Object>) -> Rc<Plan> {
        let class = target.map_or(ptr::null(), |target| ptr::from_ref(target.class()));
        let plans = &self.plans[outlets];
        if let Some((_, plan)) = plans.borrow().iter().find(|(known, _)| *known == class) {
            return plan.clone();
        }
        let plan = Rc::new(Plan::new(&self.scene, &self.scene.outlets[outlets], target));
        plans.borrow_mut().push((class, plan.clone()));
        plan
    }

    pub(super) fn list_ignored(&self, all: &mut BTreeSet<Ignored>) {
        for plans in &self.plans {
            all.extend(plans.borrow().iter().flat_map(|(_, plan)| &plan.ignored).cloned());
        }
    }
}

pub(super) struct Load<'a, H: Host> {
    pub(super) reader: &'a Reader<H>,
    pub(super) cached: &'a Cached,
    pub(super) owner: Option<&'a Object>,
    /// The user's call, for the leak report.
    pub(super) site: &'static Location<'static>,
}

/// An object, the names that are aimed at it, and how they match.
struct Target<'a> {
    object: &'a Object,
    outlets: &'a Outlets,
    plan: Rc<Plan>,
}

impl<H: Host> Load<'_, H> {
    pub(super) fn run(&self, root: &Expected) -> Result<Retained<H::Node>, Error> {
        let scene = &self.cached.scene;
        // A pool of their own leaves each node with only the counts that the tree gives it.
        let nodes = autoreleasepool(|pool| self.make_nodes(pool))?;
        let objects: Vec<&Object> = nodes.iter().map(|node| node.as_object()).collect();
        let managers = AnimationManager::for_scene(scene, &objects, self.site);

        let mut problems: Vec<Problem> = Vec::new();
        if !(root.fits)(objects[0]) {
            let (file, kind) = (&scene.instances[0].file, ProblemKind::WrongRoot(root.name));
            problems.push(Problem::new(file, objects[0].class_name(), kind));
        }
        let mut targets: Vec<Target<'_>> = Vec::with_capacity(scene.outlets.len());
        for (index, outlets) in scene.outlets.iter().enumerate() {
            let object = outlets.node.map_or(self.owner, |node| Some(objects[node]));
            let plan = self.cached.plan(index, object);
            if let Some(object) = object {
                let target = Target { object, outlets, plan };
                self.check_fields(&target, &objects, &mut problems);
                self.add_actions(&target, &nodes, &managers, &mut problems);
                targets.push(target);
            }
        }
        let hooked = self.check_hooks(&objects, &mut problems);
        Error::unless_empty(problems)?;

        self.build_tree(&nodes, &managers);
        targets.iter().rev().for_each(|target| target.bind(&objects));
        for object in hooked {
            let bases_first = (0..glue::chain(object).count()).rev();
            let classes = bases_first.filter_map(|class| glue::chain(object).nth(class));
            classes.for_each(|glue| glue.loaded(self.reader));
        }
        Ok(nodes[0].clone())
    }

    fn make_nodes(&self, pool: &Pool) -> Result<Vec<Retained<H::Node>>, Error> {
        let Reader { host, classes, plain_nodes, .. } = self.reader;
        let mut nodes: Vec<Retained<H::Node>> = Vec::with_capacity(self.cached.registered.len());
        let mut problems: Vec<Problem> = Vec::new();
        for (node, registered) in self.cached.scene.nodes.iter().zip(&self.cached.registered) {
            let made = match registered {
                Some(class) => (classes[*class].make)(pool)
                    .map_err(|error| ProblemKind::CreateFailed(error.to_string())),
                None => (host.make_node(pool, &node.class))
                    .or_else(|| plain_nodes.then(|| host.make_node(pool, "CCNode"))?)
                    // Not `ok_or`, which would make and drop the error for every node.
                    .map_or_else(|| Err(ProblemKind::UnknownClass), Ok),
            };
            match made {
                Ok(made) => {
                    credit(made.as_object(), self.site);
                    nodes.push(made);
                }
                Err(kind) => problems.push(Problem::new(&node.file, &node.class, kind)),
            }
        }
        Error::unless_empty(problems).map(|()| nodes)
    }

    fn check_fields(&self, target: &Target<'_>, nodes: &[&Object], problems: &mut Vec<Problem>) {
        problems.extend_from_slice(&target.plan.problems);
        for (glue, plan) in glue::chain(target.object).zip(&target.plan.classes) {
            if !glue.members_fit(&plan.members, nodes) {
                let chosen = glue.table().members.iter().zip(&plan.members);
                problems.extend(chosen.filter_map(|(spec, &node)| {
                    let file = &target.outlets.member(spec.name)?.file;
                    target.misfit(file, NameKind::Member, spec.name, &spec.class, nodes[node])
                }));
            }
        }
    }

    fn add_actions(
        &self,
        target: &Target<'_>,
        nodes: &[Retained<H::Node>],
        managers: &[Retained<AnimationManager>],
        problems: &mut Vec<Problem>,
    ) {
        for &(index, handler @ (class, at)) in &target.plan.selectors {
            let selector = &target.outlets.selectors[index];
            let (file, sender) = (&selector.file, nodes[selector.sender].as_object());
            problems.extend(glue::chain(target.object).nth(class).and_then(|glue| {
                let spec = &glue.table().selectors[at];
                target.misfit(file, NameKind::Selector, spec.name, &(spec.sender)(), sender)
            }));

            let mut action = Action {
                target: target.object.weak(),
                sender: sender.weak(),
                handler,
                events: None,
            };
            match selector.trigger {
                Trigger::Menu => {}
                Trigger::Control(events) => action.events = Some(events),
                Trigger::Timeline { instance, timeline, callback } => {
                    managers[instance].set_action(timeline, callback, action);
                    continue;
                }
            }
            if !self.reader.host.add_action(&nodes[selector.sender], action) {
                let kind = ProblemKind::CannotSend(selector.name.to_string());
                problems.push(Problem::new(file, sender.class_name(), kind));
            }
        }
    }

    /// Returns the objects that have a hook to run, in order.
    fn check_hooks<'a>(
        &'a self,
        nodes: &[&'a Object],
        problems: &mut Vec<Problem>,
    ) -> Vec<&'a Object> {
        let scene = &self.cached.scene;
        let classes = &self.reader.classes;
        let is_registered = |owner: &Object| classes.iter().any(|each| (each.class.fits)(owner));
        let owner = self.owner.filter(|owner| !is_registered(owner));
        let nodes = scene.children_first.iter().map(|&at| (nodes[at], at));

        let mut hooked: Vec<&Object> = Vec::new();
        for (object, at) in nodes.chain(owner.map(|owner| (owner, 0))) {
            let mut hooks = glue::chain(object).filter_map(|glue| glue.table().hook).peekable();
            if hooks.peek().is_some() {
                hooked.push(object);
            }
            if !hooks.all(|accepts| accepts(self.reader)) {
                let file = &scene.nodes[at].file;
                problems.push(Problem::new(file, object.class_name(), ProblemKind::WrongReader));
            }
        }
        hooked
    }

    fn build_tree(&self, nodes: &[Retained<H::Node>], managers: &[Retained<AnimationManager>]) {
        let (host, scene) = (&self.reader.host, &self.cached.scene);
        for (node, described) in nodes.iter().zip(&scene.nodes) {
            host.set_properties(node, &described.properties);
            match (described.parent, &described.content_of) {
                (Some(parent), None) => host.add_child(&nodes[parent], node),
                (Some(parent), Some(property)) => host.set_content(&nodes[parent], property, node),
                (None, _) => {}
            }
        }
        // Inner files go first, so that a root which two files share keeps the outer one's manager.
        for (manager, instance) in managers.iter().zip(&scene.instances).rev() {
            host.set_animations(&nodes[instance.root], manager);
        }
    }
}

impl Target<'_> {
    fn misfit(
        &self,
        file: &str,
        kind: NameKind,
        name: &'static str,
        expected: &Expected,
        node: &Object,
    ) -> Option<Problem> {
        (!(expected.fits)(node)).then(|| {
            let (expected, found) = (expected.name, node.class_name());
            let kind = ProblemKind::WrongClass { kind, name, expected, found };
            Problem::new(file, self.object.class_name(), kind)
        })
    }

    fn bind(&self, nodes: &[&Object]) {
        for (glue, plan) in glue::chain(self.object).zip(&self.plan.classes) {
            glue.bind_members(&plan.members, nodes);
            for &(index, at) in &plan.properties {
                glue.set_property(index, &self.outlets.properties[at].value);
            }
        }
    }
}
