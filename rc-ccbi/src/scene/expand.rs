//! Putting sub-files in place, by the rules of cocos2d-x's reader.

use super::file::{File, PLACEHOLDER};
use super::stock::{is_stock_property, likely_base, stock_class};
use super::{
    Animations, Assignment, Instance, NamedNode, Outlets, Scene, SceneNode, Selector, Trigger,
};
use crate::{Node, Platform, PositionUnit, Property, ScaleUnit, Target, Text, Value};
use std::sync::Arc;

/// The file whose nodes are being added.
#[derive(Clone, Copy)]
struct Within<'a> {
    file: &'a File,
    instance: usize,
    root_outlets: usize,
}

/// Where a node goes. See the fields of [`SceneNode`].
#[derive(Clone, Copy, Default)]
struct Attachment<'a> {
    parent: Option<usize>,
    container: Option<usize>,
    content_of: Option<&'a Text>,
}

impl Scene {
    pub(super) fn of(file: &File) -> Self {
        let mut scene = Self::default();
        scene.outlets.push(Outlets::new(None, Some(file.path.clone())));
        scene.add_file(file, None, Attachment::default());
        scene
    }

    fn add_file(&mut self, file: &File, outer: Option<Within<'_>>, at: Attachment<'_>) {
        let (root, instance) = (self.nodes.len(), self.instances.len());
        // A file whose root is a placeholder shares that root with the file that replaces it.
        if self.outlets.last().is_none_or(|last| last.node != Some(root)) {
            self.outlets.push(Outlets::new(Some(root), Some(file.path.clone())));
        }
        let within = Within { file, instance, root_outlets: self.outlets.len() - 1 };

        let animations = Animations::of(&file.document);
        for (timeline, each) in animations.timelines.iter().enumerate() {
            for (callback, key) in each.callbacks.iter().enumerate() {
                if let Some(target) = key.target {
                    let trigger = Trigger::Timeline { instance, timeline, callback };
                    self.add_selector(within, target, &key.name, root, trigger);
                }
            }
        }
        self.instances.push(Instance {
            file: file.path.clone(),
            root,
            outer: outer.map(|outer| outer.instance),
            placement: Vec::new(),
            animations: Arc::new(animations),
        });
        self.add_node(&file.document.root, within, at);
    }

    fn add_node(&mut self, node: &Node, within: Within<'_>, at: Attachment<'_>) {
        let index = self.nodes.len();
        let is_placeholder = &*node.class == PLACEHOLDER;
        let replacement = within.file.replacement(node);
        if let Some(sub_file) = replacement {
            let instance = self.instances.len();
            self.add_file(sub_file, Some(within), at);
            self.place(instance, node);
        } else {
            self.add_own_node(node, within, at);
        }
        let mut container = Some(index);
        for (property, sub_file) in within.file.included_by(node).skip(replacement.iter().len()) {
            let content_of = (!is_placeholder).then_some(property);
            if content_of.is_some() {
                container = Some(self.nodes.len());
            }
            // A sub-file is laid out in the parent of the node that names it.
            self.add_file(
                sub_file,
                Some(within),
                Attachment { parent: Some(index), content_of, ..at },
            );
        }
        self.add_names(index, node, within);
        if !node.tracks.is_empty() {
            Arc::make_mut(&mut self.instances[within.instance].animations).add_tracks(index, node);
        }
        for child in &node.children {
            self.add_node(
                child,
                within,
                Attachment { parent: Some(index), container, content_of: None },
            );
        }
    }

    fn add_own_node(&mut self, node: &Node, within: Within<'_>, at: Attachment<'_>) {
        let index = self.nodes.len();
        let is_placeholder = &*node.class == PLACEHOLDER;
        let class = if is_placeholder { "CCNode".into() } else { node.class.clone() };
        let stock = stock_class(&class);
        let base = stock.unwrap_or_else(|| likely_base(&node.properties));

        let mut properties: Vec<Property> =
            Vec::with_capacity(node.properties.len() + node.custom.len());
        let mut assigned: Vec<Assignment> = Vec::new();
        for property in applied(node) {
            match (&*property.name, &property.value) {
                (_, Value::CcbFile(_)) if is_placeholder => continue,
                ("scale", &Value::Float(scale)) if base == "ScrollView" => {
                    let value = Value::ScaleLock(scale, scale, ScaleUnit::Absolute);
                    properties.push(Property { value, ..property.clone() });
                    continue;
                }
                // Version 2's name, which has the opposite sense.
                ("isRelativeAnchorPoint", &Value::Check(is_relative)) => properties.push(
                    Property::new("ignoreAnchorPointForPosition", Value::Check(!is_relative)),
                ),
                ("tag" | "visible" | "ignoreAnchorPointForPosition", _) => {}
                // The engine offers a plug-in's numbers, flags and strings as custom properties.
                (
                    name,
                    Value::Integer(_) | Value::Float(_) | Value::Check(_) | Value::String(_),
                ) => {
                    let is_stock = is_stock_property(name);
                    if !is_stock || stock.is_none() {
                        assigned.push(Assignment { property: property.clone(), is_stock });
                    }
                }
                _ => {}
            }
            properties.push(property.clone());
        }
        self.nodes.push(SceneNode {
            file: within.file.path.clone(),
            class,
            base,
            controller: node.controller.clone(),
            properties: Arc::new(properties),
            parent: at.parent,
            container: at.container,
            content_of: at.content_of.cloned(),
            outlets: (self.instances[within.instance].root == index).then_some(within.root_outlets),
        });
        self.assign(index, assigned);
    }

    /// Gives a sub-file's root all that it takes from the placeholder that it replaces.
    fn place(&mut self, instance: usize, placeholder: &Node) {
        let own_or = |name: &str, default: Value| {
            let own = applied(placeholder).rfind(|each| &*each.name == name);
            own.cloned().unwrap_or_else(|| Property::new(name, default))
        };
        let placement = vec![
            own_or("position", Value::Position(0.0, 0.0, PositionUnit::BottomLeft)),
            own_or("rotation", Value::Degrees(0.0)),
            own_or("scale", Value::ScaleLock(1.0, 1.0, ScaleUnit::Absolute)),
            own_or("tag", Value::Integer(-1)),
            Property::new("visible", Value::Check(true)),
        ];
        let instance = &mut self.instances[instance];
        Arc::make_mut(&mut self.nodes[instance.root].properties).extend_from_slice(&placement);
        instance.placement = placement;
    }

    /// Adds the names that `node` gives to the node at `index`, which may have replaced it.
    fn add_names(&mut self, index: usize, node: &Node, within: Within<'_>) {
        Arc::make_mut(&mut self.nodes[index].properties).extend_from_slice(&node.custom);
        let custom = node.custom.iter().cloned();
        self.assign(index, custom.map(|it| Assignment { property: it, is_stock: false }).collect());

        if let Some(member) = node.member.as_ref().filter(|member| !member.name.is_empty()) {
            let (file, name) = (within.file.path.clone(), member.name.clone());
            let members = &mut self.outlets_of(within, member.target).members;
            members.push(NamedNode { file, name, node: index });
        }
        for (name, target, events) in applied(node).filter_map(|each| each.value.selector()) {
            let trigger = events.map_or(Trigger::Menu, Trigger::Control);
            self.add_selector(within, target, name, index, trigger);
        }
    }

    fn assign(&mut self, index: usize, mut properties: Vec<Assignment>) {
        if !properties.is_empty() {
            let outlets = *self.nodes[index].outlets.get_or_insert(self.outlets.len());
            if outlets == self.outlets.len() {
                self.outlets.push(Outlets::new(Some(index), None));
            }
            let all = &mut self.outlets[outlets].properties;
            all.reserve_exact(properties.len());
            all.append(&mut properties);
        }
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

/// The regular properties that cocos2d-x applies. It takes those for touch devices everywhere.
fn applied(node: &Node) -> impl DoubleEndedIterator<Item = &Property> {
    node.properties.iter().filter(|property| property.platform != Platform::Mac)
}
