use super::convert::convert;
use super::defaults::StockClass;
use super::handlers::ButtonHandlers;
use super::measure::Measure;
use super::node_properties::{self, has_same_type};
use crate::ccb::value::size_value;
use crate::ccb::{AnimationManager, FromValue, Property, Value};
use crate::scene::{Vec2, vec2};
use crate::{Node, ObjectExt, RefObject, Retained, Slot, methods};
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::iter::successors;
use std::sync::Arc;

/// A [`Node`] with a place for all that a file can give it: any property, selectors and timelines.
/// It is what a file calls `CCNode`, and the base of every stock class.
///
/// ```
/// # use rc_core::prelude::*;
/// let node = Retained::new(ccb::StockNode::default());
/// node.set_property("rotation", ccb::Value::Degrees(90.0));
/// node.set_property("speed", ccb::Value::Float(1.5));
/// assert_eq!((node.rotation(), node.property("speed")), (90.0, Some(1.5)));
/// ```
#[derive(RefObject)]
pub struct StockNode {
    base: Node,
    pub(super) stock_class: StockClass,
    /// `false` if it is known to be of that very class. Its class's setters would then only copy what
    /// a load or a keyframe can share, so they are not called.
    pub(super) may_have_overrides: Cell<bool>,
    /// Shared with the reader's cache until one is changed. So it may also have the file's value for
    /// what `base` keeps, such as the position, and those entries are passed over.
    stored: RefCell<Option<Arc<Vec<Property>>>>,
    /// That of the reader which made it.
    pub(in crate::ccb) measure: OnceCell<Measure>,
    pub(super) handlers: ButtonHandlers,
    pub(super) animations: Slot<AnimationManager>,
}

impl StockNode {
    pub(super) fn of_class(stock_class: StockClass) -> Self {
        Self {
            base: stock_class.new_node(),
            stock_class,
            may_have_overrides: Cell::new(true),
            stored: RefCell::new(None),
            measure: OnceCell::new(),
            handlers: ButtonHandlers::default(),
            animations: Slot::new(),
        }
    }

    /// A regular or custom property, if the node has it and it can be read as a `T`.
    pub fn property<T: FromValue>(&self, name: &str) -> Option<T> {
        // `from_value` may be the user's, and may set a property, so nothing stays borrowed.
        let stored = self.stored.borrow().clone();
        let named = stored.iter().flat_map(|all| all.iter().rev()).filter(|it| &*it.name == name);
        let mut current = named.filter(|it| !self.is_kept_by_base(it));
        current.find_map(|it| T::from_value(&it.value)).or_else(|| {
            T::from_value(&self.base_property(name).or_else(|| self.stock_class.default_of(name))?)
        })
    }

    /// What would make a new node of its stock class like this one. The last of a name wins.
    pub fn properties(&self) -> Vec<Property> {
        let (new, is_even) =
            (Self::of_class(self.stock_class), self.rotation_y() == self.rotation());
        let names = node_properties::NAMES.iter().filter_map(|&name| match name {
            "rotationX" if is_even => Some("rotation"),
            "rotationY" if is_even => None,
            name => Some(name),
        });
        let changed = names.filter(|name| self.base_property(name) != new.base_property(name));
        let stored = self.stored.borrow().clone().unwrap_or_default();
        changed
            .filter_map(|name| Some(Property::new(name, self.base_property(name)?)))
            .chain(stored.iter().filter(|it| !self.is_kept_by_base(it)).cloned())
            .collect()
    }

    /// Sets a property by the name that files use. If it has a virtual setter, as `position` and
    /// `string` have, that is called.
    ///
    /// # Panics
    ///
    /// If the property has a getter, and that could not return this value. Nothing changes.
    #[track_caller]
    pub fn set_property(&self, name: &str, value: Value) {
        // A custom property may have a stock one's name, and another type.
        if self.index_of(name, &value).is_some() {
            return self.set(name, &value);
        }
        match convert(name, &value) {
            Ok(value) => self.set(name, &value),
            Err(expected) => panic!(
                "cannot set the property {name:?} of this `{}` to {value:?}: give it {expected}",
                self.class_name(),
            ),
        }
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

    /// Whether it and all of its ancestors are visible.
    pub(super) fn is_shown(&self) -> bool {
        self.is_visible() && successors(self.parent(), |it| it.parent()).all(|it| it.is_visible())
    }

    /// Sets a property without checking it. A value of an unexpected type is a custom property.
    #[inline]
    pub(super) fn set(&self, name: &str, value: &Value) {
        if !self.call_setter(name, value) {
            self.store(name, value);
        }
    }

    /// Returns `false` if the property has only to be stored.
    #[inline(always)] // With what it calls, this saves a track 30 instructions in each tick.
    pub(super) fn call_setter(&self, name: &str, value: &Value) -> bool {
        self.may_have_overrides.get() && self.call_class_setter(name, value)
            || self.set_base_property(name, value)
    }

    #[inline(never)]
    fn call_class_setter(&self, name: &str, value: &Value) -> bool {
        self.setter_for(name, value).map(|setter| setter()).is_some()
    }

    /// Keeps a property that `base` does not, and sets any size that follows from it.
    pub(super) fn store(&self, name: &str, value: &Value) {
        let index = self.index_of(name, value);
        let mut stored = self.stored.borrow_mut();
        let list = stored.get_or_insert_default();
        // The last of a name must be the latest, whatever the types of the others.
        let is_last = |at: &usize| list[at + 1..].iter().all(|later| &*later.name != name);
        match index.filter(is_last) {
            // A label that is given the same text in every frame is not measured again.
            Some(at) if list[at].value == *value && self.stock_class.is_label() => return,
            Some(at) if list[at].value == *value => {}
            Some(at) => Arc::make_mut(list)[at].value = value.clone(),
            None => {
                let list = Arc::make_mut(list);
                if let Some(at) = index {
                    list.remove(at);
                }
                list.push(Property::new(name, value.clone()));
            }
        }
        drop(stored);
        if self.is_sized_by(name, value) {
            self.resize_for(name);
        }
    }

    /// Keeps a file's properties, after any that an initialiser has set. It calls no setter, and leaves
    /// out what an override may be given, since that must find the old value and may refuse the new.
    pub(super) fn store_all(&self, properties: &Arc<Vec<Property>>) {
        let has_setter = |it: &Property| self.setter_for(&it.name, &it.value).is_some();
        let properties = if self.may_have_overrides.get() && properties.iter().any(has_setter) {
            Arc::new(properties.iter().filter(|it| !has_setter(it)).cloned().collect())
        } else {
            properties.clone()
        };
        match &mut *self.stored.borrow_mut() {
            Some(own) => Arc::make_mut(own).extend_from_slice(&properties),
            none => *none = Some(properties),
        }
    }

    /// Where the last stored property with this name, and the type of this value, is.
    fn index_of(&self, name: &str, value: &Value) -> Option<usize> {
        let is_it = |it: &Property| &*it.name == name && has_same_type(&it.value, value);
        self.stored.borrow().as_ref()?.iter().rposition(is_it)
    }

    fn is_kept_by_base(&self, property: &Property) -> bool {
        self.base_property(&property.name).is_some_and(|own| has_same_type(&own, &property.value))
    }

    fn base_property(&self, name: &str) -> Option<Value> {
        match (self.stock_class, name) {
            (StockClass::LayerGradient, "startColor") => node_properties::get(self, "color"),
            (StockClass::ScrollView, "contentSize") => Some(size_value(self.own_size())),
            _ => node_properties::get(self, name),
        }
    }

    /// Returns `false` if `base` does not keep this property.
    #[inline(always)]
    pub(super) fn set_base_property(&self, name: &str, value: &Value) -> bool {
        match (self.stock_class, name, value) {
            (StockClass::LayerGradient, "startColor", &Value::Color3(color)) => {
                self.set_color(color);
                true
            }
            (StockClass::ScrollView, "contentSize", &Value::Size(width, height, _)) => {
                self.set_own_size(vec2(width, height));
                true
            }
            _ => node_properties::set(self, name, value),
        }
    }
}

/// A scroll view's `content_size` is its container's. What files call that is its own.
#[methods]
impl StockNode {
    pub(super) fn own_size(&self) -> Vec2 {
        super.content_size()
    }

    pub(super) fn set_own_size(&self, size: Vec2) {
        super.set_content_size(size);
    }
}

impl Default for StockNode {
    fn default() -> Self {
        Self::of_class(StockClass::StockNode)
    }
}

/// The copy has the properties. It has no children, handlers or timelines, which are the original's.
impl Clone for StockNode {
    fn clone(&self) -> Self {
        Self {
            base: self.base.clone(),
            stock_class: self.stock_class,
            may_have_overrides: Cell::new(true),
            stored: self.stored.clone(),
            measure: self.measure.clone(),
            handlers: ButtonHandlers::default(),
            animations: Slot::new(),
        }
    }
}

impl fmt::Debug for StockNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)
    }
}
