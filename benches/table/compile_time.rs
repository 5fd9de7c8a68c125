//! `cargo check` of a crate of classes, against as many structs that derive serde's two traits.

use crate::{Row, best_of_five};
use support::scratch::{Expect, Scratch};

const CLASSES: usize = 200;
const FIELDS: usize = 8;

pub fn rows(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Row> {
    let shapes = [("", 2), (", densely linked", FIELDS)];
    shapes.into_iter().filter_map(move |(shape, links)| {
        let name = format!("`cargo check` of {CLASSES} classes{shape}");
        is_wanted(&name).then(|| {
            let [ours, peer] = best_of_five([
                &checker("classes", &classes(links)),
                &checker("structs", &structs()),
            ]);
            let cost = format!("{:.1} ms", 1e3 * ours / CLASSES as f64);
            Row {
                name,
                peer: "serde's two derives".into(),
                cost,
                ratio: peer / ours,
                targets: [1.0, 0.0],
            }
        })
    })
}

fn checker(name: &str, source: &str) -> impl Fn() {
    let folder = Scratch::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/compile_time"), name);
    folder.manifest("rc-core", "", r#"serde = { version = "1", features = ["derive"] }"#);
    move || {
        _ = folder
            .write("src/lib.rs", source)
            .cargo("check")
            .env("CARGO_INCREMENTAL", "0")
            .succeeds()
    }
}

/// Each class retains `links` earlier ones, its neighbour among them, so it can reach them all.
fn classes(links: usize) -> String {
    let class = |class: usize| {
        let field = |field: usize| match field {
            _ if field < links && class > 0 => {
                format!("f{field}: Slot<C{}>,", (class - 1) / (field + 1))
            }
            _ if field.is_multiple_of(2) => format!("#[rc(get, set)] f{field}: Cell<f32>,"),
            _ => format!("pub f{field}: RefCell<String>,"),
        };
        format!(
            "#[derive(RefObject, Default)] #[rc(factory = fn init(&self, ready: bool) -> bool)]
             pub struct C{class} {{ base: Node, {} }}
             impl C{class} {{ fn init(&self, ready: bool) -> bool {{ ready }} }}\n",
            String::from_iter((0..FIELDS).map(field)),
        )
    };
    format!(
        "#![allow(dead_code)] use rc_core::prelude::*;\n{}",
        String::from_iter((0..CLASSES).map(class))
    )
}

fn structs() -> String {
    let field = |field: usize| format!("f{field}: {},", ["f32", "String"][field % 2]);
    let fields: String = (0..FIELDS).map(field).collect();
    let derives = "#[derive(serde::Serialize, serde::Deserialize, Default)]";
    (0..CLASSES)
        .map(|at| format!("{derives} pub struct C{at} {{ base: u64, {fields} }}\n"))
        .collect()
}
