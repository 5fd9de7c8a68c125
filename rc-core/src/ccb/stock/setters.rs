//! The stock classes' setters that are virtual in cocos2d-x, and the properties that they set.

use super::classes::*;
use super::node::StockNode;
use crate::ccb::Value;
use crate::ccb::value::{frame_value, size_value};
use crate::scene::{Vec2, vec2};
use crate::{ObjectExt, RefObject, methods};

type SetterCall<'a> = Box<dyn FnOnce() + 'a>;

impl StockNode {
    /// A call of the virtual setter that its stock class has for this property, if it has one.
    pub(super) fn setter_for<'a>(&'a self, name: &str, value: &'a Value) -> Option<SetterCall<'a>> {
        match (name, value) {
            // Files have an empty name where there is no image, and cocos2d-x then sets none.
            (_, Value::SpriteFrame(_, frame)) if frame.is_empty() => None,
            ("displayFrame", Value::SpriteFrame(sheet, frame)) => {
                self.call_as(move |it: &Sprite| it.set_display_frame(sheet, frame))
            }
            ("spriteFrame", Value::SpriteFrame(sheet, frame)) => {
                self.call_as(move |it: &Scale9Sprite| it.set_sprite_frame(sheet, frame))
            }
            ("string", Value::Text(text) | Value::String(text)) => self
                .call_as(move |it: &LabelTtf| it.set_string(text))
                .or_else(|| self.call_as(move |it: &LabelBmFont| it.set_string(text))),
            ("title|1", Value::Text(text) | Value::String(text)) => {
                self.call_as(move |it: &ControlButton| it.set_title(text))
            }
            ("preferedSize", &Value::Size(x, y, _)) => {
                self.call_as(move |it: &Scale9Sprite| it.set_preferred_size(vec2(x, y))).or_else(
                    || self.call_as(move |it: &ControlButton| it.set_preferred_size(vec2(x, y))),
                )
            }
            ("startColor", Value::Color3(color)) => {
                self.call_as(move |it: &LayerGradient| it.set_start_color(*color))
            }
            ("endColor", Value::Color3(color)) => {
                self.call_as(move |it: &LayerGradient| it.set_end_color(*color))
            }
            ("isEnabled", Value::Check(on)) => {
                self.call_as(move |it: &MenuItem| it.set_enabled(*on))
            }
            ("enabled", Value::Check(on)) => self.call_as(move |it: &Control| it.set_enabled(*on)),
            ("selected", Value::Check(on)) => {
                self.call_as(move |it: &Control| it.set_selected(*on))
            }
            ("zoomOnTouchDown", Value::Check(on)) => {
                self.call_as(move |it: &ControlButton| it.set_zooms_on_touch_down(*on))
            }
            _ => None,
        }
    }

    fn call_as<'a, T: RefObject>(&'a self, call: impl FnOnce(&T) + 'a) -> Option<SetterCall<'a>> {
        let node = self.downcast::<T>()?;
        Some(Box::new(move || call(node)))
    }
}

#[methods(__callable_unplaced, __takes_any_text)]
impl Sprite {
    /// Sets [`display_frame`](Self::display_frame). An override takes `&str`s.
    #[doc(alias("setDisplayFrame", "setSpriteFrame"))]
    #[rc(virtual)]
    pub fn set_display_frame(&self, sheet: &str, frame: &str) {
        self.store("displayFrame", &frame_value(sheet, frame));
    }
}

#[methods(__callable_unplaced, __takes_any_text)]
impl LabelTtf {
    /// Sets [`string`](Self::string). An override takes a `&str`, and a load calls it too.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Headline { base: ccb::LabelTtf }
    ///
    /// #[methods]
    /// impl Headline {
    ///     #[rc(override)]
    ///     fn set_string(&self, text: &str) {
    ///         super.set_string(&text.to_uppercase());
    ///     }
    /// }
    ///
    /// let label: Retained<ccb::LabelTtf> = Retained::<Headline>::default().upcast();
    /// label.set_string(format!("Wave {}", 2));
    /// assert_eq!(label.string(), "WAVE 2");
    /// ```
    #[rc(virtual)]
    pub fn set_string(&self, text: &str) {
        self.store("string", &Value::Text(text.into()));
    }
}

#[methods(__callable_unplaced, __takes_any_text)]
impl LabelBmFont {
    /// Sets [`string`](Self::string). An override takes a `&str`.
    #[rc(virtual)]
    pub fn set_string(&self, text: &str) {
        self.store("string", &Value::Text(text.into()));
    }
}

#[methods(__callable_unplaced, __takes_any_text)]
impl Scale9Sprite {
    /// Sets [`sprite_frame`](Self::sprite_frame). An override takes `&str`s.
    #[rc(virtual)]
    pub fn set_sprite_frame(&self, sheet: &str, frame: &str) {
        self.store("spriteFrame", &frame_value(sheet, frame));
    }

    /// Sets [`preferred_size`](Self::preferred_size).
    #[rc(virtual)]
    pub fn set_preferred_size(&self, size: Vec2) {
        self.store("preferedSize", &size_value(size));
    }
}

#[methods(__callable_unplaced)]
impl LayerGradient {
    /// Sets [`start_color`](Self::start_color).
    #[rc(virtual)]
    pub fn set_start_color(&self, color: [u8; 3]) {
        self.set_color(color);
    }

    /// Sets [`end_color`](Self::end_color).
    #[rc(virtual)]
    pub fn set_end_color(&self, color: [u8; 3]) {
        self.store("endColor", &Value::Color3(color));
    }
}

#[methods(__callable_unplaced, __takes_any_text)]
impl ControlButton {
    /// Sets [`title`](Self::title). An override takes a `&str`.
    #[doc(alias = "setTitleForState")]
    #[rc(virtual)]
    pub fn set_title(&self, text: &str) {
        self.store("title|1", &Value::String(text.into()));
    }

    /// Sets [`preferred_size`](Self::preferred_size).
    #[rc(virtual)]
    pub fn set_preferred_size(&self, size: Vec2) {
        self.store("preferedSize", &size_value(size));
    }

    /// Sets [`zooms_on_touch_down`](Self::zooms_on_touch_down).
    #[rc(virtual)]
    pub fn set_zooms_on_touch_down(&self, zooms: bool) {
        self.store("zoomOnTouchDown", &Value::Check(zooms));
    }
}
