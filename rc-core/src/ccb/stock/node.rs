use super::buttons::Handlers;
use super::common::{Common, convert};
use crate::ccb::{AnimationManager, FromValue, PositionUnit, Property, SizeUnit, Value};
use crate::{Node, ObjectExt, RefObject, Retained, Slot};
use std::cell::RefCell;
use std::rc::Rc;
use std::{fmt, mem};

/// `CCNode`: a [`Node`] with properties, such as a position. The base of every stock class.
///
/// Lengths are in points, from the parent's bottom left corner. Angles are in degrees, clockwise.
///
/// ```
/// # use rc_core::prelude::*;
/// let node = Retained::new(ccb::StockNode::default());
/// node.set_position((20.0, 40.0));
/// node.set_property("speed", ccb::Value::Float(1.5));
/// assert_eq!((node.position(), node.property("speed")), ((20.0, 40.0), Some(1.5)));
/// ```
#[derive(RefObject)]
pub struct StockNode {
    base: Node,
    anchoring: Anchoring,
    pub(super) common: Common,
    /// The properties that are not common. Shared with the reader's cache until one is changed.
    pub(super) others: RefCell<Option<Rc<Vec<Property>>>>,
    pub(super) handlers: Handlers,
    pub(super) animations: Slot<AnimationManager>,
}

/// How a class is anchored in cocos2d-x until it is told otherwise. Files rely on that.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchoring {
    Corner,
    Centre,
    /// It turns about its centre, but its position is that of its corner.
    Layer,
}

/// A getter and a setter for each of the common properties that is stored as it is read.
macro_rules! accessors {
    ($($(#[$doc:meta])* $get:ident, $set:ident, $alias:literal: $ty:ty = $field:ident or |$this:pat_param| $default:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $get(&self) -> $ty {
            let $this = self;
            self.common.$field.get().unwrap_or($default)
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
        #[doc(alias = $alias)]
        #[inline]
        pub fn $set(&self, value: $ty) {
            self.common.$field.set(Some(value));
        }
    )*};
}

impl StockNode {
    #[inline(always)]
    pub(super) fn anchored(anchoring: Anchoring) -> Self {
        Self {
            base: Node::new(),
            anchoring,
            common: Common::default(),
            others: RefCell::new(None),
            handlers: Handlers::default(),
            animations: Slot::new(),
        }
    }

    /// Where the anchor point is, in the parent. It starts at (0, 0).
    ///
    /// # Panics
    ///
    /// If the file gives it relative to a size that the reader was not given. See
    /// [`Reader::set_root_size`](crate::ccb::Reader::set_root_size).
    #[doc(alias = "getPosition")]
    #[inline]
    #[track_caller]
    pub fn position(&self) -> (f32, f32) {
        match self.common.position.get() {
            Some((x, y, PositionUnit::BottomLeft)) => (x, y),
            Some(_) => self.unresolved("position"),
            None => (0.0, 0.0),
        }
    }

    /// Sets [`position`](Self::position).
    #[doc(alias = "setPosition")]
    #[inline]
    pub fn set_position(&self, (x, y): (f32, f32)) {
        self.common.position.set(Some((x, y, PositionUnit::BottomLeft)));
    }

    /// The width and height, before scaling. A sprite or a label has none until it is
    /// [measured](crate::ccb::Reader::measure_with).
    ///
    /// # Panics
    ///
    /// As [`position`](Self::position).
    #[doc(alias = "getContentSize")]
    #[inline]
    #[track_caller]
    pub fn content_size(&self) -> (f32, f32) {
        match self.common.size.get() {
            Some((width, height, SizeUnit::Absolute)) => (width, height),
            Some(_) => self.unresolved("contentSize"),
            None => (0.0, 0.0),
        }
    }

    /// Sets [`content_size`](Self::content_size). As in cocos2d-x, the children stay where they are.
    #[doc(alias = "setContentSize")]
    #[inline]
    pub fn set_content_size(&self, (width, height): (f32, f32)) {
        self.common.size.set(Some((width, height, SizeUnit::Absolute)));
    }

    #[cold]
    #[track_caller]
    fn unresolved(&self, name: &str) -> ! {
        panic!(
            "the {name} of this `{}` is relative to its parent's size, which the reader did not \
             know: before loading, call `reader.set_root_size`, and `reader.measure_with` if the \
             parent takes its size from an image or a text",
            self.class_name(),
        );
    }

    /// The angle, which starts at 0. If `rotation_x` and `rotation_y` differ, it is the first.
    #[inline]
    pub fn rotation(&self) -> f32 {
        self.rotation_x()
    }

    /// Sets both [`rotation_x`](Self::rotation_x) and [`rotation_y`](Self::rotation_y).
    #[doc(alias = "setRotation")]
    #[inline]
    pub fn set_rotation(&self, degrees: f32) {
        self.common.set_rotation(degrees);
    }

    accessors! {
        /// The point that the node turns and scales about, as a fraction of its size. It starts at
        /// the centre for sprites, labels, layers and buttons, and at (0, 0) for other nodes.
        anchor_point, set_anchor_point, "setAnchorPoint": (f32, f32) = anchor
            or |this| if this.anchoring == Anchoring::Corner { (0.0, 0.0) } else { (0.5, 0.5) };
        /// Whether the position is that of the bottom left corner, as a layer's is at first.
        ignores_anchor_point, set_ignores_anchor_point, "ignoreAnchorPointForPosition": bool
            = ignores_anchor or |this| this.anchoring == Anchoring::Layer;
        /// The scale in x and in y, which starts at (1, 1).
        scale, set_scale, "setScale": (f32, f32) = scale or |_| (1.0, 1.0);
        /// `rotationX`, which with an equal `rotationY` is a rotation, and otherwise also a shear.
        rotation_x, set_rotation_x, "setRotationX": f32 = rotation_x or |_| 0.0;
        /// `rotationY`. See [`rotation_x`](Self::rotation_x).
        rotation_y, set_rotation_y, "setRotationY": f32 = rotation_y or |_| 0.0;
        /// The skew in x and in y, which starts at (0, 0).
        skew, set_skew, "setSkewX": (f32, f32) = skew or |_| (0.0, 0.0);
        /// Whether the node and its children are to be drawn, as they are at first.
        is_visible, set_visible, "setVisible": bool = visible or |_| true;
        /// From 0, clear, to 255, at which it starts.
        opacity, set_opacity, "setOpacity": u8 = opacity or |_| 255;
        /// Red, green and blue. It starts white.
        color, set_color, "setColor": [u8; 3] = color or |_| [255; 3];
    }

    /// A regular or custom property, if it is set and can be read as a `T`.
    pub fn property<T: FromValue>(&self, name: &str) -> Option<T> {
        // `from_value` may be the user's, and may set a property, so nothing stays borrowed.
        let others = self.others.borrow().clone();
        let named = others.iter().flat_map(|all| all.iter().rev()).filter(|it| &*it.name == name);
        let own = || match name {
            "tag" => Some(Value::Integer(self.tag())),
            _ => self.common.get(name),
        };
        named.filter_map(|it| T::from_value(&it.value)).next().or_else(|| T::from_value(&own()?))
    }

    /// Every property that is set. The last of a name wins.
    pub fn properties(&self) -> Vec<Property> {
        let is_even = self.common.rotation_x.get() == self.common.rotation_y.get();
        let names = Common::NAMES.iter().filter_map(|&name| match name {
            "rotationX" if is_even => Some("rotation"),
            "rotationY" if is_even => None,
            name => Some(name),
        });
        let mut all: Vec<Property> =
            names.filter_map(|name| Some(Property::new(name, self.common.get(name)?))).collect();
        if self.tag() != Node::NO_TAG {
            all.push(Property::new("tag", Value::Integer(self.tag())));
        }
        all.extend(self.others.borrow().iter().flat_map(|others| others.iter().cloned()));
        all
    }

    /// Sets a property by the name that files use. Setting `tag` sets the node's tag.
    ///
    /// # Panics
    ///
    /// If the property has a getter, and that could not return this value. Nothing changes.
    #[track_caller]
    pub fn set_property(&self, name: &str, value: Value) {
        // A custom property may have a stock one's name, and another type.
        if self.replace_other(name, &value, true) {
            return;
        }
        match convert(name, &value) {
            Ok(value) => self.store(name, &value),
            Err(expected) => panic!(
                "cannot set the property {name:?} of this `{}` to {value:?}: give it {expected}",
                self.class_name(),
            ),
        }
    }

    /// Sets a property from a file, where a value of an unexpected type is a custom property.
    #[inline(always)]
    pub(in crate::ccb) fn store(&self, name: &str, value: &Value) {
        if !self.common.set(name, value) {
            self.store_uncommon(name, value.clone());
        }
    }

    fn store_uncommon(&self, name: &str, value: Value) {
        if let ("tag", Value::Integer(tag)) = (name, &value) {
            self.set_tag(*tag);
        } else if !self.replace_other(name, &value, false) {
            let mut others = self.others.borrow_mut();
            Rc::make_mut(others.get_or_insert_default()).push(Property::new(name, value));
        }
    }

    /// Replaces the last uncommon property of this name, and says whether there was one.
    fn replace_other(&self, name: &str, value: &Value, only_of_its_type: bool) -> bool {
        let mut others = self.others.borrow_mut();
        let Some(others) = others.as_mut() else { return false };
        let fits =
            |old: &Value| !only_of_its_type || mem::discriminant(old) == mem::discriminant(value);
        let at =
            others.iter().rposition(|it| &*it.name == name).filter(|&at| fits(&others[at].value));
        at.map(|at| Rc::make_mut(others)[at].value = value.clone()).is_some()
    }

    /// The manager of the file that this node is the root of. Any other node's has no timelines.
    #[doc(alias = "getAnimationManager")]
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn animations(&self) -> Retained<AnimationManager> {
        if let Some(manager) = self.animations.get() {
            return manager;
        }
        let manager = Retained::new(AnimationManager::default());
        self.animations.set(&manager);
        manager
    }
}

impl Default for StockNode {
    #[inline]
    fn default() -> Self {
        Self::anchored(Anchoring::Corner)
    }
}

/// The copy has the properties. It has no children, handlers or timelines, which are the original's.
impl Clone for StockNode {
    fn clone(&self) -> Self {
        Self {
            base: self.base.clone(),
            common: self.common.clone(),
            others: self.others.clone(),
            ..Self::anchored(self.anchoring)
        }
    }
}

impl fmt::Debug for StockNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)
    }
}
