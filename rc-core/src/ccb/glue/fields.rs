//! The field types that the reader can fill.

use super::{Expected, MemberSpec};
use crate::ccb::{FromValue, Member, MemberType, Value};
use crate::{Interface, Object, ObjectExt, RefObject, Weak, WeakDyn, WeakSlot};
use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::slice;

/// A field that holds one member.
pub trait MemberField {
    /// What the node must be.
    const EXPECTED: Expected;
    /// Tells the field its name.
    fn label(&self, _spec: Option<&'static MemberSpec>) {}
    /// Whether it has ever held a node.
    fn was_bound(&self) -> bool;
    /// Stores `node`, which is as expected, in this field of `holder`.
    fn bind(&self, holder: &Object, node: &Object);
}

impl<T: ?Sized + MemberType> MemberField for Member<T> {
    const EXPECTED: Expected = T::EXPECTED;

    #[inline]
    fn label(&self, spec: Option<&'static MemberSpec>) {
        self.spec.set(spec);
    }

    fn was_bound(&self) -> bool {
        Member::was_bound(self)
    }

    #[inline]
    fn bind(&self, holder: &Object, node: &Object) {
        self.bind_within(holder, node);
    }
}

impl<T: RefObject> MemberField for WeakSlot<T> {
    const EXPECTED: Expected = Expected::of::<T>();

    fn was_bound(&self) -> bool {
        self.to_weak() != Weak::new()
    }

    #[inline]
    fn bind(&self, _: &Object, node: &Object) {
        if let Some(node) = node.cast() {
            self.set(node);
        }
    }
}

impl<I: ?Sized + Interface> MemberField for Cell<WeakDyn<I>> {
    const EXPECTED: Expected = Expected::implementing::<I>();

    fn was_bound(&self) -> bool {
        self.get() != WeakDyn::empty()
    }

    #[inline]
    fn bind(&self, _: &Object, node: &Object) {
        self.set(node.weak_dyn().unwrap_or_default());
    }
}

/// Asks whether a field of type `F`, which it only carries, is a [`Member`] under another name. The
/// inherent items answer if it is; otherwise the compiler falls back on [`NotAMember`].
pub struct MemberProbe<F: ?Sized>(PhantomData<F>);

impl<T: ?Sized + MemberType> MemberProbe<Member<T>> {
    /// What the node must be.
    pub const CLASS: Option<Expected> = Some(T::EXPECTED);

    /// Shows the field.
    #[inline]
    pub fn show(field: &Member<T>, visitor: &mut impl MemberVisitor) {
        visitor.visit(field);
    }
}

/// The answers for any other field.
pub trait NotAMember<F: ?Sized> {
    /// Nothing.
    const CLASS: Option<Expected> = None;

    /// Keeps the field's place in the table.
    #[inline]
    fn show(_: &F, visitor: &mut impl MemberVisitor) {
        visitor.visit(&WeakSlot::<Object>::new());
    }
}

impl<F: ?Sized> NotAMember<F> for MemberProbe<F> {}

/// A field that holds `N` members.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot hold {N} CocosBuilder member(s)",
    note = "`member` takes a `Member<T>`, a `WeakSlot<T>` or a `Cell<WeakDyn<dyn I>>`; `members(…)` takes an array of them, as long as its list of names; a `Member`'s `T` is a class, or `dyn` a trait that is marked `#[interface]`"
)]
pub trait MemberFields<const N: usize> {
    /// The class that each node must be.
    const CLASS: Expected;
    /// Shows each of them.
    fn show(&self, visitor: &mut impl MemberVisitor);
}

#[diagnostic::do_not_recommend]
impl<F: MemberField> MemberFields<1> for F {
    const CLASS: Expected = F::EXPECTED;

    #[inline]
    fn show(&self, visitor: &mut impl MemberVisitor) {
        visitor.visit(self);
    }
}

#[diagnostic::do_not_recommend]
impl<F: MemberField, const N: usize> MemberFields<N> for [F; N] {
    const CLASS: Expected = F::EXPECTED;

    #[inline]
    fn show(&self, visitor: &mut impl MemberVisitor) {
        self.iter().for_each(|field| visitor.visit(field));
    }
}

/// One pass over a class's members, which compiles to straight-line code.
pub trait MemberVisitor {
    /// Is shown the next member.
    fn visit<F: MemberField>(&mut self, field: &F);
}

pub(super) struct NameMembers(pub(super) slice::Iter<'static, MemberSpec>);

impl MemberVisitor for NameMembers {
    #[inline]
    fn visit<F: MemberField>(&mut self, field: &F) {
        field.label(self.0.next());
    }
}

pub(super) struct WasBound(pub(super) Vec<bool>);

impl MemberVisitor for WasBound {
    fn visit<F: MemberField>(&mut self, field: &F) {
        self.0.push(field.was_bound());
    }
}

pub(super) struct Check<'a> {
    pub(super) chosen: slice::Iter<'a, usize>,
    pub(super) nodes: &'a [&'a Object],
    pub(super) fit: bool,
}

impl MemberVisitor for Check<'_> {
    #[inline]
    fn visit<F: MemberField>(&mut self, _: &F) {
        let node = self.chosen.next().and_then(|&at| self.nodes.get(at));
        self.fit &= node.is_none_or(|node| (F::EXPECTED.fits)(node));
    }
}

pub(super) struct Bind<'a> {
    pub(super) chosen: slice::Iter<'a, usize>,
    pub(super) nodes: &'a [&'a Object],
    pub(super) holder: &'a Object,
}

impl MemberVisitor for Bind<'_> {
    #[inline]
    fn visit<F: MemberField>(&mut self, field: &F) {
        if let Some(node) = self.chosen.next().and_then(|&at| self.nodes.get(at)) {
            bind(field, self.holder, node);
        }
    }
}

/// One copy for each type of field. A copy for each field would outgrow the instruction cache.
#[inline(never)]
fn bind<F: MemberField>(field: &F, holder: &Object, node: &Object) {
    field.bind(holder, node);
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
