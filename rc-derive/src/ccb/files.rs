//! Checking the attributes against the files that `file` and `owner_of` name.

use super::model::{Doubt, File, Glue, Members};
use crate::errors::Errors;
use crate::model::Field;
use rc_ccbi::scene::{Library, Scene, stock_class};
use std::collections::BTreeSet;
use std::path::PathBuf;
use syn::LitStr;

/// What is left for the compiler to do.
#[derive(Default)]
pub struct Found<'a> {
    /// Every file that was read. A change to one rebuilds the crate.
    pub paths: BTreeSet<PathBuf>,
    pub stock_members: Vec<StockMember<'a>>,
    /// For each of the class's members in turn, the files that have it.
    pub found_in: Vec<Vec<&'a File>>,
    pub doubts: Vec<Doubt<'a>>,
}

/// A member whose node is of a stock class. Only the compiler knows whether its field can hold it.
pub struct StockMember<'a> {
    pub field: &'a Field<'a>,
    /// Its place among all of the class's members.
    pub index: usize,
    /// The class's name in rc-core.
    pub class: &'static str,
    /// The start of the error, if it cannot.
    pub described: String,
}

pub fn check<'a>(glue: &'a Glue<'a>, errors: &mut Errors) -> Found<'a> {
    let mut found = Found::default();
    let mut scenes: Vec<(&File, Scene)> = Vec::new();
    let mut selectors: BTreeSet<String> = BTreeSet::new();
    let mut all_read = !glue.files.is_empty();
    let manifest = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let root = glue.root.as_ref().map(|root| manifest.join(root.value()));
    for file in &glue.files {
        match Library::open(&manifest.join(file.path.value()), root.as_deref()) {
            Ok((root, scene)) => {
                found.paths.extend(scene.instances.iter().map(|each| root.join(&*each.file)));
                let outlets = &scene.outlets[file.outlets(true)];
                selectors.extend(outlets.selectors.iter().map(|each| each.name.to_string()));
                scenes.push((file, scene));
            }
            Err(mut error) => {
                all_read = false;
                error.chain[0] = file.path.value();
                errors.at(
                    &file.path,
                    format!("{error}\nthis path is relative to the crate's Cargo.toml"),
                );
            }
        }
    }

    for members in &glue.members {
        for name in &members.names {
            let lacking = found.add_member(members, name, &scenes);
            for (file, scene) in lacking.into_iter().filter(|_| all_read && !members.optional) {
                members.refuse(name, missing(name, file, scene, glue), &mut found.doubts, errors);
            }
        }
    }

    let handled: Vec<String> = glue.selectors.iter().map(|each| each.name.value()).collect();
    for (selector, name) in glue.selectors.iter().zip(&handled) {
        if all_read && !selectors.contains(name) {
            let unhandled = selectors.iter().filter(|each| !handled.contains(each));
            let hint = suggest(name, unhandled.map(String::as_str));
            let message = format!(
                "none of this class's files aims the selector {name:?} at it\n{hint}correct the name, or remove the handler"
            );
            errors.at(&selector.name, message);
        }
    }
    found
}

impl<'a> Found<'a> {
    /// Notes where the next member is, and returns the files that should have it and do not.
    fn add_member<'s>(
        &mut self,
        members: &Members<'a>,
        name: &LitStr,
        scenes: &'s [(&'a File, Scene)],
    ) -> Vec<&'s (&'a File, Scene)> {
        let (index, name) = (self.found_in.len(), name.value());
        let (mut found_in, mut lacking): (Vec<&File>, Vec<&(&File, Scene)>) = Default::default();
        for each @ (file, scene) in scenes {
            let Some(member) = scene.outlets[file.outlets(true)].member(&name) else {
                lacking.push(each);
                continue;
            };
            found_in.push(file);
            let (node, path) = (&scene.nodes[member.node], file.path.value());
            if let (None, Some(class)) = (&node.controller, stock_class(&node.class)) {
                let described = format!("in {path:?}, the member {name:?} is a `{}`", node.class);
                self.stock_members.push(StockMember {
                    field: members.field,
                    index,
                    class,
                    described,
                });
            }
        }
        // An object has one root file, and may own any number of others.
        if found_in.iter().any(|file| file.is_owner) {
            lacking.clear();
        } else if !found_in.is_empty() {
            lacking.retain(|(file, _)| !file.is_owner);
        }
        self.found_in.push(found_in);
        lacking
    }
}

fn missing(name: &LitStr, file: &File, scene: &Scene, glue: &Glue<'_>) -> String {
    let [own, others] = [true, false].map(|own| &scene.outlets[file.outlets(own)]);
    let (name, path) = (name.value(), file.path.value());
    let (role, other_role, other_key) =
        if file.is_owner { ("owner", "root", "file") } else { ("root", "owner", "owner_of") };
    let hint = if others.member(&name).is_some() {
        format!(
            "it aims that name at its {other_role}: name the file with `{other_key}`, or change the target in CocosBuilder"
        )
    } else {
        let taken: BTreeSet<String> =
            glue.members.iter().flat_map(|each| &each.names).map(LitStr::value).collect();
        let unclaimed =
            own.members.iter().map(|each| &*each.name).filter(|it| !taken.contains(*it));
        format!("{}correct the name, or mark the field `optional`", suggest(&name, unclaimed))
    };
    format!("{path:?} has no member {name:?} for its {role}\n{hint}")
}

fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let distance = |other: &&str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    let nearest = candidates.min_by_key(distance);
    nearest.map_or_else(String::new, |nearest| format!("the nearest name is {nearest:?}: "))
}

impl File {
    /// The index of the outlets for the class's own role in this file, or for the other role.
    fn outlets(&self, own: bool) -> usize {
        if self.is_owner == own { Scene::OWNER } else { Scene::ROOT }
    }
}
