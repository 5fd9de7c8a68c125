//! The stock classes, made from the one list of them in `rc-ccbi`, and their own properties.

use super::defaults::{StockClass, window_size};
use super::node::StockNode;
use crate::ccb::value::{frame_value, size_value};
use crate::ccb::{ScaleUnit, Value};
use crate::scene::{RunningAction, Vec2};
use crate::{Node, RefObject, WeakSlot};
use std::cell::Cell;
use std::convert::identity;
use std::fmt;

#[derive(Default)]
pub(super) struct MenuState {
    pub(super) is_disabled: Cell<bool>,
    /// Whether it has taken a touch that has not ended.
    pub(super) is_tracking: Cell<bool>,
    /// The item under that touch.
    pub(super) selected: WeakSlot<MenuItem>,
}

#[derive(Default)]
pub(super) struct MenuItemState {
    pub(super) is_selected: Cell<bool>,
}

#[derive(Default)]
pub(super) struct ControlState {
    pub(super) is_highlighted: Cell<bool>,
}

#[derive(Default)]
pub(super) struct ButtonState {
    /// Whether a touch that began on it has not ended.
    pub(super) is_pushed: Cell<bool>,
    pub(super) zoom: Cell<RunningAction>,
}

pub(super) struct ScrollViewState {
    pub(super) container: WeakSlot<Node>,
    /// The size of the container that the view makes if it is given none.
    pub(super) first_size: Cell<Vec2>,
}

impl Default for ScrollViewState {
    fn default() -> Self {
        Self { container: WeakSlot::new(), first_size: Cell::new(window_size()) }
    }
}

/// What a class keeps besides its properties. A copy starts afresh.
#[rustfmt::skip]
macro_rules! state {
    (Menu) => { MenuState };
    (MenuItem) => { MenuItemState };
    (Control) => { ControlState };
    (ControlButton) => { ButtonState };
    (ScrollView) => { ScrollViewState };
    ($other:ident) => { () };
}

macro_rules! classes {
    ($($name:literal $class:ident: $base:ident;)*) => {$(
        #[doc = concat!("`", $name, "`. It keeps its properties, and draws nothing.")]
        ///
        /// ```
        /// # use rc_core::prelude::*;
        /// #[derive(RefObject, Clone, Debug, Default)]
        #[doc = concat!("struct Mine { base: ccb::", stringify!($class), " }")]
        ///
        /// autoreleasepool(|pool| Mine::create(pool).set_visible(false));
        /// ```
        #[doc(alias = $name)]
        #[derive(RefObject)]
        pub struct $class {
            base: $base,
            #[allow(dead_code, reason = "most classes have none")]
            pub(super) state: state!($class),
        }

        impl $class {
            fn of_class(class: StockClass) -> Self {
                Self { base: $base::of_class(class), state: Default::default() }
            }
        }

        impl Default for $class {
            fn default() -> Self {
                Self::of_class(StockClass::$class)
            }
        }

        impl Clone for $class {
            fn clone(&self) -> Self {
                Self { base: self.base.clone(), state: Default::default() }
            }
        }

        impl fmt::Debug for $class {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.base.fmt(f)
            }
        }
    )*};
}

rc_ccbi::stock_classes!(classes);

/// A getter for each property, and its setter unless that is virtual. `$read` makes the getter's
/// result from the property.
macro_rules! properties {
    ($($class:ident {
        $($name:literal: $get:ident -> $ty:ty = $read:expr
            $(, $set:ident($($argument:ident: $given:ty),*) => $value:expr)?;)*
    })*) => {$(
        impl $class {$(
            #[doc = concat!("The property `", $name, "`.")]
            pub fn $get(&self) -> $ty {
                $read(self.property($name))
            }

            $(
                #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
                pub fn $set(&self, $($argument: $given),*) {
                    self.store($name, &$value);
                }
            )?
        )*}
    )*};
}

/// A sprite sheet, which may be empty, and a frame in it.
type SpriteFrame = (String, String);

/// Files have an empty name where there is no image.
fn frame(frame: Option<SpriteFrame>) -> Option<SpriteFrame> {
    frame.filter(|(_, name)| !name.is_empty())
}

properties! {
    Sprite {
        "displayFrame": display_frame -> Option<(String, String)> = frame;
        "flip": flip -> (bool, bool) = Option::unwrap_or_default,
            set_flip(flip: (bool, bool)) => Value::Flip(flip.0, flip.1);
    }
    Scale9Sprite {
        "spriteFrame": sprite_frame -> Option<(String, String)> = frame;
        "preferedSize": preferred_size -> Vec2 = Option::unwrap_or_default;
    }
    LabelTtf {
        "string": string -> String = Option::unwrap_or_default;
        "fontName": font_name -> Option<String> = identity,
            set_font_name(name: impl AsRef<str>) => Value::FontTtf(name.as_ref().into());
        "fontSize": font_size -> Option<f32> = identity,
            set_font_size(points: f32) => Value::FloatScale(points, ScaleUnit::Absolute);
        "dimensions": dimensions -> Vec2 = Option::unwrap_or_default,
            set_dimensions(size: impl Into<Vec2>) => size_value(size);
    }
    LabelBmFont {
        "string": string -> String = Option::unwrap_or_default;
        "fntFile": font_file -> Option<String> = identity,
            set_font_file(path: impl AsRef<str>) => Value::FntFile(path.as_ref().into());
    }
    LayerGradient {
        "startColor": start_color -> [u8; 3] = Option::unwrap_or_default;
        "endColor": end_color -> [u8; 3] = Option::unwrap_or_default;
    }
    MenuItemImage {
        "normalSpriteFrame": normal_frame -> Option<(String, String)> = frame,
            set_normal_frame(sheet: impl AsRef<str>, frame: impl AsRef<str>) => frame_value(sheet, frame);
        "selectedSpriteFrame": selected_frame -> Option<(String, String)> = frame,
            set_selected_frame(sheet: impl AsRef<str>, frame: impl AsRef<str>) => frame_value(sheet, frame);
        "disabledSpriteFrame": disabled_frame -> Option<(String, String)> = frame,
            set_disabled_frame(sheet: impl AsRef<str>, frame: impl AsRef<str>) => frame_value(sheet, frame);
    }
    ControlButton {
        "title|1": title -> String = Option::unwrap_or_default;
        "preferedSize": preferred_size -> Vec2 = Option::unwrap_or_default;
        "zoomOnTouchDown": zooms_on_touch_down -> bool = Option::unwrap_or_default;
    }
}
