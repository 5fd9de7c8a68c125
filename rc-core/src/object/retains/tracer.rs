//! Reading which objects another object retains now.

use crate::object::{Object, RefObject};

/// A visitor that is called with each object that another object retains.
///
/// Only this crate can make one, and its `found` changes no field (R1).
pub struct Tracer<'a> {
    /// The field of the object that is being read. Fields within that one are not named.
    pub(super) field: Option<&'static str>,
    found: &'a mut dyn FnMut(&'static str, &Object),
}

impl Tracer<'_> {
    pub(crate) fn show<T: RefObject>(&mut self, object: &T) {
        (self.found)(self.field.unwrap_or_default(), Object::of(object));
    }
}

#[cfg(feature = "leak-check")]
impl Object {
    /// Calls `found`, with the field's name, for each count that this object's fields visibly own.
    pub(crate) fn trace(&self, mut found: impl FnMut(&'static str, &Self)) {
        (self.class().trace)(self, &mut Tracer { field: None, found: &mut found });
    }
}
