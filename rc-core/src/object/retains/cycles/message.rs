//! The text of the compile error.

use super::search::Path;
use crate::const_text::ConstText;
use crate::object::retains::ShapeRef;

/// The most edges that are spelt out. A longer path loses its middle.
const LONGEST_PATH: usize = 32;

/// Says where `path` leads from `class`, and asks the question that decides the fix.
pub(super) const fn describe(path: Path<'_>, class: ShapeRef) -> ConstText {
    let (name, field) = (class.get().name, path.edge(0).field);
    let mut text = ConstText::new();
    text.push(&["possible retain cycle: ", name]);

    // What comes after the last handle only says how its class relates to `class`.
    let (mut handles, mut is_subclass) = (path, true);
    while !handles.last_edge().is_handle()
        && let Some(shorter) = handles.shorter()
    {
        is_subclass &= handles.last_edge().is_base();
        handles = shorter;
    }
    push_edges(&mut text, handles);
    if path.last_edge().target.id != class.id {
        text.push(&[", a base of ", name]);
    } else if !path.last_edge().is_handle() {
        text.push(&[if is_subclass { ", a subclass of " } else { ", which contains " }, name]);
    }

    text.push(&[
        "\nThe types allow this cycle. Can what `",
        field,
        "` holds ever lead back to this ",
    ]);
    text.push(&[
        name,
        ", by being it or by retaining it?",
        "\n- yes, as a parent, a delegate or a target can: hold it weakly (Weak, WeakSlot, WeakDyn, Callback)",
        "\n- no, as with a subview, a part or the next scene: mark it #[rc(owns)]",
    ]);
    text
}

/// Writes `.field -> Class` for each handle. A field of a struct gets a `.field` of its own.
const fn push_edges(text: &mut ConstText, path: Path<'_>) {
    let (mut index, len) = (0, path.len());
    while index < len {
        if index == LONGEST_PATH / 2 && len > LONGEST_PATH {
            text.push(&[" ... "]);
            index = len - LONGEST_PATH / 2;
        }
        let edge = path.edge(index);
        if !edge.field.is_empty() {
            text.push(&[".", edge.field]);
        }
        if edge.is_handle() {
            text.push(&[" -> ", edge.target.get().name]);
        }
        index += 1;
    }
}
