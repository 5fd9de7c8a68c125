//! What the derive says about a class's `#[ccb]` attributes, and how the reader uses it.

mod fields;
mod methods;
mod table;

pub use fields::{MemberFields, MemberProbe, MemberVisitor, NotAMember, PropertyField};
pub use methods::{Handler, Hook};
pub use table::{
    Expected, MemberFiles, MemberSpec, PropertySpec, SelectorSpec, Table, check_fit, refuse_member,
};

use super::{ControlEvents, Value};
use crate::{Object, ObjectExt, RefObject};
use fields::{Bind, Check, NameMembers, WasBound};
use std::any::Any;

/// One class's own bindings, without its bases'. Indices are into the lists of its `TABLE`.
pub trait Bindings: RefObject {
    /// The names.
    const TABLE: &'static Table;
    /// Shows each member field, in the order of the table.
    fn members(_this: &Self, _visitor: &mut impl MemberVisitor) {}
    /// Sets a custom property.
    fn set_property(_this: &Self, _index: usize, _value: &Value) {}
    /// Calls a selector's handler.
    fn handle(_this: &Self, _index: usize, _sender: &Object, _events: ControlEvents) {}
    /// Calls the `loaded` hook.
    fn loaded(_this: &Self, _reader: &dyn Any) {}
}

/// [`Bindings`] as a trait object. The derive lists it among the class's interfaces, which is how
/// the reader finds it for each class in an object's chain.
pub trait Glue {
    /// The names.
    fn table(&self) -> &'static Table;
    /// For each member, whether it has ever been bound.
    fn members_bound(&self) -> Vec<bool>;
    /// Whether each chosen node is of its member's class.
    fn members_fit(&self, chosen: &[usize], nodes: &[&Object]) -> bool;
    /// Binds each member to its chosen node. An index past the end chooses none.
    fn bind_members(&self, chosen: &[usize], nodes: &[&Object]);
    /// See [`Bindings`].
    fn set_property(&self, index: usize, value: &Value);
    /// See [`Bindings`].
    fn handle(&self, index: usize, sender: &Object, events: ControlEvents);
    /// See [`Bindings`].
    fn loaded(&self, reader: &dyn Any);
}

impl<T: Bindings> Glue for T {
    fn table(&self) -> &'static Table {
        T::TABLE
    }

    fn members_bound(&self) -> Vec<bool> {
        let mut was_bound = WasBound(Vec::new());
        T::members(self, &mut was_bound);
        was_bound.0
    }

    fn members_fit(&self, chosen: &[usize], nodes: &[&Object]) -> bool {
        let mut check = Check { chosen: chosen[..T::TABLE.members.len()].iter(), nodes, fit: true };
        T::members(self, &mut check);
        check.fit
    }

    fn bind_members(&self, chosen: &[usize], nodes: &[&Object]) {
        let chosen = chosen[..T::TABLE.members.len()].iter();
        T::members(self, &mut Bind { chosen, nodes, holder: self.as_object() });
    }

    fn set_property(&self, index: usize, value: &Value) {
        T::set_property(self, index, value);
    }

    fn handle(&self, index: usize, sender: &Object, events: ControlEvents) {
        T::handle(self, index, sender, events);
    }

    fn loaded(&self, reader: &dyn Any) {
        T::loaded(self, reader);
    }
}

/// The glue of each class in the chain of `object` that has any, nearest first.
#[inline]
pub(super) fn chain(object: &Object) -> impl Iterator<Item = &(dyn Glue + 'static)> {
    object.implementations::<dyn Glue>()
}

/// What a `T` does when it is placed: if it has members, it tells them their names.
#[must_use]
pub const fn on_placed<T: Bindings>() -> Option<fn(&Object)> {
    if T::TABLE.has_members() {
        Some(|object| {
            if let Some(on_placed) = <T::Base as RefObject>::ON_PLACED {
                on_placed(object);
            }
            if let Some(this) = object.downcast::<T>() {
                T::members(this, &mut NameMembers(T::TABLE.members.iter()));
            }
        })
    } else {
        <T::Base as RefObject>::ON_PLACED
    }
}
