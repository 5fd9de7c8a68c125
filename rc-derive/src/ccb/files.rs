//! Checking the attributes against the files that `file` and `owner_of` name.

use super::model::{File, Glue};
use crate::errors::Errors;
use crate::model::Field;
use rc_ccbi::{Library, Outlets, Scene, stock_class};
use std::collections::BTreeSet;
use std::path::PathBuf;
use syn::LitStr;

/// What is left for the compiler to do.
#[derive(Default)]
pub struct Found<'a> {
    /// Every file that was read. A change to one rebuilds the crate.
    pub paths: BTreeSet<PathBuf>,
    pub stock_members: Vec<StockMember<'a>>,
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
                check_members(glue, file, &scene, &mut found, errors);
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

fn check_members<'a>(
    glue: &'a Glue<'a>,
    file: &File,
    scene: &Scene,
    found: &mut Found<'a>,
    errors: &mut Errors,
) {
    let (outlets, path) = (&scene.outlets[file.outlets(true)], file.path.value());
    let all = glue
        .members
        .iter()
        .flat_map(|members| members.names.iter().map(move |name| (members, name)));
    for (index, (members, name)) in all.enumerate() {
        match outlets.member(&name.value()).map(|member| &scene.nodes[member.node]) {
            Some(node) if node.controller.is_some() => {}
            Some(node) => found.stock_members.extend(stock_class(&node.class).map(|class| {
                let described =
                    format!("in {path:?}, the member {:?} is a `{}`", name.value(), node.class);
                StockMember { field: members.field, index, class, described }
            })),
            None if members.optional => {}
            None => {
                let others = &scene.outlets[file.outlets(false)];
                errors.at(name, missing(name, file, glue, outlets, others));
            }
        }
    }
}

fn missing(name: &LitStr, file: &File, glue: &Glue<'_>, own: &Outlets, others: &Outlets) -> String {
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
