//! The stock classes, made from the one list of them in `rc-ccbi`, and their own properties.

use super::node::{Anchoring, StockNode};
use crate::ccb::{ScaleUnit, Value};
use crate::{Node, RefObject, WeakSlot};

#[rustfmt::skip]
macro_rules! anchoring {
    (Layer) => { Anchoring::Layer };
    (LayerColor) => { Anchoring::Layer };
    (LayerGradient) => { Anchoring::Layer };
    (Menu) => { Anchoring::Layer };
    (Control) => { Anchoring::Layer };
    (ScrollView) => { Anchoring::Layer };
    (ParticleSystemQuad) => { Anchoring::Corner };
    ($other:ident) => { Anchoring::Centre };
}

macro_rules! class {
    ($name:literal ScrollView: $base:ident) => {
        class!($name ScrollView: $base { container: WeakSlot<Node> });

        impl Default for ScrollView {
            fn default() -> Self {
                Self::around($base::anchored(anchoring!(ScrollView)))
            }
        }
    };
    ($name:literal $class:ident: $base:ident) => {
        class!($name $class: $base {});

        impl $class {
            /// A subclass may be anchored in another way than its base.
            #[inline(always)]
            fn anchored(anchoring: Anchoring) -> Self {
                Self { base: $base::anchored(anchoring) }
            }
        }

        impl Default for $class {
            #[inline]
            fn default() -> Self {
                Self::anchored(anchoring!($class))
            }
        }

        impl Clone for $class {
            fn clone(&self) -> Self {
                Self { base: self.base.clone() }
            }
        }
    };
    ($name:literal $class:ident: $base:ident { $($field:ident: $ty:ty)? }) => {
        #[doc = concat!("`", $name, "`, as data: it keeps its properties, and draws nothing.")]
        ///
        /// ```
        /// # use rc_core::prelude::*;
        /// #[derive(RefObject, Clone, Debug, Default)]
        #[doc = concat!("struct Mine { base: ccb::", stringify!($class), " }")]
        ///
        /// autoreleasepool(|pool| Mine::create(pool).set_visible(false));
        /// ```
        #[doc(alias = $name)]
        #[derive(RefObject, Debug)]
        pub struct $class {
            pub(super) base: $base,
            $(pub(super) $field: $ty,)?
        }
    };
}

macro_rules! classes {
    ($($name:literal $class:ident: $base:ident;)*) => { $(class!($name $class: $base);)* };
}

rc_ccbi::stock_classes!(classes);

/// A getter and a setter for each property. A getter that has no default returns an `Option`.
macro_rules! properties {
    ($($class:ident {
        $($name:literal: $get:ident -> $ty:ty $(= $default:expr)?,
            $set:ident($($argument:ident: $given:ty),*) => $value:expr;)*
    })*) => {$(
        impl $class {$(
            #[doc = concat!("The property `", $name, "`" $(, ", or `", stringify!($default), "`")?, ".")]
            pub fn $get(&self) -> $ty {
                self.property($name)$(.unwrap_or($default))?
            }

            #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
            pub fn $set(&self, $($argument: $given),*) {
                self.store($name, &$value);
            }
        )*}
    )*};
}

properties! {
    Sprite {
        "displayFrame": display_frame -> Option<(String, String)>,
            set_display_frame(sheet: impl AsRef<str>, frame: impl AsRef<str>)
                => Value::SpriteFrame(sheet.as_ref().into(), frame.as_ref().into());
        "flip": flip -> (bool, bool) = (false, false),
            set_flip(flip: (bool, bool)) => Value::Flip(flip.0, flip.1);
    }
    LabelTtf {
        "string": string -> String = String::new(),
            set_string(text: impl AsRef<str>) => Value::Text(text.as_ref().into());
        "fontName": font_name -> Option<String>,
            set_font_name(name: impl AsRef<str>) => Value::FontTtf(name.as_ref().into());
        "fontSize": font_size -> Option<f32>,
            set_font_size(points: f32) => Value::FloatScale(points, ScaleUnit::Absolute);
    }
    LabelBmFont {
        "string": string -> String = String::new(),
            set_string(text: impl AsRef<str>) => Value::Text(text.as_ref().into());
        "fntFile": font_file -> Option<String>,
            set_font_file(path: impl AsRef<str>) => Value::FntFile(path.as_ref().into());
    }
    LayerGradient {
        "startColor": start_color -> [u8; 3] = [0; 3],
            set_start_color(color: [u8; 3]) => Value::Color3(color);
        "endColor": end_color -> [u8; 3] = [0; 3],
            set_end_color(color: [u8; 3]) => Value::Color3(color);
    }
    MenuItem {
        "isEnabled": is_enabled -> bool = true, set_enabled(enabled: bool) => Value::Check(enabled);
    }
    Control {
        "enabled": is_enabled -> bool = true, set_enabled(enabled: bool) => Value::Check(enabled);
    }
    ControlButton {
        "title|1": title -> String = String::new(),
            set_title(text: impl AsRef<str>) => Value::String(text.as_ref().into());
    }
}
