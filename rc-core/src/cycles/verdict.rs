//! Deciding which class reports a cycle, and what it says.

use super::search::{Search, Step};
use crate::const_text::ConstText;
use crate::object::ShapeRef;

/// The result of checking one class.
pub struct Verdict(Option<(&'static str, ConstText)>);

/// Looks for a retain cycle that starts at one of the fields that `class` declares.
#[must_use]
pub const fn check_cycles(class: ShapeRef) -> Verdict {
    let mut search = Search::new();
    let Some(last) = search.run(class) else { return Verdict(None) };
    let Some(step) = search.steps[last] else { unreachable!() };
    let goal = step.edge.target;
    if another_class_reports(&search, step, class, goal) {
        return Verdict(None);
    }

    // The steps link backwards, so turn them round.
    let (mut path, mut len, mut next) = ([last; 1024], 0, Some(last));
    while let Some(at) = next
        && let Some(step) = search.steps[at]
    {
        (path[len], len, next) = (at, len + 1, step.previous);
    }
    let Some(first) = search.steps[path[len - 1]] else { unreachable!() };

    let mut text = ConstText::new();
    text.push(&["retain cycle: "]);
    let (mut holder, mut shown) = (class, 0);
    while len > 0
        && let Some(step) = search.steps[path[len - 1]]
    {
        len -= 1;
        if shown == LONGEST_PATH && len > 0 {
            text.push(&["... -> "]);
        } else if (shown < LONGEST_PATH || len == 0) && !holder.get().name.is_empty() {
            text.push(&[holder.get().name, ".", step.edge.field, " -> "]);
        }
        (holder, shown) = (step.edge.target, shown + 1);
    }
    text.push(&[goal.get().name]);
    if goal.id != class.id {
        text.push(&[", a base of ", class.get().name]);
    }
    text.push(&["\nhold one of these weakly (Weak, WeakSlot, WeakDyn, Callback), or mark the field that only points down with #[rc(owns)]"]);
    Verdict(Some((first.edge.field, text)))
}

const LONGEST_PATH: usize = 16;

/// Several classes on a path can find the same fault. Exactly one kind of them keeps quiet: one
/// that knows of another with a shorter path, or with the same path and an earlier place.
const fn another_class_reports(
    search: &Search,
    mut step: Step,
    class: ShapeRef,
    goal: ShapeRef,
) -> bool {
    while let Some(previous) = step.previous
        && let Some(before) = search.steps[previous]
    {
        let (other, line, own_line) =
            (step.declared_by, step.declared_by.get().line, class.get().line);
        let finds_it_too = if goal.id == class.id {
            let earlier = line < own_line || (line == own_line && other.id < class.id);
            earlier && other.id == before.edge.target.id
        } else {
            other.id != class.id && other.descends_from(goal)
        };
        if finds_it_too && line != 0 && !step.edge.owns {
            return true;
        }
        step = before;
    }
    false
}

impl Verdict {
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
            && crate::const_text::same(start, field)
        {
            text.raise();
        }
    }
}
