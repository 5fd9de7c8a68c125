//! Notes each module's names and `impl`s, and follows `mod` to other files.

use super::attributes::Attributes;
use super::methods;
use super::scopes::{Binding, Meaning, Position, Scope, ScopeId, Scopes};
use super::tokens::Token::{self, Group, Mark, Word};
use super::tokens::{self, Lines, after_generics, after_visibility, any_word, between_commas};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Also gives the files that it has read.
pub fn whole_crate(root: &Path) -> (Scopes, BTreeSet<PathBuf>) {
    let folder = root.parent().unwrap_or(root);
    let mut reader = Reader { scopes: Scopes::default(), folder, files: BTreeSet::new() };
    let scope = reader.add_scope(None);
    reader.file(root, folder, scope, &[]);
    (reader.scopes, reader.files)
}

struct Reader<'a> {
    scopes: Scopes,
    /// That of the crate's root.
    folder: &'a Path,
    /// Each is read once, since `#[path]` can lead in a ring.
    files: BTreeSet<PathBuf>,
}

struct File<'a> {
    canonical_path: &'a Path,
    /// What messages call it.
    name: &'a str,
    lines: Lines<'a>,
}

/// Where some items are.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    file: &'a File<'a>,
    scope: ScopeId,
    /// The `cfg` predicates of the modules around them.
    conditions: &'a [String],
    /// Where `mod name;` looks, and where `#[path]` starts from.
    module_folder: &'a Path,
    path_folder: &'a Path,
}

impl Reader<'_> {
    fn add_scope(&mut self, parent: Option<ScopeId>) -> ScopeId {
        self.scopes.all.push(Scope { parent, ..Scope::default() });
        self.scopes.all.len() - 1
    }

    /// Gives the predicates of the file's own `#![cfg]`, or `None` if it cannot be read.
    fn file(
        &mut self,
        path: &Path,
        module_folder: &Path,
        scope: ScopeId,
        conditions: &[String],
    ) -> Option<Vec<String>> {
        let canonical_path =
            &path.canonicalize().ok().filter(|it| self.files.insert(it.clone()))?;
        let text = fs::read_to_string(path).ok()?;
        let text = text.trim_start_matches('\u{feff}');
        let name = path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy();
        let file = &File { canonical_path, name: &name, lines: Lines::of(text) };
        let around =
            Surroundings { file, scope, conditions, module_folder, path_folder: path.parent()? };
        Some(self.items(&tokens::split(text)?, around))
    }

    /// Gives the predicates of the `#![cfg]` that they start with.
    fn items(&mut self, tokens: &[Token<'_>], around: Surroundings<'_>) -> Vec<String> {
        let mut inner = Attributes::default();
        let mut tokens = inner.read_inner(tokens);
        let conditions = &[around.conditions, &inner.conditions].concat();
        // The checks need `#[diagnostic]`, which cannot be named without the prelude. So such a module
        // is not read.
        while !tokens.is_empty() && !inner.hides_prelude {
            let mut attributes = Attributes::default();
            let item;
            (item, tokens) = tokens::split_item(attributes.read_outer(tokens));
            self.item(item, &attributes, Surroundings { conditions, ..around });
        }
        inner.conditions
    }

    fn item(&mut self, item: &[Token<'_>], attributes: &Attributes<'_>, around: Surroundings<'_>) {
        let mut bindings = Vec::new();
        let mut conditions = attributes.conditions.clone();
        match after_visibility(item) {
            [Word("mod"), Word(name), _] if attributes.hides_prelude => {
                bindings.push(((*name).to_owned(), Meaning::Other));
            }
            [Word("mod"), Word(name), body] => {
                let (scope, inner) = self.module(name, body, attributes, around);
                conditions.extend(inner);
                bindings.push(((*name).to_owned(), Meaning::Module(scope)));
            }
            [Word("use"), tree @ ..] => imports(&[], tree, &mut bindings),
            [Word("struct"), Word(name), ..] => {
                let (line, column) = around.file.lines.find(name);
                let position =
                    Position { file: around.file.canonical_path.to_owned(), line, column };
                bindings.push(((*name).to_owned(), Meaning::Struct(position)));
            }
            [Word("type"), Word(name), rest @ ..] => {
                let meaning = match rest {
                    [Mark(b'='), ty @ ..] => Meaning::Import(tokens::path(ty).0),
                    _ => Meaning::Other,
                };
                bindings.push(((*name).to_owned(), meaning));
            }
            [Word("enum" | "union" | "trait"), Word(name), ..] => {
                bindings.push(((*name).to_owned(), Meaning::Other));
            }
            [Word("macro_rules"), ..] => {}
            [Word("impl"), head @ .., Group(b'{', body, _)] => {
                self.implementation(head, body, attributes, around);
                self.blocks(item, around);
            }
            other => {
                let is_macro_call = matches!(tokens::path(other).1, [Mark(b'!'), Group(..), ..]);
                self.scopes.all[around.scope].has_macro_call |= is_macro_call;
                self.blocks(item, around);
            }
        }

        let scope = &mut self.scopes.all[around.scope];
        let visible_in = match item {
            [Word("pub"), Group(b'(', _, "super"), ..] => scope.parent.or(Some(around.scope)),
            [Word("pub"), Word(_) | Group(b'(', _, "crate"), ..] => None,
            _ => Some(around.scope),
        };
        for (name, meaning) in bindings {
            // A class always has attributes of its own, which leave its name alone.
            let is_sure = !attributes.has_unknown || matches!(meaning, Meaning::Struct(_));
            let meaning = if is_sure { meaning } else { Meaning::Other };
            let binding = Binding { meaning, visible_in, conditions: conditions.clone() };
            match name.as_str() {
                "*" => scope.globs.push(binding),
                _ => scope.names.entry(name).or_default().push(binding),
            }
        }
    }

    /// Gives its scope, and the predicates of its `#![cfg]`. `body` is its braces or a `;`.
    fn module(
        &mut self,
        name: &str,
        body: &Token<'_>,
        attributes: &Attributes<'_>,
        around: Surroundings<'_>,
    ) -> (ScopeId, Vec<String>) {
        // Inside a block, `super` is not that block.
        let is_linked =
            !attributes.has_unknown && self.scopes.ancestors(around.scope).any(|id| id == 0);
        let scope = self.add_scope(is_linked.then_some(around.scope));
        let conditions = &[around.conditions, &attributes.conditions].concat();
        let chosen = attributes.path.map(|path| around.path_folder.join(path));
        let folder = around.module_folder.join(name);
        let inner = match (body, chosen) {
            (Group(_, items, _), chosen) => {
                let folder = &chosen.unwrap_or(folder);
                let inside = Surroundings {
                    scope,
                    conditions,
                    module_folder: folder,
                    path_folder: folder,
                    ..around
                };
                Some(self.items(items, inside))
            }
            (_, Some(path)) => self.file(&path, path.parent().unwrap_or(&path), scope, conditions),
            (_, None) => [folder.with_extension("rs"), folder.join("mod.rs")]
                .iter()
                .find_map(|path| self.file(path, &folder, scope, conditions)),
        };
        (scope, inner.unwrap_or_default())
    }

    /// Notes an `impl`, unless it is of a trait. `head` is what follows the keyword.
    fn implementation(
        &mut self,
        head: &[Token<'_>],
        body: &[Token<'_>],
        attributes: &Attributes<'_>,
        around: Surroundings<'_>,
    ) {
        let (ty, rest) = tokens::path(after_generics(head));
        let mut inner = Attributes::default();
        let items = inner.read_inner(body);
        if matches!(after_generics(rest), [] | [Word("where"), ..]) && !attributes.has_unknown {
            let conditions =
                [around.conditions, &attributes.conditions, &inner.conditions].concat();
            let methods = methods::read(items, &conditions, around.file.name, &around.file.lines);
            self.scopes.all[around.scope].impls.push((ty, methods));
        }
    }

    /// Reads each block in `item` that declares a struct, other than a macro's input. No path leads into
    /// or out of it, so the conditions around it are the same for the struct and its `impl`s.
    fn blocks(&mut self, item: &[Token<'_>], around: Surroundings<'_>) {
        for (at, token) in item.iter().enumerate() {
            if let Group(_, inside, _) = token
                && !matches!(item[..at], [.., Mark(b'!')])
                && any_word(inside, |word| word == "struct")
            {
                let scope = self.add_scope(None);
                self.items(inside, Surroundings { scope, conditions: &[], ..around });
            }
        }
    }
}

/// Adds each name that the `use` of `prefix::tree` binds. A glob's name is `*`.
fn imports(prefix: &[String], tree: &[Token<'_>], bindings: &mut Vec<(String, Meaning)>) {
    let (names, rest) = tokens::path(tree);
    let mut path = [prefix, &names].concat();
    if path.len() > 1 {
        path.pop_if(|last| last == "self");
    }
    let name = match rest {
        [Group(_, trees, _), ..] => {
            return between_commas(trees).for_each(|tree| imports(&path, tree, bindings));
        }
        [Mark(b'*'), ..] => "*",
        [Word("as"), Word(name), ..] => name,
        _ => path.last().map_or("", String::as_str),
    };
    bindings.push((name.to_owned(), Meaning::Import(path)));
}
