//! A file with its sub-files in place, as flat lists.
//!
//! The reader builds from this, and the derive and the scaffold check against it, so all three agree
//! on what a file means.

use crate::library::File;
use crate::{ControlEvents, Node, Property, Target, Text, Timeline, Track, Value};
use std::sync::Arc;

/// The class whose node is replaced by the root of the file that it names.
const PLACEHOLDER: &str = "CCBFile";

/// Everything that loading one file makes. Nodes are referred to by their index in `nodes`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Parents before children. The root is first.
    pub nodes: Vec<SceneNode>,
    /// The indices of `nodes`, children before parents.
    pub children_first: Vec<usize>,
    /// The names that are aimed at each object. See [`OWNER`](Self::OWNER) and [`ROOT`](Self::ROOT).
    pub outlets: Vec<Outlets>,
    /// Each inclusion of a file, outer before inner.
    pub instances: Vec<Instance>,
}

/// One node to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneNode {
    /// The file that it comes from.
    pub file: Text,
    /// Its class. An empty `CCBFile` is a `CCNode`.
    pub class: Text,
    /// Its script controller.
    pub controller: Option<Text>,
    /// Its regular and custom properties, then any that an including file overrides.
    pub properties: Arc<Vec<Property>>,
    /// Its parent, unless it is the root.
    pub parent: Option<usize>,
    /// The parent's property that it is the content of, such as a scroll view's `container`.
    pub content_of: Option<Text>,
    outlets: Option<usize>,
}

/// The names that files aim at one object. Empty names are left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlets {
    /// The node, or `None` for the owner.
    pub node: Option<usize>,
    /// The file that the object is the root or owner of. `None` for a node that is neither.
    pub file: Option<Text>,
    /// In the order of assignment, so the last of a name wins.
    pub members: Vec<NamedNode>,
    /// Each use of a selector.
    pub selectors: Vec<Selector>,
    /// Custom properties. The last of a name wins.
    pub properties: Vec<Property>,
}

/// A member assignment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedNode {
    /// The file that makes it.
    pub file: Text,
    /// The member.
    pub name: Text,
    /// The node.
    pub node: usize,
}

/// One use of a selector.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selector {
    /// The file that uses it.
    pub file: Text,
    /// The selector.
    pub name: Text,
    /// The menu item or control, or the root of the timeline's file.
    pub sender: usize,
    /// What calls it.
    pub trigger: Trigger,
}

/// What calls a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The sender is activated.
    Menu,
    /// The sender has one of these events.
    Control(ControlEvents),
    /// A timeline reaches a callback keyframe.
    Timeline {
        /// An index into [`Scene::instances`].
        instance: usize,
        /// An index into that instance's timelines.
        timeline: usize,
        /// An index into that timeline's callbacks.
        callback: usize,
    },
}

/// One inclusion of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    /// The file.
    pub file: Text,
    /// The node that its root became.
    pub root: usize,
    /// The instance that includes it.
    pub outer: Option<usize>,
    /// What its animation manager plays.
    pub animations: Arc<Animations>,
}

/// The timelines of one [`Instance`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Animations {
    /// With their callbacks and sounds in order of time.
    pub timelines: Vec<Timeline>,
    /// The id of the one that starts on load.
    pub autoplay: Option<u32>,
    /// Each track, and the node that it moves.
    pub tracks: Vec<(usize, Track)>,
}

/// The file whose nodes are being laid out.
#[derive(Clone, Copy)]
struct Within<'a> {
    file: &'a File,
    instance: usize,
    root_outlets: usize,
}

impl Scene {
    /// The index in `outlets` of the names that any of the files aims at the owner.
    pub const OWNER: usize = 0;
    /// The index in `outlets` of the names that are aimed at the root.
    pub const ROOT: usize = 1;

    pub(crate) fn of(file: &File) -> Self {
        let mut scene = Self::default();
        scene.outlets.push(Outlets::new(None, Some(file.path.clone())));
        scene.add_file(file, None, None, None);
        let mut open: Vec<usize> = Vec::new();
        for (index, node) in scene.nodes.iter().enumerate() {
            while let Some(finished) = open.pop_if(|top| Some(*top) != node.parent) {
                scene.children_first.push(finished);
            }
            open.push(index);
        }
        scene.children_first.extend(open.into_iter().rev());
        scene
    }

    fn add_file(
        &mut self,
        file: &File,
        outer: Option<Within<'_>>,
        parent: Option<usize>,
        content_of: Option<&Text>,
    ) {
        let (root, instance) = (self.nodes.len(), self.instances.len());
        // A file whose root is a placeholder shares that root with the file that replaces it.
        if self.outlets.last().is_none_or(|last| last.node != Some(root)) {
            self.outlets.push(Outlets::new(Some(root), Some(file.path.clone())));
        }
        let within = Within { file, instance, root_outlets: self.outlets.len() - 1 };

        let mut timelines = file.document.timelines.clone();
        for (timeline, each) in timelines.iter_mut().enumerate() {
            each.callbacks.sort_by(|a, b| a.time.total_cmp(&b.time));
            each.sounds.sort_by(|a, b| a.time.total_cmp(&b.time));
            for (callback, key) in each.callbacks.iter().enumerate() {
                if let Some(target) = key.target {
                    let trigger = Trigger::Timeline { instance, timeline, callback };
                    self.add_selector(within, target, &key.name, root, trigger);
                }
            }
        }
        let animations =
            Animations { timelines, autoplay: file.document.autoplay, tracks: Vec::new() };
        self.instances.push(Instance {
            file: file.path.clone(),
            root,
            outer: outer.map(|outer| outer.instance),
            animations: Arc::new(animations),
        });
        self.add_node(&file.document.root, within, parent, content_of);
    }

    fn add_node(
        &mut self,
        node: &Node,
        within: Within<'_>,
        parent: Option<usize>,
        content_of: Option<&Text>,
    ) {
        let index = self.nodes.len();
        let is_placeholder = &*node.class == PLACEHOLDER;
        let mut sub_files = node.sub_files().filter_map(|(property, reference)| {
            Some((property, within.file.sub_files.get(reference)?))
        });
        if is_placeholder && let Some((_, sub_file)) = sub_files.next() {
            self.add_file(sub_file, Some(within), parent, content_of);
        } else {
            self.nodes.push(SceneNode {
                file: within.file.path.clone(),
                class: if is_placeholder { "CCNode".into() } else { node.class.clone() },
                controller: node.controller.clone(),
                properties: Arc::default(),
                parent,
                content_of: content_of.cloned(),
                outlets: (self.instances[within.instance].root == index)
                    .then_some(within.root_outlets),
            });
        }
        for (property, sub_file) in sub_files {
            self.add_file(sub_file, Some(within), Some(index), Some(property));
        }
        self.describe(index, node, within);
        for child in &node.children {
            self.add_node(child, within, Some(index), None);
        }
    }

    /// Applies what `node` says to the node at `index`, which is its own or the one that replaced it.
    fn describe(&mut self, index: usize, node: &Node, within: Within<'_>) {
        let is_own = |property: &&Property| {
            &*node.class != PLACEHOLDER || !matches!(property.value, Value::CcbFile(_))
        };
        let properties = node.properties.iter().filter(is_own).chain(&node.custom);
        Arc::make_mut(&mut self.nodes[index].properties).extend(properties.cloned());

        if !node.custom.is_empty() {
            let outlets = *self.nodes[index].outlets.get_or_insert(self.outlets.len());
            if outlets == self.outlets.len() {
                self.outlets.push(Outlets::new(Some(index), None));
            }
            self.outlets[outlets].properties.extend_from_slice(&node.custom);
        }
        if let Some(member) = node.member.as_ref().filter(|member| !member.name.is_empty()) {
            let named = NamedNode {
                file: within.file.path.clone(),
                name: member.name.clone(),
                node: index,
            };
            self.outlets_of(within, member.target).members.push(named);
        }
        for (name, target, events) in
            node.properties.iter().filter_map(|each| each.value.selector())
        {
            self.add_selector(
                within,
                target,
                name,
                index,
                events.map_or(Trigger::Menu, Trigger::Control),
            );
        }
        let animations = Arc::make_mut(&mut self.instances[within.instance].animations);
        animations.tracks.extend(node.tracks.iter().map(|track| (index, track.clone())));
    }

    fn add_selector(
        &mut self,
        within: Within<'_>,
        target: Target,
        name: &Text,
        sender: usize,
        trigger: Trigger,
    ) {
        if !name.is_empty() {
            let selector =
                Selector { file: within.file.path.clone(), name: name.clone(), sender, trigger };
            self.outlets_of(within, target).selectors.push(selector);
        }
    }

    fn outlets_of(&mut self, within: Within<'_>, target: Target) -> &mut Outlets {
        &mut self.outlets[match target {
            Target::Root => within.root_outlets,
            Target::Owner => Self::OWNER,
        }]
    }
}

impl Outlets {
    fn new(node: Option<usize>, file: Option<Text>) -> Self {
        Self { node, file, members: Vec::new(), selectors: Vec::new(), properties: Vec::new() }
    }

    /// The node that the member `name` ends up bound to.
    #[must_use]
    pub fn member(&self, name: &str) -> Option<&NamedNode> {
        self.members.iter().rfind(|member| &*member.name == name)
    }
}
