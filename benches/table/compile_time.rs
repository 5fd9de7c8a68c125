//! `cargo check` of a crate of classes, against as many structs that derive serde's two traits.

use crate::{Row, best_times};
use support::scratch::{Expect, Scratch};

const CLASSES: usize = 200;
const FIELDS: usize = 8;
const METHODS: usize = 5;
/// Where there are virtual methods, one class in this many declares them, and the next ones override.
const CHAIN: usize = 4;

pub fn rows(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Row> {
    let shapes = [
        (", densely linked", classes(FIELDS, 1), "serde's two derives", structs(1)),
        (
            " with five virtual methods each",
            classes(2, CHAIN) + &virtual_methods(),
            "traits, and serde's two derives",
            structs(CHAIN) + &traits(),
        ),
    ];
    shapes.into_iter().filter_map(move |(shape, classes, peer, structs)| {
        let name = format!("`cargo check` of {CLASSES} classes{shape}");
        is_wanted(&name).then(|| {
            let [ours, theirs] =
                best_times([&checker("classes", &classes), &checker("structs", &structs)]);
            let cost = format!("{:.1} ms", 1e3 * ours / CLASSES as f64);
            Row::new(name, peer, cost, theirs / ours)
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
/// The classes inherit from each other in runs of `chain`.
fn classes(links: usize, chain: usize) -> String {
    let class = |class: usize| {
        let first = class - class % chain;
        let base = if class == first { "Node".into() } else { format!("C{}", class - 1) };
        let field = |field: usize| match field {
            _ if field < links && first > 0 => {
                format!("f{field}: Slot<C{}>,", (first - 1) / (field + 1))
            }
            _ if field.is_multiple_of(2) => format!("#[rc(get, set)] f{field}: Cell<f32>,"),
            _ => format!("pub f{field}: RefCell<String>,"),
        };
        format!(
            "#[derive(RefObject, Default)] #[rc(factory = fn init(&self, ready: bool) -> bool)]
             pub struct C{class} {{ base: {base}, {} }}
             impl C{class} {{ fn init(&self, ready: bool) -> bool {{ ready }} }}\n",
            String::from_iter((0..FIELDS).map(field)),
        )
    };
    format!(
        "#![allow(dead_code)] use rc_core::prelude::*;\n{}",
        String::from_iter((0..CLASSES).map(class))
    )
}

fn structs(chain: usize) -> String {
    let field = |field: usize| format!("f{field}: {},", ["f32", "String"][field % 2]);
    let fields: String = (0..FIELDS).map(field).collect();
    let derives = "#[derive(serde::Serialize, serde::Deserialize, Default)]";
    let class = |at: usize| {
        let base = if at.is_multiple_of(chain) { "u64".into() } else { format!("C{}", at - 1) };
        format!("{derives} pub struct C{at} {{ base: {base}, {fields} }}\n")
    };
    (0..CLASSES).map(class).collect()
}

/// A body for each method of each class. An override calls its base's version, as `call` spells that.
fn bodies(class: usize, call: &str, key: [&str; 2]) -> String {
    let method = |method: usize| {
        let head = format!("fn m{method}(&self, step: f32) -> f32");
        match class % CHAIN {
            0 => format!("{} {head} {{ step * 2.0 }}\n", key[0]),
            _ => format!("{} {head} {{ {call}.m{method}(step) + 1.0 }}\n", key[1]),
        }
    };
    (0..METHODS).map(method).collect()
}

fn virtual_methods() -> String {
    let keys = ["#[rc(virtual)] pub", "#[rc(override)]"];
    let block = |at| format!("#[methods] impl C{at} {{ {} }}\n", bodies(at, "super", keys));
    (0..CLASSES).map(block).collect()
}

/// A trait for each chain, and an impl for each class.
fn traits() -> String {
    let class = |at: usize| {
        let name = format!("T{}", at / CHAIN);
        let methods = (0..METHODS).map(|method| format!("fn m{method}(&self, step: f32) -> f32;"));
        let declared = format!("pub trait {name} {{ {} }}", String::from_iter(methods));
        let declared = if at.is_multiple_of(CHAIN) { &declared } else { "" };
        format!("{declared} impl {name} for C{at} {{ {} }}\n", bodies(at, "self.base", [""; 2]))
    };
    (0..CLASSES).map(class).collect()
}
