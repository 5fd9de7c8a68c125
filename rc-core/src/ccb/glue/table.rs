//! A class's names, as constants.

use super::{Handler, Hook, MemberFields, PropertyField};
use crate::ccb::{FromValue, StockNode, Value};
use crate::const_text::ConstText;
use crate::{Object, ObjectExt, RefObject};
use std::any::{Any, type_name};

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

impl Table {
    /// The value of `hook` for `method`.
    pub const fn hook<T, Form, F: Hook<T, Form>>(_method: F) -> Option<fn(&dyn Any) -> bool> {
        Some(F::accepts)
    }
}

/// A class that an object must be of.
pub(in crate::ccb) struct Expected {
    pub(in crate::ccb) name: &'static str,
    pub(in crate::ccb) fits: fn(&Object) -> bool,
}

impl Expected {
    pub(in crate::ccb) const fn of<T: RefObject>() -> Self {
        Self { name: T::CLASS_NAME, fits: Object::is::<T> }
    }
}

/// One member.
pub struct MemberSpec {
    pub(in crate::ccb) name: &'static str,
    /// As `Class.field`.
    pub(in crate::ccb) field: &'static str,
    pub(in crate::ccb) optional: bool,
    pub(in crate::ccb) class: Expected,
}

impl MemberSpec {
    /// One of the `N` members in a field of type `F`.
    #[must_use]
    pub const fn new<F: MemberFields<N>, const N: usize>(
        name: &'static str,
        field: &'static str,
        optional: bool,
    ) -> Self {
        Self { name, field, optional, class: Expected::of::<F::Class>() }
    }
}

/// One handler.
pub struct SelectorSpec {
    pub(in crate::ccb) name: &'static str,
    pub(in crate::ccb) sender: Expected,
}

impl SelectorSpec {
    /// The selector that `method` handles.
    pub const fn new<T, Form, F: Handler<T, Form>>(name: &'static str, _method: F) -> Self {
        Self { name, sender: Expected::of::<F::Sender>() }
    }
}

/// One custom property.
pub struct PropertySpec {
    pub(in crate::ccb) name: &'static str,
    pub(in crate::ccb) type_name: fn() -> &'static str,
    pub(in crate::ccb) accepts: fn(&Value) -> bool,
}

impl PropertySpec {
    /// The property in a field of type `F`.
    #[must_use]
    pub const fn new<F: PropertyField>(name: &'static str) -> Self {
        Self {
            name,
            type_name: type_name::<F::Held>,
            accepts: |value| F::Held::from_value(value).is_some(),
        }
    }
}

/// Fails the constant that calls it if the field `F` of `Holder` can never hold a `Stock`, the class
/// that a file gives to the member that `described` names.
///
/// If neither the holder nor the field has a stock class, another host may be making the nodes.
#[track_caller]
pub const fn check_fit<Holder: RefObject, F: MemberFields<N>, const N: usize, Stock: RefObject>(
    described: &str,
) {
    let (field, stock) = (F::Class::SHAPE, StockNode::SHAPE);
    let is_stock_host = field.descends_from(stock) || Holder::SHAPE.descends_from(stock);
    if is_stock_host && !Stock::SHAPE.descends_from(field) {
        let mut text = ConstText::new();
        text.push(&[described, ", which is not a `", F::Class::CLASS_NAME, "`"]);
        text.push(&["\nmake this field hold a `ccb::", Stock::CLASS_NAME, "`"]);
        text.push(&[", or change the node's class in CocosBuilder"]);
        text.raise();
    }
}
