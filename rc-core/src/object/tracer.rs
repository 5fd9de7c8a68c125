use super::Object;

/// Is shown each object that another object retains, with the name of the field.
///
/// Only this crate can make one, and its `found` changes no field.
pub struct Tracer<'a> {
    pub(crate) field: &'static str,
    found: &'a mut dyn FnMut(&'static str, &Object),
}

impl Tracer<'_> {
    pub(crate) fn show(&mut self, object: &Object) {
        (self.found)(self.field, object);
    }
}

#[cfg(feature = "leak-check")]
impl Object {
    /// Calls `found` for each count that this object's fields visibly own.
    pub(crate) fn trace(&self, mut found: impl FnMut(&'static str, &Self)) {
        (self.class().trace)(self, &mut Tracer { field: "", found: &mut found });
    }
}
