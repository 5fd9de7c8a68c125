//! What is worked out once for a file, so that a later load only follows indices.

use super::plan::Plan;
use crate::Object;
use crate::ccb::layout::Units;
use crate::ccb::{Ignored, NameKind, Property, Value};
use crate::object::Class;
use crate::scene::{Vec2, vec2};
use rc_ccbi::Text;
use rc_ccbi::scene::{Scene, SceneNode};
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

pub(in crate::ccb) struct Cached {
    pub(super) scene: Scene,
    /// One for each of the scene's nodes.
    pub(super) recipes: Vec<NodeRecipe>,
    /// What follows binding, in cocos2d-x's order: children before parents.
    pub(super) last_steps: Vec<LastStep>,
    pub(super) has_timelines: bool,
    /// For each of the scene's outlets, a plan for each class that has been its target.
    plans: Vec<RefCell<Vec<ClassAndPlan>>>,
}

type ClassAndPlan = (*const Class, Rc<Plan>);

/// How to make one node.
pub(super) struct NodeRecipe {
    /// An index into the reader's registered classes.
    pub(super) registered: Option<usize>,
    /// Whether any of its properties depends on the size of its parent.
    pub(super) is_relative: bool,
    /// The properties that have keyframes.
    pub(super) animated: Vec<Text>,
    /// How many of the scene's files have timelines, and either animate it or have it as their root.
    pub(super) files_playing_on_it: usize,
    /// Its class and the properties that that has no place for, if it lacks a place for any.
    lost: OnceCell<Box<(&'static str, Vec<Text>)>>,
    /// For the last load.
    resolved: RefCell<Option<Rc<Resolved>>>,
}

/// A node's properties, in points.
pub(super) struct Resolved {
    units: Units,
    pub(super) properties: Arc<Vec<Property>>,
    /// The size that they give a node that does not size itself, if any.
    pub(super) size: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub(super) enum LastStep {
    /// Runs the hooks of this node.
    Node(usize),
    /// Starts this instance's timeline, and gives its root the placeholder's properties again.
    File(usize),
}

impl Cached {
    pub(in crate::ccb) fn new(scene: Scene, names: &HashMap<String, usize>) -> Self {
        let recipe = |node: &SceneNode| {
            let mut classes = node.controller.iter().chain([&node.class]);
            NodeRecipe {
                registered: classes.find_map(|name| names.get(&**name).copied()),
                is_relative: node.properties.iter().any(|property| property.value.is_relative()),
                animated: Vec::new(),
                files_playing_on_it: 0,
                lost: OnceCell::new(),
                resolved: RefCell::new(None),
            }
        };
        let mut recipes: Vec<NodeRecipe> = scene.nodes.iter().map(recipe).collect();
        for instance in scene.instances.iter().filter(|it| !it.animations.timelines.is_empty()) {
            let data = &instance.animations;
            let nodes = data.channels.iter().map(|channel| channel.node).chain([instance.root]);
            for node in BTreeSet::from_iter(nodes) {
                recipes[node].files_playing_on_it += 1;
            }
            let tracks = data.scores.iter().flat_map(|score| &score.tracks);
            for channel in BTreeSet::from_iter(tracks.map(|(channel, _)| *channel)) {
                let channel = &data.channels[channel];
                recipes[channel.node].animated.push(channel.property.clone());
            }
        }
        Self {
            last_steps: last_steps(&scene),
            has_timelines: scene.instances.iter().any(|it| !it.animations.timelines.is_empty()),
            plans: scene.outlets.iter().map(|_| RefCell::default()).collect(),
            recipes,
            scene,
        }
    }

    pub(super) fn plan(&self, outlets: usize, target: Option<&Object>) -> Rc<Plan> {
        let class = target.map_or(ptr::null(), |target| ptr::from_ref(target.class()));
        let plans = &self.plans[outlets];
        if let Some((_, plan)) = plans.borrow().iter().find(|(known, _)| *known == class) {
            return plan.clone();
        }
        let plan = Rc::new(Plan::new(&self.scene, &self.scene.outlets[outlets], target));
        plans.borrow_mut().push((class, plan.clone()));
        plan
    }

    pub(in crate::ccb) fn list_ignored(&self, all: &mut BTreeSet<Ignored>) {
        for plans in &self.plans {
            all.extend(plans.borrow().iter().flat_map(|(_, plan)| &plan.ignored).cloned());
        }
        for (node, recipe) in self.scene.nodes.iter().zip(&self.recipes) {
            let Some((class, lost)) = recipe.lost.get().map(Box::as_ref) else { continue };
            // The plans have dealt with those that a field could take.
            let offered = node.outlets.iter().flat_map(|&at| &self.scene.outlets[at].properties);
            let offered: HashSet<&Text> = offered.map(|each| &each.property.name).collect();
            all.extend(lost.iter().filter(|name| !offered.contains(name)).map(|name| {
                let (file, name) = (node.file.to_string(), name.to_string());
                Ignored { file, class: Some(class), kind: NameKind::Property, name }
            }));
        }
    }
}

impl NodeRecipe {
    /// The node's properties in points. Most loads have the same units as the one before.
    pub(super) fn resolve(&self, node: &SceneNode, units: Units) -> Rc<Resolved> {
        let mut last = self.resolved.borrow_mut();
        last.take_if(|last| self.is_relative && last.units != units);
        last.get_or_insert_with(|| Rc::new(Resolved::new(node, units))).clone()
    }

    pub(super) fn note_lost_properties(
        &self,
        node: &SceneNode,
        class: &'static str,
        is_lost: impl Fn(&str) -> bool,
    ) {
        if self.lost.get().is_none() {
            let names = node.properties.iter().map(|property| property.name.clone());
            _ = self.lost.set(Box::new((class, names.filter(|name| is_lost(name)).collect())));
        }
    }
}

fn last_steps(scene: &Scene) -> Vec<LastStep> {
    let mut last_steps: Vec<LastStep> = Vec::new();
    let (mut open_nodes, mut open_files) = (Vec::<usize>::new(), Vec::<usize>::new());
    let mut files = (0..scene.instances.len()).peekable();
    // One step past the last node closes them all.
    for index in 0..=scene.nodes.len() {
        let parent = scene.nodes.get(index).and_then(|node| node.parent);
        while let Some(node) = open_nodes.pop_if(|open| Some(*open) != parent) {
            last_steps.push(LastStep::Node(node));
            while let Some(file) = open_files.pop_if(|file| scene.instances[*file].root == node) {
                last_steps.push(LastStep::File(file));
            }
        }
        open_nodes.push(index);
        open_files
            .extend(std::iter::from_fn(|| files.next_if(|&it| scene.instances[it].root == index)));
    }
    last_steps
}

/// A button's or a nine-part sprite's preferred size and a label's dimensions are its content size,
/// unless they are left at zero.
fn size_in(properties: &[Property]) -> Option<Vec2> {
    let last = |name: &str| {
        properties.iter().rev().find_map(|property| match property.value {
            Value::Size(width, height, _) if &*property.name == name => Some(vec2(width, height)),
            _ => None,
        })
    };
    let mut wanted = ["preferedSize", "dimensions"].into_iter().filter_map(last);
    wanted.find(|size| size.x != 0.0 && size.y != 0.0).or_else(|| last("contentSize"))
}

impl Resolved {
    fn new(node: &SceneNode, units: Units) -> Self {
        let mut properties = node.properties.clone();
        for (at, property) in node.properties.iter().enumerate() {
            let value = units.resolve(property.value.clone());
            if value != property.value {
                Arc::make_mut(&mut properties)[at].value = value;
            }
        }
        Self { units, size: size_in(&properties), properties }
    }
}
