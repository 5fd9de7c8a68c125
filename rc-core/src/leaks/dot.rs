//! The report as a Graphviz graph.

use super::{CauseKind, Group, Report};
use std::collections::HashSet;

const MARKED: &str = r##"color="#c62828", fontcolor="#c62828", penwidth=2"##;

impl Report {
    /// The survivors as a graph, for `dot -Tsvg`.
    ///
    /// A box is one [`Group`], so the graph stays small however much leaked. Fields on a cycle are
    /// red. A dashed arrow marks counts that are held from outside.
    ///
    /// ```
    /// # use rc_core::{leaks, prelude::*};
    /// let report = leaks::check(|| Retained::new(Object::new())).unwrap_err();
    /// assert!(report.to_dot().starts_with("digraph leaks"));
    /// ```
    #[must_use]
    pub fn to_dot(&self) -> String {
        let identity = |group: &Group| (group.class, group.made_at);
        let held_outside =
            self.causes.iter().filter(|cause| matches!(cause.kind, CauseKind::Unexplained(_)));
        let held_outside: HashSet<_> = held_outside.map(|cause| identity(&cause.origin)).collect();
        let on_cycle = self.fields.iter().filter(|(_, cyclic)| **cyclic);
        let on_cycle: HashSet<usize> = on_cycle.map(|((from, ..), _)| *from).collect();

        let mut lines = vec![
            "rankdir=LR".to_owned(),
            r#"node [shape=box, style=rounded, fontname="Helvetica", fontsize=11]"#.to_owned(),
            r#"edge [fontname="Helvetica", fontsize=10]"#.to_owned(),
        ];
        if !held_outside.is_empty() {
            lines.push(r#"outside [label="held from\noutside", shape=plain]"#.to_owned());
        }
        for (at, group) in self.groups.iter().enumerate() {
            let place = group.made_at;
            let label = quoted(&format!(
                "{} {}\n{}:{}",
                group.count,
                group.class,
                place.file(),
                place.line()
            ));
            let style = if on_cycle.contains(&at) { MARKED } else { "" };
            lines.push(format!("g{at} [label={label} {style}]"));
            if held_outside.contains(&identity(group)) {
                lines.push(format!("outside -> g{at} [style=dashed]"));
            }
        }
        for ((from, field, to), cyclic) in &self.fields {
            let style = if *cyclic { MARKED } else { "" };
            lines.push(format!("g{from} -> g{to} [label={} {style}]", quoted(field)));
        }
        format!("digraph leaks {{\n    {};\n}}\n", lines.join(";\n    "))
    }
}

/// A label that Graphviz shows as it is. It would expand backslash escapes and HTML entities.
fn quoted(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace('\n', r"\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_stays_text() {
        assert_eq!(super::quoted("C:\\new\\\"a\"&lt;.rs\n1"), r#""C:\\new\\\"a\"&amp;lt;.rs\n1""#);
    }
}
