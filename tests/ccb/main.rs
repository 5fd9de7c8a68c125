//! Reading, binding and playing CocosBuilder files. Each test makes its own.

mod animations;
mod binding;
mod errors;
mod example_files;
mod format;
mod host;
mod real_games;
mod sub_files;

use rc_core::ccb::format::{Document, Node as File, Target};
use rc_core::ccb::{ControlEvents, Reader, Source, Value};

fn source<const N: usize>(files: [(&str, Document); N]) -> Source {
    Source::bytes(files.map(|(path, document)| (path, document.write().unwrap())))
}

/// A reader of files that have no timelines.
fn reader<const N: usize>(files: [(&str, File); N]) -> Reader {
    Reader::new(source(files.map(|(path, root)| (path, Document::new(root)))))
}

fn member(class: &str, name: &str) -> File {
    File::new(class).with_member(Target::Root, name)
}

fn item(target: Target, selector: &str) -> File {
    File::new("CCMenuItemImage").with_property("block", Value::Block(selector.into(), Some(target)))
}

fn button(selector: &str, events: ControlEvents) -> File {
    let control = Value::BlockControl(selector.into(), Some(Target::Root), events);
    File::new("CCControlButton").with_property("ccControl", control)
}

fn include(path: &str) -> File {
    File::new("CCBFile").with_property("ccbFile", Value::CcbFile(path.into()))
}

fn tagged(node: File, tag: i32) -> File {
    node.with_property("tag", Value::Integer(tag))
}
