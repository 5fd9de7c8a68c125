//! `show`. Every string is escaped, so a file cannot send control codes to the terminal.

use crate::target_name;
use rc_ccbi::{Document, Node, Timeline, Value};
use std::fmt;

pub struct Tree<'a>(pub &'a Document);

impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let document = self.0;
        let script = if document.js_controlled { ", script-controlled" } else { "" };
        writeln!(
            f,
            "version {}{script}, {} node(s)\n",
            document.version,
            document.nodes().count()
        )?;
        for (depth, node) in document.nodes() {
            write!(f, "{}{}", "  ".repeat(depth), node.class.escape_debug())?;
            self.node(node, f)?;
        }
        if !document.timelines.is_empty() {
            writeln!(f)?;
        }
        document.timelines.iter().try_for_each(|timeline| self.timeline(timeline, f))
    }
}

impl Tree<'_> {
    fn node(&self, node: &Node, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(controller) = &node.controller {
            write!(f, "  controller {controller:?}")?;
        }
        if let Some(member) = &node.member {
            write!(f, "  member {:?} of {}", member.name, target_name(member.target))?;
        }
        for property in &node.properties {
            match (&property.value, property.value.selector()) {
                (_, Some((name, target, _))) => {
                    write!(f, "  calls {name:?} on {}", target_name(target))?
                }
                (Value::CcbFile(path), _) => write!(f, "  includes {path:?}")?,
                (Value::Text(text), _) => write!(f, "  text {text:?}")?,
                _ => {}
            }
        }
        for property in &node.custom {
            write!(f, "  property {:?} = {:?}", property.name, property.value)?;
        }
        writeln!(f)
    }

    fn timeline(&self, timeline: &Timeline, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "timeline {} {:?}, {} s", timeline.id, timeline.name, timeline.duration)?;
        if self.0.autoplay == Some(timeline.id) {
            write!(f, ", plays on load")?;
        }
        match timeline.chained {
            Some(next) if next == timeline.id => writeln!(f, ", loops")?,
            Some(next) => writeln!(f, ", then timeline {next}")?,
            None => writeln!(f)?,
        }
        for key in &timeline.callbacks {
            let target = key.target.map_or("nobody", target_name);
            writeln!(f, "  at {} s calls {:?} on {target}", key.time, key.name)?;
        }
        timeline
            .sounds
            .iter()
            .try_for_each(|key| writeln!(f, "  at {} s plays {:?}", key.time, key.file))
    }
}
