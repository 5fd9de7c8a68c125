//! A class's names, as constants.

use super::Bindings;
use crate::ccb::{StockNode, Value};
use crate::const_text::ConstText;
use crate::object::retains::ShapeRef;
use crate::{Interface, Object, ObjectExt, RefObject};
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

impl Table {
    /// Whether any of `members` is one.
    #[must_use]
    pub const fn has_members(&self) -> bool {
        let mut rest = self.members;
        while let [MemberSpec { class: None, .. }, others @ ..] = rest {
            rest = others;
        }
        !rest.is_empty()
    }
}

/// A class that an object must be of, or an interface that it must have.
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

    pub(in crate::ccb) const fn implementing<I: ?Sized + Interface>() -> Self {
        Self { name: I::NAME, fits: |it| it.as_dyn::<I>().is_some(), shape: Object::SHAPE }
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
    /// What its node must be. `None` for a field that might have been a member, and is not.
    pub class: Option<Expected>,
    /// Where the derive found it, if it did.
    pub found_in: Option<MemberFiles>,
}

/// Which of the files that a class names have one of its members.
pub struct MemberFiles {
    /// Whether the class is the root of any, and each of those has it.
    pub is_in_every_root: bool,
    /// The names, without folders, of those that aim it at their owner.
    pub owned: &'static [&'static str],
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

/// Fails the constant that calls it if a field has a `class`, and so is a member.
#[track_caller]
pub const fn refuse_member(class: Option<Expected>, message: &str) {
    assert!(class.is_none(), "{}", message);
}

/// Fails the constant that calls it if a member of `Holder` can never hold a `Stock`, the class that
/// a file gives to that member. `described` says which file and member those are.
///
/// If neither the holder nor the member has a stock class, another host may be making the nodes.
#[track_caller]
pub const fn check_fit<Holder: Bindings, Stock: RefObject>(member: usize, described: &str) {
    let (Some(field), stock) = (Holder::TABLE.members[member].class, StockNode::SHAPE) else {
        return;
    };
    let is_stock_host = field.shape.descends_from(stock) || Holder::SHAPE.descends_from(stock);
    if is_stock_host && !Stock::SHAPE.descends_from(field.shape) {
        let mut text = ConstText::new();
        text.push(&[described, ", which is not a `", field.name, "`"]);
        text.push(&["\nmake this field hold a `ccb::", Stock::CLASS_NAME, "`"]);
        text.push(&[", or change the node's class in CocosBuilder"]);
        text.raise();
    }
}
