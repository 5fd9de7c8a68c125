/// Calls `$each!` with CocosBuilder's stock classes, as `"name in a file" => NameInRcCore`.
#[doc(hidden)]
#[macro_export]
macro_rules! stock_classes {
    ($each:ident) => {
        $each! {
            "CCNode" => StockNode,
            "CCSprite" => Sprite,
            "CCLabelTTF" => LabelTtf,
            "CCLabelBMFont" => LabelBmFont,
            "CCLayer" => Layer,
            "CCLayerColor" => LayerColor,
            "CCLayerGradient" => LayerGradient,
            "CCMenu" => Menu,
            "CCMenuItem" => MenuItem,
            "CCMenuItemImage" => MenuItemImage,
            "CCControl" => Control,
            "CCControlButton" => ControlButton,
            "CCScale9Sprite" => Scale9Sprite,
            "CCScrollView" => ScrollView,
            "CCParticleSystemQuad" => ParticleSystemQuad,
        }
    };
}

/// The name in `rc_core::ccb` of the stock class that a file calls `name`.
#[must_use]
pub fn stock_class(name: &str) -> Option<&'static str> {
    macro_rules! find {
        ($($in_file:literal => $class:ident,)*) => {
            match name {
                $($in_file => Some(stringify!($class)),)*
                _ => None,
            }
        };
    }
    stock_classes!(find)
}
