//! A class's names, as constants.

use super::Bindings;
use crate::ccb::{StockNode, Value};
use crate::const_text::ConstText;
use crate::object::retains::ShapeRef;
use crate::{Object, ObjectExt, RefObject};
use std::any::Any;

/// What one class takes from a file.
pub struct Table {
    /// One for each member, so several for an array.
    pub members: &'static [MemberSpec],
    /// Its handlers.
    pub selectors: &'static [SelectorSpec],
    /// Its custom properties.
    pub properties: &'static [PropertySpec],
    /// Whether its `loaded` hook can be given a reader, if it has a hook.
    pub hook: Option<fn(&dyn Any) -> bool>,
    /// Whether other names are errors.
    pub strict: bool,
}

/// A class that an object must be of.
#[derive(Clone, Copy)]
pub struct Expected {
    pub(in crate::ccb) name: &'static str,
    pub(in crate::ccb) fits: fn(&Object) -> bool,
    shape: ShapeRef,
}

impl Expected {
    pub(in crate::ccb) const fn of<T: RefObject>() -> Self {
        Self { name: T::CLASS_NAME, fits: Object::is::<T>, shape: T::SHAPE }
    }
}

/// One member.
pub struct MemberSpec {
    /// What files call it.
    pub name: &'static str,
    /// Its field, as `Class.field`.
    pub field: &'static str,
    /// Whether a file may lack it.
    pub optional: bool,
    /// What its node must be.
    pub class: Expected,
}

/// One handler.
pub struct SelectorSpec {
    /// What files call it.
    pub name: &'static str,
    /// What its sender must be.
    pub sender: fn() -> Expected,
}

/// One custom property.
pub struct PropertySpec {
    /// What files call it.
    pub name: &'static str,
    /// Gives the field's type if it cannot hold the value.
    pub refuses: fn(&Value) -> Option<&'static str>,
}

/// Fails the constant that calls it if a member of `Holder` can never hold a `Stock`, the class that
/// a file gives to that member. `described` says which file and member those are.
///
/// If neither the holder nor the member has a stock class, another host may be making the nodes.
#[track_caller]
pub const fn check_fit<Holder: Bindings, Stock: RefObject>(member: usize, described: &str) {
    let (field, stock) = (Holder::TABLE.members[member].class, StockNode::SHAPE);
    let is_stock_host = field.shape.descends_from(stock) || Holder::SHAPE.descends_from(stock);
    if is_stock_host && !Stock::SHAPE.descends_from(field.shape) {
        let mut text = ConstText::new();
        text.push(&[described, ", which is not a `", field.name, "`"]);
        text.push(&["\nmake this field hold a `ccb::", Stock::CLASS_NAME, "`"]);
        text.push(&[", or change the node's class in CocosBuilder"]);
        text.raise();
    }
}
