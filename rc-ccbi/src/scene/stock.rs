//! CocosBuilder's stock classes.

use crate::Property;

/// Calls `$each!` with every stock class but `CCNode`, as `"name in a file" NameInRcCore: Base;`.
#[doc(hidden)]
#[macro_export]
macro_rules! stock_classes {
    ($each:ident) => {
        $each! {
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
            "CCScrollView" ScrollView: Layer;
            "CCParticleSystemQuad" ParticleSystemQuad: StockNode;
        }
    };
}

/// The name in `rc_core::ccb` of `CCNode`, which is the base of every stock class.
pub const ANY_NODE: &str = "StockNode";

/// The name in `rc_core::ccb` of the stock class that a file calls `name`.
#[must_use]
pub fn stock_class(name: &str) -> Option<&'static str> {
    macro_rules! find {
        ($($in_file:literal $class:ident: $base:ident;)*) => {
            match name {
                "CCNode" => Some(ANY_NODE),
                $($in_file => Some(stringify!($class)),)*
                _ => None,
            }
        };
    }
    stock_classes!(find)
}

/// A file does not say what a custom class derives from, so this goes by its properties.
pub(super) fn likely_base(properties: &[Property]) -> &'static str {
    const SIGNS: &[(&str, &str)] = &[
        ("block", "MenuItemImage"),
        ("ccControl", "ControlButton"),
        ("container", "ScrollView"),
        ("fntFile", "LabelBmFont"),
        ("fontName", "LabelTtf"),
        ("displayFrame", "Sprite"),
        ("insetLeft", "Scale9Sprite"),
        ("emitterMode", "ParticleSystemQuad"),
        ("vector", "LayerGradient"),
        ("touchEnabled", "Layer"),
        ("isTouchEnabled", "Layer"),
    ];
    let has = |name: &str| properties.iter().any(|property| &*property.name == name);
    match SIGNS.iter().find(|(sign, _)| has(sign)) {
        Some((_, "Layer")) if has("color") => "LayerColor",
        Some((_, base)) => base,
        None => ANY_NODE,
    }
}

/// Whether a stock class has a number, flag or one-line string of this name.
pub(super) fn is_stock_property(name: &str) -> bool {
    const NAMES: &[&str] = &[
        "accelerometerEnabled",
        "bounces",
        "clipsToBounds",
        "duration",
        "emissionRate",
        "enabled",
        "insetBottom",
        "insetLeft",
        "insetRight",
        "insetTop",
        "isAccelerometerEnabled",
        "isEnabled",
        "isTouchEnabled",
        "selected",
        "totalParticles",
        "touchEnabled",
        "zoomOnTouchDown",
    ];
    NAMES.contains(&name) || name.starts_with("title|")
}
