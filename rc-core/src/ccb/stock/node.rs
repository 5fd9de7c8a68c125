use crate::ccb::{
    Action, AnimationManager, ControlEvents, FromValue, PositionUnit, Property, ScaleUnit,
    SizeUnit, Value,
};
use crate::{Node, RefObject, Retain, Retained, Slot};
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

/// `CCNode`: a [`Node`] with the properties that a file gave it. The base of every stock class.
#[derive(RefObject, Default)]
pub struct StockNode {
    base: Node,
    /// Shared with the reader's cache until one is changed. The last of a name wins.
    properties: RefCell<Option<Arc<Vec<Property>>>>,
    pub(super) actions: RefCell<Vec<Action>>,
    pub(super) animations: Slot<AnimationManager>,
}

/// Methods that read one property each, and give CocosBuilder's default if it is not set.
macro_rules! getters {
    ($($method:ident: $ty:ty = $name:literal or $default:expr;)*) => {$(
        #[doc = concat!("The property `", $name, "`, or `", stringify!($default), "`.")]
        pub fn $method(&self) -> $ty {
            self.property($name).unwrap_or_else(|| $default)
        }
    )*};
}
pub(super) use getters;

impl StockNode {
    /// A regular or custom property, if it is set and can be read as a `T`.
    pub fn property<T: FromValue>(&self, name: &str) -> Option<T> {
        let properties = self.properties.borrow();
        T::from_value(&properties.as_ref()?.iter().rfind(|each| &*each.name == name)?.value)
    }

    /// Every property, in the order that they were set.
    pub fn properties(&self) -> Vec<Property> {
        self.properties.borrow().as_deref().cloned().unwrap_or_default()
    }

    /// Sets a property.
    pub fn set_property(&self, name: &str, value: Value) {
        let mut properties = self.properties.borrow_mut();
        let properties = Arc::make_mut(properties.get_or_insert_default());
        match properties.iter_mut().rfind(|each| &*each.name == name) {
            Some(property) => property.value = value,
            None => properties.push(Property::new(name, value)),
        }
    }

    /// Sets the file's properties, over any that an initialiser has set.
    #[inline]
    pub(super) fn adopt_properties(&self, shared: &Arc<Vec<Property>>) {
        match &mut *self.properties.borrow_mut() {
            Some(own) => Arc::make_mut(own).extend_from_slice(shared),
            none => *none = Some(shared.clone()),
        }
    }

    getters! {
        position: (f32, f32, PositionUnit) = "position" or (0.0, 0.0, PositionUnit::BottomLeft);
        content_size: (f32, f32, SizeUnit) = "contentSize" or (0.0, 0.0, SizeUnit::Absolute);
        anchor_point: (f32, f32) = "anchorPoint" or (0.0, 0.0);
        scale: (f32, f32, ScaleUnit) = "scale" or (1.0, 1.0, ScaleUnit::Absolute);
        rotation: f32 = "rotation" or 0.0;
        is_visible: bool = "visible" or true;
        opacity: u8 = "opacity" or 255;
        color: [u8; 3] = "color" or [255; 3];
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

    /// Calls the actions that `events` triggers, or for `None` a menu item's. Says whether any ran.
    pub(super) fn fire(&self, events: Option<ControlEvents>) -> bool {
        // A handler may remove this node.
        let _alive = self.retain();
        let mut ran = false;
        for action in (0..).map_while(|at| self.actions.borrow().get(at).copied()) {
            let cause = match (action.events(), events) {
                (None, None) => ControlEvents::NONE,
                (Some(wanted), Some(events)) if wanted.intersects(events) => {
                    ControlEvents(wanted.0 & events.0)
                }
                _ => continue,
            };
            ran |= action.call(cause).is_ok();
        }
        ran
    }
}

impl fmt::Debug for StockNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)
    }
}
