//! rc-core's imports run one way, as docs/architecture.md says.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use support::scratch::ROOT;

/// A module may import itself, and the modules on earlier rows.
const LAYERS: &[&[&str]] = &[
    &["const_text"],
    &["thread"],
    &["heap"],
    &["object"],
    &["handle"],
    &["class"],
    &["collections", "callback"],
    &["scene"],
    &["ccb"],
    &["ffi", "leaks"],
];

/// The text of each file, by its path below `src`.
type Sources = BTreeMap<String, String>;

fn sources(package: &str) -> Sources {
    let root = Path::new(ROOT).join(package).join("src");
    let (mut unread, mut sources) = (vec![root.clone()], Sources::new());
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            sources.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    sources
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The paths that `tokens` start with: one, or several for `a::{b, c}`. A renamed one ends in
/// `as` and its new name.
fn paths(tokens: &[TokenTree]) -> Vec<Vec<String>> {
    let (first, rests) = match tokens {
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside = self::tokens(group.stream());
            return inside.split(|token| is(token, ",")).flat_map(paths).collect();
        }
        [first, a, b, rest @ ..] if is(a, ":") && is(b, ":") => (first, paths(rest)),
        [first, word, name, ..] if is(word, "as") => {
            (first, vec![vec![word.to_string(), name.to_string()]])
        }
        [first, ..] => (first, vec![Vec::new()]),
        [] => return Vec::new(),
    };
    rests.into_iter().map(|rest| [vec![first.to_string()], rest].concat()).collect()
}

/// Every path in `stream`, macros included, with the number of inline modules that it is in.
/// Unit tests are left out: they use the public API, as a user would.
fn all_paths(stream: TokenStream, depth: usize, found: &mut Vec<(usize, Vec<String>)>) {
    let tokens = tokens(stream);
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at >= 2 && is(&tokens[at - 2], "mod");
            if !(is_module && is(&tokens[at - 1], "tests")) {
                all_paths(group.stream(), depth + usize::from(is_module), found);
            }
        } else if !matches!(&tokens[..at], [.., TokenTree::Ident(_), a, b] if is(a, ":") && is(b, ":"))
            || matches!(&tokens[..at], [.., word, _, _] if is(word, "use"))
        {
            found.extend(paths(&tokens[at..]).into_iter().map(|path| (depth, path)));
        }
    }
}

fn paths_in(text: &str) -> Vec<(usize, Vec<String>)> {
    let mut found = Vec::new();
    all_paths(text.parse().unwrap(), 0, &mut found);
    found
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

fn module_of(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

/// The module behind each name that the crate's root or `__private` gives out.
fn homes(sources: &Sources) -> BTreeMap<String, String> {
    let mut homes = BTreeMap::new();
    for (_, path) in ["lib.rs", "private.rs"].iter().flat_map(|&file| paths_in(&sources[file])) {
        let path = path.strip_prefix(&["crate".to_owned()]).unwrap_or(&path);
        if let [module, .., name] = path
            && layer(module).is_some()
        {
            homes.insert(name.clone(), module.clone());
        } else if let [module, name] = path
            && module == "rc_derive"
        {
            // A macro of another crate belongs to no layer, so count it with the lowest.
            homes.entry(name.clone()).or_insert(LAYERS[0][0].to_owned());
        }
    }
    for (file, text) in sources {
        for exported in text.split("#[macro_export]").skip(1) {
            let name = exported.split("macro_rules!").nth(1).unwrap().split_whitespace().next();
            homes.insert(name.unwrap().to_owned(), module_of(file).to_owned());
        }
    }
    homes.extend(LAYERS.concat().iter().map(|&module| (module.to_owned(), module.to_owned())));
    homes
}

/// What is left of `path` once it has reached the crate's root, if it does, from `depth` below it.
fn from_root(path: &[String], depth: usize) -> Option<&[String]> {
    match path {
        _ if depth == 0 => Some(path),
        [first, rest @ ..] if first == "crate" || first == "rc_core" => Some(rest),
        [first, rest @ ..] if first == "super" => from_root(rest, depth - 1),
        [first, rest @ ..] if first == "self" => from_root(rest, depth),
        _ => None,
    }
}

/// A name whose home is not known, such as `*` or `prelude`, may be anything, so it is wrong too.
fn wrong_imports(sources: &Sources) -> BTreeSet<String> {
    let (homes, mut wrong) = (homes(sources), BTreeSet::new());
    for (file, text) in sources
        .iter()
        .filter(|(file, _)| !["lib.rs", "private.rs", "thread/state.rs"].contains(&file.as_str()))
    {
        let module = module_of(file);
        assert!(layer(module).is_some(), "add `{module}` to LAYERS");
        let depth = file.trim_end_matches("/mod.rs").split('/').count();
        for (inner, path) in paths_in(text) {
            let name = match from_root(&path, depth + inner) {
                // A macro of `class` expands in the user's crate, where it names what the derive does.
                Some([private, ..]) if private == "__private" && module == "class" => continue,
                Some([private, name, ..]) if private == "__private" => name,
                Some([name, ..]) => name,
                _ => continue,
            };
            if !homes.get(name).is_some_and(|home| home == module || layer(home) < layer(module)) {
                wrong.insert(format!("{file} imports {name}"));
            }
        }
    }
    wrong
}

#[test]
fn imports_run_one_way() {
    assert_eq!(wrong_imports(&sources("rc-core")), BTreeSet::new());
}

#[test]
fn derived_code_needs_nothing_past_class_support() {
    let homes = homes(&sources("rc-core"));
    let mut used = BTreeSet::new();
    for (_, text) in sources("rc-derive").iter().filter(|(file, _)| module_of(file) != "ccb") {
        let paths = paths_in(text).into_iter().filter(|(_, path)| path[0] == "__rc");
        used.extend(paths.filter_map(|(_, path)| homes.get(path.get(1)?)));
    }
    assert_eq!(used.iter().filter_map(|home| layer(home)).max(), layer("class"), "{used:?}");
}

#[test]
fn a_wrong_import_is_caught_however_it_is_written() {
    let mut sources = sources("rc-core");
    sources.retain(|file, _| !file.contains('/'));
    let cases = [
        ("heap/a.rs", "use crate::object::Class;", "object"),
        ("heap/a.rs", "use crate::{thread::Hold, Node as Parent};", "Node"),
        ("heap/a.rs", "fn f() { super::super::scene::f() }", "scene"),
        ("heap/a.rs", "fn f(_: crate::Retained<u8>) {}", "Retained"),
        ("heap/a.rs", "use {std::fmt, self::super::super::{RefVec}};", "RefVec"),
        ("heap/mod.rs", "use super::Object;", "Object"),
        ("heap/mod.rs", "mod inner { use super::super::ffi; }", "ffi"),
        ("heap/mod.rs", "macro_rules! m { () => { $crate::__private::Edge } }", "Edge"),
        ("heap/mod.rs", "use ::rc_core::prelude::*;", "prelude"),
        ("heap/mod.rs", "use super::*;", "*"),
        ("heap/mod.rs", "use crate as root;", "as"),
        ("collections/a.rs", "use crate::Callback;", "Callback"),
        ("ccb/a.rs", "use crate::leaks;", "leaks"),
    ];
    let allowed =
        "/// [`crate::Node`]\npub(crate) use crate::thread::Hold; mod own { use super::*; }";
    for (file, code, name) in cases {
        sources.insert(file.to_owned(), format!("{allowed} {code}"));
        assert_eq!(wrong_imports(&sources), [format!("{file} imports {name}")].into(), "{code}");
        sources.remove(file);
    }
}

/// The files of `scene` that import each other in a ring, with those that such a ring imports.
fn files_in_rings(sources: &Sources) -> Vec<&str> {
    let is_counted = |file: &str| file.starts_with("scene/") && !file.ends_with("/mod.rs");
    let files = sources.iter().filter(|(file, _)| is_counted(file));
    let words = |text: &str| tokens(text.parse().unwrap());
    let mut homes = BTreeMap::new();
    for (file, text) in files.clone() {
        let declares = |word: &TokenTree| {
            ["struct", "enum", "trait", "type", "const", "fn"].iter().any(|it| is(word, it))
        };
        let words = words(text);
        // Only what is `pub` can be imported, and only the top level is read.
        for (at, pair) in words.windows(2).enumerate() {
            if declares(&pair[0]) && words[at.saturating_sub(2)..at].iter().any(|it| is(it, "pub"))
            {
                homes.insert(pair[1].to_string(), file.as_str());
            }
        }
    }
    let imports = |text: &str| {
        let paths = paths_in(text).into_iter().map(|(_, path)| path);
        let names = paths.filter(|path| ["super", "crate"].contains(&path[0].as_str())).flatten();
        BTreeSet::from_iter(names.filter_map(|name| homes.get(&name).copied()))
    };
    let mut left: BTreeMap<&str, _> =
        files.map(|(file, text)| (file.as_str(), imports(text))).collect();
    while let Some(&unused) =
        left.keys().find(|&file| left.iter().all(|(by, its)| by == file || !its.contains(file)))
    {
        left.remove(unused);
    }
    left.into_keys().collect()
}

#[test]
fn the_scenes_files_form_no_ring() {
    let mut sources = sources("rc-core");
    assert_eq!(files_in_rings(&sources), [""; 0]);
    sources.get_mut("scene/clock/task.rs").unwrap().push_str("use crate::Node;");
    assert!(files_in_rings(&sources).contains(&"scene/tree/node.rs"));
}

#[test]
fn the_scene_knows_nothing_of_cocosbuilder() {
    let sources = sources("rc-core").into_iter().filter(|(file, _)| module_of(file) == "scene");
    let aware =
        sources.filter(|(_, text)| text.contains(r#"feature = "ccb""#)).map(|(file, _)| file);
    assert_eq!(Vec::from_iter(aware), [""; 0]);
}
