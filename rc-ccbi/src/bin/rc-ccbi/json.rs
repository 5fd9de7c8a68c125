//! `show --json`.

use crate::target_name;
use rc_ccbi::{Document, Node, Timeline, Value};
use serde_json::{Map, Value as Json, json};

/// Each timeline and node becomes a line of text at once, since as a `Json` it is far larger.
pub fn document(document: &Document) -> String {
    let Document { version, js_controlled, .. } = document;
    let sequences = list(document.timelines.iter().map(timeline));
    let nodes = list(document.nodes().map(|(depth, each)| node(depth, each)));
    let autoplay = id(document.autoplay);
    format!(
        r#"{{
  "version": {version},
  "js_controlled": {js_controlled},
  "sequences": {sequences},
  "autoplay": {autoplay},
  "nodes": {nodes}
}}
"#
    )
}

fn list(items: impl Iterator<Item = Json>) -> String {
    let lines: Vec<String> = items.map(|item| format!("\n    {item}")).collect();
    format!("[{}\n  ]", lines.join(","))
}

fn id(id: Option<u32>) -> i64 {
    id.map_or(-1, i64::from)
}

fn timeline(timeline: &Timeline) -> Json {
    let callbacks = timeline.callbacks.iter().map(|key| {
        json!({ "time": f64::from(key.time), "name": *key.name, "target": key.target.map(target_name) })
    });
    json!({
        "id": timeline.id,
        "name": *timeline.name,
        "duration": f64::from(timeline.duration),
        "chained": id(timeline.chained),
        "callbacks": Json::from_iter(callbacks),
        "sounds": timeline.sounds.len(),
    })
}

fn node(depth: usize, node: &Node) -> Json {
    let member = node.member.as_ref();
    let selectors = node.properties.iter().filter_map(|property| property.value.selector());
    let selectors = selectors.map(|(name, target, events)| {
        let kind = if events.is_some() { "control" } else { "menu" };
        json!({ "kind": kind, "target": target_name(target), "name": **name })
    });
    let custom =
        node.custom.iter().map(|property| (property.name.to_string(), custom(&property.value)));
    json!({
        "class": *node.class,
        "depth": depth,
        "member": member.map(|member| json!({ "target": target_name(member.target), "name": *member.name })),
        "selectors": Json::from_iter(selectors),
        "sub_file": node.sub_files().next().map(|(_, path)| &**path),
        "custom": Map::from_iter(custom),
        "properties": node.properties.len(),
    })
}

fn custom(value: &Value) -> Json {
    match value {
        Value::Integer(number) => json!(number),
        Value::Float(number) => json!(f64::from(*number)),
        Value::Check(flag) => json!(flag),
        Value::String(text) => json!(**text),
        other => json!(format!("{other:?}")),
    }
}
