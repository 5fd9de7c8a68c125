//! One file, as data.

use crate::{Easing, KeyValue, Value};
use std::sync::Arc;

/// A string. A file stores each one once, and so does a [`Document`].
pub type Text = Arc<str>;

/// The contents of one `.ccbi` file.
///
/// ```
/// # use rc_ccbi::*;
/// let bytes = Document::new(Node::new("CCLayer")).write().unwrap();
/// assert_eq!(&*Document::read(&bytes).unwrap().root.class, "CCLayer");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The version that it was read from. Writing ignores this.
    pub version: u32,
    /// Whether it was published for a script. Its nodes then name controllers, not custom classes.
    pub js_controlled: bool,
    /// The timelines, which the format calls sequences.
    pub timelines: Vec<Timeline>,
    /// The id of the timeline that starts on load.
    pub autoplay: Option<u32>,
    /// The root node.
    pub root: Node,
}

/// A node and its subtree.
///
/// ```
/// # use rc_ccbi::*;
/// let menu = Node::new("CCMenu").with_child(Node::new("CCMenuItemImage"));
/// assert_eq!(Document::new(menu).nodes().count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The custom class if there is one, or else the stock class.
    pub class: Text,
    /// The script controller, if the file is script-controlled and the node has one.
    pub controller: Option<Text>,
    /// The member that this node is assigned to.
    pub member: Option<Member>,
    /// Its animated properties. A track may name a timeline that the file does not declare.
    pub tracks: Vec<Track>,
    /// Its regular properties.
    pub properties: Vec<Property>,
    /// The editor's custom properties.
    pub custom: Vec<Property>,
    /// Its children.
    pub children: Vec<Node>,
}

/// Whom a member or selector belongs to.
///
/// ```
/// # use rc_ccbi::*;
/// let back = Value::Block("onBack:".into(), Some(Target::Owner));
/// assert_eq!(back.selector().unwrap().1, Target::Owner);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The root node of the same file.
    Root,
    /// The object that the outermost load was given.
    Owner,
}

/// A member assignment.
///
/// ```
/// # use rc_ccbi::*;
/// let logo = Node::new("CCSprite").with_member(Target::Root, "m_logo");
/// assert_eq!(logo.member, Some(Member { target: Target::Root, name: "m_logo".into() }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// Whose member it is.
    pub target: Target,
    /// Any text. It may be empty, which means no assignment.
    pub name: Text,
}

/// A named value.
///
/// ```
/// # use rc_ccbi::*;
/// let node = Node::new("CCNode").with_property("tag", Value::Integer(7));
/// assert_eq!(node.properties, [Property::new("tag", Value::Integer(7))]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// Such as `position`.
    pub name: Text,
    /// Where the editor meant it to apply.
    pub platform: Platform,
    /// The value.
    pub value: Value,
}

/// Where a property applies.
///
/// ```
/// # use rc_ccbi::*;
/// let everywhere = Property::new("mouseEnabled", Value::Check(true));
/// let on_desktops = Property { platform: Platform::Mac, ..everywhere };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    /// Everywhere.
    All,
    /// On touch devices.
    Ios,
    /// On desktops. cocos2d-x leaves these out, and takes those for touch devices everywhere.
    Mac,
}

/// A named animation of the whole file.
///
/// ```
/// # use rc_ccbi::*;
/// let idle = Timeline { chained: Some(0), ..Timeline::new(0, "Idle", 2.0) };
/// let root = Node::new("CCLayer");
/// let loops_on_load = Document { timelines: vec![idle], autoplay: Some(0), ..Document::new(root) };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// What tracks, `chained` and `autoplay` call it.
    pub id: u32,
    /// What code calls it.
    pub name: Text,
    /// In seconds.
    pub duration: f32,
    /// The timeline that plays next. A timeline loops by naming itself.
    pub chained: Option<u32>,
    /// Selectors to call on the way.
    pub callbacks: Vec<CallbackKey>,
    /// Sounds to play on the way.
    pub sounds: Vec<Sound>,
}

/// A selector that a timeline calls.
///
/// ```
/// # use rc_ccbi::*;
/// let mut jump = Timeline::new(0, "Jump", 1.0);
/// jump.callbacks.push(CallbackKey { time: 0.5, name: "onTop".into(), target: Some(Target::Root) });
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CallbackKey {
    /// In seconds from the start.
    pub time: f32,
    /// The selector.
    pub name: Text,
    /// Whose selector it is.
    pub target: Option<Target>,
}

/// A sound that a timeline plays.
///
/// ```
/// # use rc_ccbi::*;
/// let mut jump = Timeline::new(0, "Jump", 1.0);
/// jump.sounds.push(Sound { time: 0.0, file: "hop.wav".into(), pitch: 1.0, pan: 0.0, gain: 1.0 });
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// In seconds from the start.
    pub time: f32,
    /// The sound file.
    pub file: Text,
    /// 1 is unchanged.
    pub pitch: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// 1 is unchanged.
    pub gain: f32,
}

/// The keyframes of one property of one node in one timeline.
///
/// ```
/// # use rc_ccbi::*;
/// let key = |time, angle| Keyframe { time, easing: Easing::Linear, value: KeyValue::Degrees(angle) };
/// let keyframes = vec![key(0.0, 0.0), key(1.0, 360.0)];
/// let mut wheel = Node::new("CCSprite");
/// wheel.tracks.push(Track { timeline: 0, property: "rotation".into(), keyframes });
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The timeline's id.
    pub timeline: u32,
    /// The property's name.
    pub property: Text,
    /// In order of time. All have the same kind of value.
    pub keyframes: Vec<Keyframe>,
}

/// A value at a time.
///
/// ```
/// # use rc_ccbi::*;
/// let start = Keyframe { time: 0.0, easing: Easing::BounceOut, value: KeyValue::Position(0.0, 90.0) };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    /// In seconds from the start.
    pub time: f32,
    /// How to get from this keyframe to the next.
    pub easing: Easing,
    /// The value.
    pub value: KeyValue,
}

impl Document {
    /// A version 5 document with no timelines.
    #[must_use]
    pub fn new(root: Node) -> Self {
        Self { version: 5, js_controlled: false, timelines: Vec::new(), autoplay: None, root }
    }

    /// Every node and its depth, parents before children. The root has depth 0.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, &Node)> {
        let mut waiting = vec![(0, &self.root)];
        std::iter::from_fn(move || {
            let (depth, node) = waiting.pop()?;
            waiting.extend(node.children.iter().rev().map(|child| (depth + 1, child)));
            Some((depth, node))
        })
    }
}

impl Node {
    /// A node with nothing but a class.
    #[must_use]
    pub fn new(class: impl Into<Text>) -> Self {
        Self {
            class: class.into(),
            controller: None,
            member: None,
            tracks: Vec::new(),
            properties: Vec::new(),
            custom: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Assigns the node to a member.
    #[must_use]
    pub fn with_member(self, target: Target, name: &str) -> Self {
        Self { member: Some(Member { target, name: name.into() }), ..self }
    }

    /// Adds a regular property.
    #[must_use]
    pub fn with_property(mut self, name: &str, value: Value) -> Self {
        self.properties.push(Property::new(name, value));
        self
    }

    /// Adds a custom property.
    #[must_use]
    pub fn with_custom(mut self, name: &str, value: Value) -> Self {
        self.custom.push(Property::new(name, value));
        self
    }

    /// Adds a child.
    #[must_use]
    pub fn with_child(self, child: Self) -> Self {
        self.with_children([child])
    }

    /// Adds children.
    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Each property that refers to another file, and its path as stored, which may be empty.
    pub fn sub_files(&self) -> impl Iterator<Item = (&Text, &Text)> {
        self.properties.iter().filter_map(|property| match &property.value {
            Value::CcbFile(path) => Some((&property.name, path)),
            _ => None,
        })
    }
}

impl Property {
    /// A property for all platforms.
    #[must_use]
    pub fn new(name: &str, value: Value) -> Self {
        Self { name: name.into(), platform: Platform::All, value }
    }
}

impl Timeline {
    /// A timeline that plays once, with no callbacks or sounds.
    #[must_use]
    pub fn new(id: u32, name: &str, duration: f32) -> Self {
        Self {
            id,
            name: name.into(),
            duration,
            chained: None,
            callbacks: Vec::new(),
            sounds: Vec::new(),
        }
    }
}
