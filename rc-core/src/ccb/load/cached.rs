//! What is worked out once for a file, so that a later load only follows indices.

use super::plan::Plan;
use crate::Object;
use crate::ccb::layout::{Frame, is_relative};
use crate::ccb::stock::{self, Maker, Stored};
use crate::ccb::{Ignored, NameKind, Property, Value};
use crate::object::Class;
use rc_ccbi::scene::{Scene, SceneNode};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

pub(in crate::ccb) struct Cached {
    pub(super) scene: Scene,
    /// One for each of the scene's nodes.
    pub(super) steps: Vec<Step>,
    /// What follows binding, in cocos2d-x's order: children before parents.
    pub(super) finishes: Vec<Finish>,
    /// Whether anything depends on the size of a node.
    pub(super) needs_sizes: bool,
    pub(super) has_timelines: bool,
    /// Whether any node is made by a factory of the user's or the host's.
    pub(super) has_factories: bool,
    /// Whether any name is aimed at anything.
    pub(super) has_names: bool,
    /// For each of the scene's outlets, a plan for each class that has been its target.
    plans: Vec<RefCell<Vec<ClassAndPlan>>>,
}

type ClassAndPlan = (*const Class, Rc<Plan>);

/// How to make one node.
pub(super) struct Step {
    /// Its place among the scene's nodes.
    pub(super) index: usize,
    /// An index into the reader's registered classes.
    pub(super) registered: Option<usize>,
    /// For a stock class, if it is not registered and the host is the stock one.
    pub(super) maker: Option<Maker>,
    /// Its parent, if it is an ordinary child.
    pub(super) parent: Option<usize>,
    /// Whether its size must be settled: others depend on it, or it is a layer that has none.
    pub(super) needs_size: bool,
    pub(super) has_keyframes: bool,
    /// The class that it was last made as, if that has no place for properties.
    pub(super) without_properties: Cell<Option<&'static str>>,
    pub(super) layout: Layout,
}

pub(super) enum Layout {
    Fixed(Resolved),
    Relative(LastResolved),
}

/// For the size that the node's container had in the last load.
pub(super) type LastResolved = RefCell<Option<Rc<Resolved>>>;

/// A node's properties, in points.
pub(super) struct Resolved {
    frame: Frame,
    pub(super) properties: Arc<Vec<Property>>,
    /// The size that they give it, if any.
    pub(super) size: Option<Value>,
    stored: OnceCell<Stored>,
}

#[derive(Clone, Copy)]
pub(super) enum Finish {
    /// Runs the hooks of this node.
    Node(usize),
    /// Starts this instance's timeline, and gives its root the placeholder's properties again.
    File(usize),
}

impl Cached {
    pub(in crate::ccb) fn new(
        scene: Scene,
        names: &HashMap<String, usize>,
        resolution_scale: f32,
        has_stock_host: bool,
    ) -> Self {
        let step = |(index, node): (usize, &SceneNode)| {
            let mut classes = node.controller.iter().chain([&node.class]);
            let layout = if node.properties.iter().any(|property| is_relative(&property.value)) {
                Layout::Relative(RefCell::default())
            } else {
                Layout::Fixed(Resolved::new(node, Frame { container: None, resolution_scale }))
            };
            let registered = classes.find_map(|name| names.get(&**name).copied());
            Step {
                index,
                registered,
                maker: stock::maker(&node.class).filter(|_| has_stock_host && registered.is_none()),
                parent: node.parent.filter(|_| node.content_of.is_none()),
                needs_size: fills_the_window(node) && size_in(&node.properties).is_none(),
                has_keyframes: false,
                without_properties: Cell::new(None),
                layout,
            }
        };
        let mut steps: Vec<Step> = scene.nodes.iter().enumerate().map(step).collect();

        let mut relative: Vec<usize> = (0..steps.len())
            .filter(|&at| matches!(steps[at].layout, Layout::Relative(_)))
            .collect();
        for data in scene.instances.iter().map(|instance| &instance.animations) {
            let channels = data.channels.iter();
            let moved = channels.filter(|channel| channel.base.as_ref().is_some_and(is_relative));
            relative.extend(moved.map(|channel| channel.node));
            for (channel, _) in data.scores.iter().flat_map(|score| &score.tracks) {
                steps[data.channels[*channel].node].has_keyframes = true;
            }
        }
        for container in relative.iter().filter_map(|&at| scene.nodes[at].container) {
            steps[container].needs_size = true;
        }

        // The stock classes have no hooks and take no names.
        let finishes = finishes(&scene, |at| steps[at].maker.is_none());
        Self {
            finishes,
            needs_sizes: !relative.is_empty(),
            has_timelines: scene.instances.iter().any(|it| !it.animations.timelines.is_empty()),
            has_factories: steps.iter().any(|step| step.maker.is_none()),
            has_names: scene.outlets.iter().any(|outlets| !outlets.is_empty()),
            plans: scene.outlets.iter().map(|_| RefCell::default()).collect(),
            steps,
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
        for (node, step) in self.scene.nodes.iter().zip(&self.steps) {
            let class @ Some(_) = step.without_properties.get() else { continue };
            // The plans have dealt with those that a field could take.
            let offered = node.outlets.iter().flat_map(|&at| &self.scene.outlets[at].properties);
            let offered: HashSet<&str> = offered.map(|each| &*each.property.name).collect();
            let names = node.properties.iter().map(|property| &*property.name);
            all.extend(names.filter(|name| *name != "tag" && !offered.contains(name)).map(
                |name| {
                    let (file, name) = (node.file.to_string(), name.to_owned());
                    Ignored { file, class, kind: NameKind::Property, name }
                },
            ));
        }
    }
}

fn finishes(scene: &Scene, may_have_hook: impl Fn(usize) -> bool) -> Vec<Finish> {
    let mut finishes: Vec<Finish> = Vec::new();
    let (mut open_nodes, mut open_files) = (Vec::<usize>::new(), Vec::<usize>::new());
    let mut files = (0..scene.instances.len()).peekable();
    // One step past the last node closes them all.
    for index in 0..=scene.nodes.len() {
        let parent = scene.nodes.get(index).and_then(|node| node.parent);
        while let Some(node) = open_nodes.pop_if(|open| Some(*open) != parent) {
            finishes.extend(may_have_hook(node).then_some(Finish::Node(node)));
            while let Some(file) = open_files.pop_if(|file| scene.instances[*file].root == node) {
                finishes.push(Finish::File(file));
            }
        }
        open_nodes.push(index);
        open_files
            .extend(std::iter::from_fn(|| files.next_if(|&it| scene.instances[it].root == index)));
    }
    finishes
}

/// Whether cocos2d-x makes this node as large as the window, unless its file gives it a size.
pub(super) fn fills_the_window(node: &SceneNode) -> bool {
    matches!(node.base, "Layer" | "LayerColor" | "LayerGradient" | "Menu")
}

/// A button's or a nine-part sprite's preferred size and a label's dimensions are its content size,
/// unless they are left at zero.
fn size_in(properties: &[Property]) -> Option<&Value> {
    let last = |name: &str| {
        let is_it = |it: &&Property| &*it.name == name && matches!(it.value, Value::Size(..));
        properties.iter().rfind(is_it).map(|property| &property.value)
    };
    let is_set = |size: &&Value| match size {
        Value::Size(width, height, _) => is_relative(size) || (*width != 0.0 && *height != 0.0),
        _ => false,
    };
    let wanted = ["preferedSize", "dimensions"].into_iter().filter_map(last).find(is_set);
    wanted.or_else(|| last("contentSize"))
}

impl Resolved {
    fn new(node: &SceneNode, frame: Frame) -> Self {
        let mut properties = node.properties.clone();
        for (at, property) in node.properties.iter().enumerate() {
            let value = frame.resolve(property.value.clone());
            if value != property.value {
                Arc::make_mut(&mut properties)[at].value = value;
            }
        }
        Self { frame, size: size_in(&properties).cloned(), properties, stored: OnceCell::new() }
    }

    /// Reuses the `last` one if the frame is the same.
    pub(super) fn shared(last: &LastResolved, node: &SceneNode, frame: Frame) -> Rc<Self> {
        let mut last = last.borrow_mut();
        last.take_if(|last| last.frame != frame);
        last.get_or_insert_with(|| Rc::new(Self::new(node, frame))).clone()
    }

    #[inline]
    pub(super) fn stored(&self) -> &Stored {
        self.stored.get_or_init(|| Stored::new(&self.properties, self.size.as_ref()))
    }
}
