//! What each stock class starts with in cocos2d-x. Files leave out what they do not change.

use crate::Node;
use crate::ccb::{ScaleUnit, SizeUnit, Value};
use crate::scene::{Director, Vec2, vec2};

macro_rules! stock_class {
    ($($name:literal $class:ident: $base:ident;)*) => {
        /// The nearest stock class of a node. Unlike a cast, it is known before the node is an object.
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum StockClass {
            StockNode,
            $($class,)*
        }
    };
}

rc_ccbi::stock_classes!(stock_class);

use StockClass::*;

/// What a button with no preferred size adds to the size of its title.
pub(super) const BUTTON_MARGINS: Vec2 = vec2(16.0, 4.0);

/// The director's window, which has no size until the program gives it one.
pub(in crate::ccb) fn window_size() -> Vec2 {
    Director::try_shared().map_or(Vec2::ZERO, |director| director.window_size())
}

impl StockClass {
    pub(super) fn fills_the_window(self) -> bool {
        matches!(self, Layer | LayerColor | LayerGradient | Menu | Control)
    }

    pub(super) fn is_label(self) -> bool {
        matches!(self, LabelTtf | LabelBmFont)
    }

    /// The base of a new node of this class.
    pub(super) fn new_node(self) -> Node {
        let node = Node::new();
        if !matches!(self, StockNode | Scale9Sprite | ParticleSystemQuad) {
            node.set_anchor_point(Vec2::splat(0.5));
        }
        if self.fills_the_window() {
            node.set_ignores_anchor_point(true);
            node.set_content_size(window_size());
        }
        if matches!(self, Menu | MenuItemImage | LabelBmFont) {
            node.set_cascades_opacity(true);
            node.set_cascades_color(true);
        }
        if matches!(self, Menu | ControlButton) {
            node.set_touch_enabled(true);
            node.set_swallows_touches(true);
        }
        match self {
            LayerColor => {
                node.set_color([0; 3]);
                node.set_opacity(0);
            }
            LayerGradient => node.set_color([0; 3]),
            Menu => node.set_position(window_size() / 2.0),
            ControlButton => node.set_content_size(BUTTON_MARGINS),
            ScrollView => {
                node.set_ignores_anchor_point(true);
                node.set_content_size(Vec2::splat(200.0));
            }
            _ => {}
        }
        node
    }

    /// The value of one of the class's own properties, until it is set.
    pub(super) fn default_of(self, name: &str) -> Option<Value> {
        Some(match (self, name) {
            (Sprite | LabelTtf, "flip") => Value::Flip(false, false),
            (LabelTtf | LabelBmFont, "string") => Value::Text("".into()),
            (LabelTtf, "fontName") | (ControlButton, "titleTTF|1") => {
                Value::FontTtf("Helvetica".into())
            }
            (LabelTtf, "fontSize") | (ControlButton, "titleTTFSize|1") => {
                Value::FloatScale(12.0, ScaleUnit::Absolute)
            }
            (LabelTtf, "dimensions") | (ControlButton | Scale9Sprite, "preferedSize") => {
                Value::Size(0.0, 0.0, SizeUnit::Absolute)
            }
            // Left, and top.
            (LabelTtf, "horizontalAlignment" | "verticalAlignment") => Value::IntegerLabeled(0),
            (LayerGradient, "endColor") => Value::Color3([0; 3]),
            (LayerGradient, "startOpacity" | "endOpacity") => Value::Byte(255),
            (LayerGradient, "vector") => Value::Point(0.0, -1.0),
            (MenuItem | MenuItemImage, "isEnabled")
            | (Control | ControlButton, "enabled")
            | (ControlButton, "zoomOnTouchDown")
            | (ScrollView, "bounces" | "clipsToBounds") => Value::Check(true),
            (Control | ControlButton, "selected") => Value::Check(false),
            (ControlButton, "title|1") => Value::String("".into()),
            (ControlButton, "titleColor|1") => Value::Color3([255; 3]),
            (ControlButton, "labelAnchorPoint") => Value::Point(0.5, 0.5),
            (Scale9Sprite, "insetLeft" | "insetTop" | "insetRight" | "insetBottom") => {
                Value::Float(0.0)
            }
            // Both ways.
            (ScrollView, "direction") => Value::IntegerLabeled(2),
            _ => return None,
        })
    }
}
