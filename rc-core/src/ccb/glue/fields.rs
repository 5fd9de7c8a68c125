//! The field types that the reader can fill.

use super::{Expected, MemberSpec};
use crate::ccb::{FromValue, Member, Value};
use crate::{Object, ObjectExt, RefObject, WeakSlot};
use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::slice;

/// A field that holds one member.
pub trait MemberField {
    /// The class that the node must be.
    type Class: RefObject;
    /// Tells the field its name.
    fn label(&self, _spec: Option<&'static MemberSpec>) {}
    /// Stores `node` in this field of `holder`.
    fn bind(&self, holder: &Object, node: &Self::Class);
}

impl<T: RefObject> MemberField for Member<T> {
    type Class = T;

    #[inline]
    fn label(&self, spec: Option<&'static MemberSpec>) {
        self.spec.set(spec);
    }

    #[inline]
    fn bind(&self, holder: &Object, node: &T) {
        self.bind_within(holder, node);
    }
}

impl<T: RefObject> MemberField for WeakSlot<T> {
    type Class = T;

    #[inline]
    fn bind(&self, _: &Object, node: &T) {
        self.set(node);
    }
}

/// A field that holds `N` members.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot hold {N} CocosBuilder member(s)",
    note = "`member` takes a `Member<T>` or a `WeakSlot<T>`; `members(…)` takes an array of them, as long as its list of names"
)]
pub trait MemberFields<const N: usize> {
    /// The class that each node must be.
    const CLASS: Expected;
    /// Shows each of them.
    fn show(&self, visitor: &mut impl MemberVisitor);
}

#[diagnostic::do_not_recommend]
impl<F: MemberField> MemberFields<1> for F {
    const CLASS: Expected = Expected::of::<F::Class>();

    #[inline(always)]
    fn show(&self, visitor: &mut impl MemberVisitor) {
        visitor.visit(self);
    }
}

#[diagnostic::do_not_recommend]
impl<F: MemberField, const N: usize> MemberFields<N> for [F; N] {
    const CLASS: Expected = Expected::of::<F::Class>();

    #[inline(always)]
    fn show(&self, visitor: &mut impl MemberVisitor) {
        self.iter().for_each(|field| visitor.visit(field));
    }
}

/// One pass over a class's members, which compiles to straight-line code.
pub trait MemberVisitor {
    /// Is shown the next member.
    fn visit<F: MemberField>(&mut self, field: &F);
}

pub(super) struct Label(pub(super) slice::Iter<'static, MemberSpec>);

impl MemberVisitor for Label {
    #[inline(always)]
    fn visit<F: MemberField>(&mut self, field: &F) {
        field.label(self.0.next());
    }
}

pub(super) struct Check<'a> {
    pub(super) chosen: slice::Iter<'a, usize>,
    pub(super) nodes: &'a [&'a Object],
    pub(super) fit: bool,
}

impl MemberVisitor for Check<'_> {
    #[inline(always)]
    fn visit<F: MemberField>(&mut self, _: &F) {
        let node = self.chosen.next().and_then(|&at| self.nodes.get(at));
        self.fit &= node.is_none_or(|node| node.is::<F::Class>());
    }
}

pub(super) struct Bind<'a> {
    pub(super) chosen: slice::Iter<'a, usize>,
    pub(super) nodes: &'a [&'a Object],
    pub(super) holder: &'a Object,
}

impl MemberVisitor for Bind<'_> {
    #[inline(always)]
    fn visit<F: MemberField>(&mut self, field: &F) {
        if let Some(node) = self.chosen.next().and_then(|&at| self.nodes.get(at)) {
            bind(field, self.holder, node);
        }
    }
}

/// One copy for each type of field. A copy for each field would outgrow the instruction cache.
#[inline(never)]
fn bind<F: MemberField>(field: &F, holder: &Object, node: &Object) {
    if let Some(node) = node.cast() {
        field.bind(holder, node);
    }
}

/// A field that holds a custom property.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot hold a CocosBuilder property",
    note = "use a `Cell` or `RefCell` of a number, `bool`, `String`, or another type that implements `ccb::FromValue`"
)]
pub trait PropertyField {
    /// Gives the type that the field holds, if `value` is not one.
    fn refuses(value: &Value) -> Option<&'static str>;
    /// Stores `value`, unless it is refused.
    fn assign(&self, value: &Value);
}

macro_rules! property_fields {
    ($($cell:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: FromValue> PropertyField for $cell<T> {
            fn refuses(value: &Value) -> Option<&'static str> {
                T::from_value(value).is_none().then(type_name::<T>)
            }

            fn assign(&self, value: &Value) {
                if let Some(value) = T::from_value(value) {
                    self.replace(value);
                }
            }
        }
    )*};
}

property_fields!(Cell, RefCell);
