//! How many steps rc-core needs to take a field's type apart: one for each type in it.
//!
//! Spelling only saves compile time here. Spare steps do nothing, and too few are a compile error.

use syn::{GenericArgument, PathArguments, PathSegment, Type};

/// For a type with a name that may be an alias, behind which there may be more types.
const SPARE_STEPS: usize = 24;

/// Names of types that retain nothing.
const INERT: &[&str] = &[
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "isize",
    "usize", "str", "String",
];
/// Names of generic types that take one step, whatever their arguments are.
const LEAVES: &[&str] = &[
    "Retained",
    "RetainedDyn",
    "Slot",
    "Member",
    "RefVec",
    "RefDeque",
    "RefList",
    "Weak",
    "WeakDyn",
    "WeakSlot",
    "WeakVec",
    "Callback",
];
/// Names of generic types that hold only their arguments.
const CONTAINERS: &[&str] = &["Option", "Box", "Cell", "RefCell", "Vec", "VecDeque", "HashMap"];

#[derive(Default)]
struct Count {
    types: usize,
    may_retain: bool,
    may_be_alias: bool,
}

/// `None` if `ty` retains nothing.
pub fn for_type(ty: &Type) -> Option<usize> {
    let mut count = Count::default();
    count.add(ty);
    let spare = if count.may_be_alias { SPARE_STEPS } else { 0 };
    (count.may_retain || count.may_be_alias).then_some(count.types + spare)
}

/// Whether `ty` itself, whatever its arguments are, may be another name for some other type.
pub fn may_be_alias(ty: &Type) -> bool {
    match ty {
        Type::Group(group) => may_be_alias(&group.elem),
        Type::Paren(paren) => may_be_alias(&paren.elem),
        Type::Path(path) if let Some(last) = path.path.segments.last() => {
            let known = if last.arguments.is_none() { [INERT, &[]] } else { [LEAVES, CONTAINERS] };
            !known.concat().iter().any(|name| last.ident == name)
        }
        other => matches!(other, Type::Macro(_)),
    }
}

impl Count {
    fn add(&mut self, ty: &Type) {
        self.types += 1;
        match ty {
            Type::Group(group) => self.add(&group.elem),
            Type::Paren(paren) => self.add(&paren.elem),
            Type::Array(array) => self.add(&array.elem),
            Type::Slice(slice) => self.add(&slice.elem),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|member| self.add(member)),
            Type::Reference(_) | Type::Ptr(_) | Type::TraitObject(_) => {}
            Type::Path(path) if let Some(last) = path.path.segments.last() => self.add_named(last),
            _ => self.may_be_alias = true,
        }
    }

    fn add_named(&mut self, name: &PathSegment) {
        let is_among = |names: &[&str]| names.iter().any(|known| name.ident == known);
        let PathArguments::AngleBracketed(arguments) = &name.arguments else {
            self.may_be_alias |= !is_among(INERT);
            return;
        };
        if is_among(LEAVES) {
            self.may_retain = true;
            return;
        }
        self.may_be_alias |= !is_among(CONTAINERS);
        for argument in &arguments.args {
            if let GenericArgument::Type(argument) = argument {
                self.add(argument);
            }
        }
    }
}
