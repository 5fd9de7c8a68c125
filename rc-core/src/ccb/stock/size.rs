//! The size that a stock node has from the window, its image or its text.

use super::classes::LabelTtf;
use super::defaults::{BUTTON_MARGINS, StockClass, window_size};
use super::measure::{Measure, thread_measure};
use super::node::StockNode;
use crate::Retained;
use crate::ccb::value::size_value;
use crate::ccb::{Property, Value};
use crate::scene::Vec2;

/// Why a node's size is not known.
#[derive(Clone, Copy)]
pub(in crate::ccb) enum MissingSize {
    Window,
    Measurement,
}

impl StockNode {
    /// Whether its class has a size of its own, from the window, an image or a text.
    pub(in crate::ccb) fn sizes_itself(&self) -> bool {
        !matches!(self.stock_class, StockClass::StockNode | StockClass::ParticleSystemQuad)
    }

    /// Whether cocos2d-x's setter of this property also sets the content size.
    pub(super) fn is_sized_by(&self, name: &str, value: &Value) -> bool {
        let is_frame = matches!(value, Value::SpriteFrame(_, frame) if !frame.is_empty());
        match self.stock_class {
            StockClass::Sprite => is_frame && name == "displayFrame",
            StockClass::MenuItemImage => is_frame && name == "normalSpriteFrame",
            StockClass::Scale9Sprite => is_frame && name == "spriteFrame" || name == "preferedSize",
            StockClass::LabelTtf => {
                matches!(name, "string" | "fontName" | "fontSize" | "dimensions")
            }
            StockClass::LabelBmFont => matches!(name, "string" | "fntFile"),
            StockClass::ControlButton => {
                matches!(name, "title|1" | "titleTTF|1" | "titleTTFSize|1" | "preferedSize")
            }
            _ => false,
        }
    }

    /// Sets the size that follows from the property `name`. What cannot be measured stays as it is.
    /// Returns whether the size is known.
    pub(super) fn resize_for(&self, name: &str) -> bool {
        // `natural` is `None` if it cannot be measured. `asked` comes first, on each axis that is not 0.
        let (natural, asked) = match self.stock_class {
            _ if self.is_empty_label() && name != "string" => return true,
            _ if self.is_empty_label() => (Some(Vec2::ZERO), Vec2::ZERO),
            StockClass::LabelTtf => (self.measured(), self.size_property("dimensions")),
            StockClass::Scale9Sprite if name == "preferedSize" => {
                (Some(self.size_property(name)), Vec2::ZERO)
            }
            StockClass::ControlButton => {
                let preferred = self.size_property("preferedSize");
                let least = self.least_button_size(preferred);
                (least.map(|least| least.max(preferred)), least.map_or(preferred, |_| Vec2::ZERO))
            }
            _ => (self.measured(), Vec2::ZERO),
        };
        let present = self.content_size();
        let size = Vec2::select(asked.cmpgt(Vec2::ZERO), asked, natural.unwrap_or(present));
        if natural.is_some() || size != present {
            self.set_content_size(size);
        }
        // A new button's size is only its margins, which say nothing about its title.
        let given = if present == BUTTON_MARGINS { asked } else { size };
        natural.is_some() || given.cmpgt(Vec2::ZERO).all()
    }

    /// What the engine says of the button itself, or else what its title needs.
    fn least_button_size(&self, preferred: Vec2) -> Option<Vec2> {
        let margins = if preferred == Vec2::ZERO { BUTTON_MARGINS } else { Vec2::ZERO };
        self.measured().or_else(|| Some(self.title_size()? + margins))
    }

    fn title_size(&self) -> Option<Vec2> {
        let title: String = self.property("title|1")?;
        if title.is_empty() {
            return Some(Vec2::ZERO);
        }
        let measure = self.closure_to_measure_with()?;
        // The label is set up before it is an object, so that its setters measure nothing.
        let label = LabelTtf::default();
        label.set_font_name(self.property::<String>("titleTTF|1")?);
        label.set_font_size(self.property("titleTTFSize|1")?);
        label.set_string(title);
        measure(&Retained::new(label))
    }

    fn is_empty_label(&self) -> bool {
        self.stock_class.is_label()
            && self.property::<String>("string").is_none_or(|text| text.is_empty())
    }

    fn size_property(&self, name: &str) -> Vec2 {
        self.property(name).unwrap_or_default()
    }

    fn closure_to_measure_with(&self) -> Option<Measure> {
        self.measure.get().cloned().or_else(thread_measure)
    }

    fn measured(&self) -> Option<Vec2> {
        self.closure_to_measure_with()?(self)
    }

    /// Has a new node fill `window`, where it fills the director's.
    pub(in crate::ccb) fn fit_to_window(&self, window: Vec2) {
        let before = window_size();
        let fills =
            self.stock_class.fills_the_window() || self.stock_class == StockClass::ScrollView;
        if fills && self.content_size() == before {
            self.set_content_size(window);
        }
        if self.stock_class == StockClass::Menu && self.position() == before / 2.0 {
            self.set_position(window / 2.0);
        }
    }

    /// Gives the node its size, once it has its file's `properties`. As in cocos2d-x, the last of
    /// them that sets the size decides.
    pub(in crate::ccb) fn size_from_file(
        &self,
        properties: &[Property],
    ) -> Result<Vec2, MissingSize> {
        use StockClass::{Scale9Sprite, ScrollView};
        let is_content_size = |it: &Property| {
            matches!((&it.value, &*it.name), (Value::Size(..), "contentSize"))
                && self.stock_class != Scale9Sprite
        };
        let last = properties
            .iter()
            .rfind(|it| is_content_size(it) || self.is_sized_by(&it.name, &it.value));
        let is_known = match last {
            Some(last) if is_content_size(last) => self.stock_class != ScrollView,
            Some(last) => self.resize_for(&last.name),
            None if self.is_empty_label() => true,
            None => self.measure_as_it_is(),
        };
        let size = self.content_size();
        match self.stock_class {
            _ if is_known => Ok(size),
            class if class.fills_the_window() || class == ScrollView => {
                if size == Vec2::ZERO {
                    Err(MissingSize::Window)
                } else {
                    Ok(size)
                }
            }
            _ if last.is_none() && size != Vec2::ZERO => Ok(size),
            _ => Err(MissingSize::Measurement),
        }
    }

    /// Returns whether the engine could measure it.
    fn measure_as_it_is(&self) -> bool {
        let Some(size) = self.measured() else { return false };
        self.set_base_property("contentSize", &size_value(size))
    }
}
