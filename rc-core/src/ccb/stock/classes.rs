use super::node::{StockNode, getters};
use crate::ccb::{ControlEvents, Value};
use crate::{Node, RefObject, Retained, WeakSlot};

macro_rules! classes {
    ($($name:literal $class:ident: $base:ident;)*) => {$(
        #[doc = concat!("`", $name, "`.")]
        #[doc(alias = $name)]
        #[derive(RefObject, Debug, Default)]
        pub struct $class {
            base: $base,
        }
    )*};
}

classes! {
    "CCSprite" Sprite: StockNode;
    "CCLabelTTF" LabelTtf: Sprite;
    "CCLabelBMFont" LabelBmFont: StockNode;
    "CCLayer" Layer: StockNode;
    "CCLayerColor" LayerColor: Layer;
    "CCLayerGradient" LayerGradient: LayerColor;
    "CCMenu" Menu: Layer;
    "CCMenuItem" MenuItem: StockNode;
    "CCMenuItemImage" MenuItemImage: MenuItem;
    "CCControl" Control: Layer;
    "CCControlButton" ControlButton: Control;
    "CCScale9Sprite" Scale9Sprite: StockNode;
    "CCParticleSystemQuad" ParticleSystemQuad: StockNode;
}

/// `CCScrollView`.
#[doc(alias = "CCScrollView")]
#[derive(RefObject, Debug, Default)]
pub struct ScrollView {
    base: Layer,
    pub(super) container: WeakSlot<Node>,
}

impl ScrollView {
    /// The root of the file that this view shows, which is also its child.
    pub fn container(&self) -> Option<Retained<Node>> {
        self.container.get()
    }
}

impl Sprite {
    getters! {
        display_frame: Option<(String, String)> = "displayFrame" or None;
        flip: (bool, bool) = "flip" or (false, false);
    }
}

macro_rules! label {
    ($class:ident { $($more:tt)* }) => {
        impl $class {
            getters! {
                string: String = "string" or String::new();
                $($more)*
            }

            /// Sets the text.
            pub fn set_string(&self, text: &str) {
                self.set_property("string", Value::Text(text.into()));
            }
        }
    };
}

label!(LabelTtf {
    font_name: Option<String> = "fontName" or None;
    font_size: Option<f32> = "fontSize" or None;
});
label!(LabelBmFont {
    font_file: Option<String> = "fntFile" or None;
});

macro_rules! can_be_disabled {
    ($($class:ident by $name:literal),*) => {$(
        impl $class {
            getters! {
                is_enabled: bool = $name or true;
            }

            /// Chooses whether it calls its handlers.
            pub fn set_enabled(&self, enabled: bool) {
                self.set_property($name, Value::Check(enabled));
            }
        }
    )*};
}

can_be_disabled!(MenuItem by "isEnabled", Control by "enabled");

impl MenuItem {
    /// Presses the item, if it is enabled. Says whether a handler ran.
    pub fn activate(&self) -> bool {
        self.is_enabled() && self.fire(None)
    }
}

impl Control {
    /// Calls the handlers for any of `events`, if the control is enabled. Says whether one ran.
    #[doc(alias = "sendActionsForControlEvents")]
    pub fn send(&self, events: ControlEvents) -> bool {
        self.is_enabled() && self.fire(Some(events))
    }

    /// Presses the control: a touch goes down on it, then up inside it. Says whether a handler ran.
    pub fn activate(&self) -> bool {
        self.send(ControlEvents::TOUCH_DOWN) | self.send(ControlEvents::TOUCH_UP_INSIDE)
    }
}

impl ControlButton {
    getters! {
        title: String = "title|1" or String::new();
    }
}
