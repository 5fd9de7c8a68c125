//! The compile-time check for retain cycles.
//!
//! A handle in a class's own field is an error, unless it is marked `owns`, if it leads
//!
//! 1. to one of that class's bases, along fields none of which is `owns`, or
//! 2. to that class, a subclass, or a type that contains one, along any fields.
//!
//! [`Verdict::on`] searches from one class in two passes, one for each rule: first without `owns`
//! fields, and then on through them. `search.rs` does the searching, and `message.rs` writes the error.
//!
//! All of this runs in the compiler's interpreter, which has no `for`, no closures and no `Vec`.

mod message;
mod search;

use crate::const_text::{ConstText, same};
use crate::object::retains::{Edge, ShapeRef};
use search::{Path, Search, Step};

/// The result of checking one class: the field that starts a cycle, and the error's text.
pub struct Verdict(Option<(&'static str, ConstText)>);

/// The class reaches more types than the search has room for.
struct TooManyTypes;

impl Verdict {
    /// Looks for a retain cycle that starts at one of the fields that `class` declares.
    #[must_use]
    pub const fn on(class: ShapeRef) -> Self {
        // Arrays take time to fill, so the large ones are only for a class that overflows the small.
        match Self::with_capacity::<512, 1024>(class) {
            Ok(verdict) => verdict,
            Err(TooManyTypes) => match Self::with_capacity::<16384, 32768>(class) {
                Ok(verdict) => verdict,
                Err(TooManyTypes) => panic!(
                    "this class leads to over 8,000 types, too many to check for retain cycles: mark its strong fields #[rc(owns)]"
                ),
            },
        }
    }

    const fn with_capacity<const STEPS: usize, const KEYS: usize>(
        class: ShapeRef,
    ) -> Result<Self, TooManyTypes> {
        let start = Edge::value(class);
        let (mut steps, mut keys, mut deferred) =
            ([Step::start(&start); STEPS], [0; KEYS], [0; STEPS]);
        let mut search = Search::from_own_fields(&mut steps, &mut keys, &mut deferred);
        search.spread_without_owns();
        let mut found = search.step_to_a_base_of(class);
        if found.is_none() {
            search.spread_with_owns();
            found = search.step_to(class);
        }
        let Some(last) = found else {
            return if search.is_full() { Err(TooManyTypes) } else { Ok(Self(None)) };
        };
        let path = search.path_ending_with(last);
        if another_class_reports(path, class) {
            return Ok(Self(None));
        }
        Ok(Self(Some((path.edge(0).field, message::describe(path, class)))))
    }

    /// Whether the class has a cycle to report.
    #[must_use]
    pub const fn is_cycle(&self) -> bool {
        self.0.is_some()
    }

    /// Raises the compile error if the cycle starts at `field`. The derive makes this call at the
    /// field's own place in the source.
    #[track_caller]
    pub const fn deny(&self, field: &str) {
        if let Some((start, text)) = &self.0
            && same(start, field)
        {
            text.raise();
        }
    }
}

/// Several classes on one path can find the same fault, and one error is enough.
///
/// - A path to a base is left to the class whose field ends it, if that class has the base too.
/// - A path back to `class` is left to any class on it that is declared earlier.
/// - A path of one handle is never left to another class.
///
/// So some class always reports: the first rule leads to a class that the third applies to, and the
/// second cannot go round in a circle.
const fn another_class_reports(mut path: Path<'_>, class: ShapeRef) -> bool {
    let end = path.last_edge().target;
    if path.handles() == 1 {
        return false;
    }
    if end.id != class.id {
        return matches!(path.class_to_blame(), Some(other) if other.id != class.id && other.descends_from(end));
    }
    loop {
        if let Some(other) = path.class_to_blame()
            && is_earlier(other, class)
        {
            return true;
        }
        match path.shorter() {
            Some(shorter) => path = shorter,
            None => return false,
        }
    }
}

/// Orders classes by line, and by identity where that is equal.
const fn is_earlier(a: ShapeRef, b: ShapeRef) -> bool {
    match (a.get().checked_at, b.get().checked_at) {
        (Some(a_line), Some(b_line)) => a_line < b_line || (a_line == b_line && a.id < b.id),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::{Edge, ShapeRef, Verdict};
    use crate::object::retains::Shape;
    use crate::{Object, RefObject};

    /// Checks the first of `len` classes that each retain the next. This needs a large stack.
    fn check_chain(len: u32) -> std::thread::Result<bool> {
        let class = |next: ShapeRef, line: u32| {
            let edges = vec![Edge::base(Object::SHAPE), Edge::handle(next, line == 0)].leak();
            ShapeRef::at(&line.to_string(), Box::leak(Box::new(Shape::checked("C", line, edges))))
        };
        let check = move || Verdict::on((0..len).fold(Object::SHAPE, class)).is_cycle();
        std::thread::Builder::new().stack_size(32 << 20).spawn(check).unwrap().join()
    }

    #[test]
    fn a_class_that_leads_to_too_many_types_is_refused_not_passed() {
        assert!(!check_chain(16_000).unwrap());
        let message: &str = *check_chain(17_000).unwrap_err().downcast().unwrap();
        assert!(message.contains("too many to check"), "{message}");
    }
}
