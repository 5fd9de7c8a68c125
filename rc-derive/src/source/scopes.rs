//! The names and `impl`s of each module, and which struct a path leads to.

use super::methods::Method;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

/// A path is followed through this many `use`s and aliases, which may form a ring.
const MAX_IMPORTS: usize = 8;

/// Where a struct's name is written. Lines and columns count from 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

/// An index into [`Scopes::all`].
pub type ScopeId = usize;

/// A module, or a block such as a function's body.
#[derive(Default)]
pub struct Scope {
    /// `None` for the crate's root, and for a block: no path is followed out of one.
    pub parent: Option<ScopeId>,
    /// A name has several bindings if `cfg` chooses among them.
    pub names: HashMap<String, Vec<Binding>>,
    /// Each `use module::*`.
    pub globs: Vec<Binding>,
    /// Whether it calls a macro, which may declare any name.
    pub has_macro_call: bool,
    /// The type of each ordinary `impl`, and its methods.
    pub impls: Vec<(Vec<String>, Vec<Method>)>,
}

pub struct Binding {
    pub meaning: Meaning,
    /// It can be named from this scope and those inside it. `None` is from anywhere.
    pub visible_in: Option<ScopeId>,
    pub conditions: Vec<String>,
}

pub enum Meaning {
    Struct(Position),
    Module(ScopeId),
    /// A `use`, or a type alias.
    Import(Vec<String>),
    Other,
}

/// The first is the crate's root.
#[derive(Default)]
pub struct Scopes {
    pub all: Vec<Scope>,
}

impl Scopes {
    pub fn methods_by_struct(&self) -> HashMap<Position, Vec<Method>> {
        let mut by_struct: HashMap<Position, Vec<Method>> = HashMap::new();
        for (id, scope) in self.all.iter().enumerate() {
            for (ty, methods) in &scope.impls {
                let mut search = Search { scopes: self, imports: 0, globbed: HashSet::new() };
                for Found { target, conditions } in search.path(id, ty, Wanted::Struct) {
                    let Target::Struct(position) = target else { continue };
                    let methods = methods.iter().map(|method| Method {
                        conditions: [&conditions[..], &method.conditions].concat(),
                        ..method.clone()
                    });
                    by_struct.entry(position.clone()).or_default().extend(methods);
                }
            }
        }
        by_struct
    }

    /// `scope` and the modules around it, from the inside out.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.all[*scope].parent)
    }
}

/// What a path leads to, if these `cfg` predicates hold.
struct Found<'a> {
    target: Target<'a>,
    conditions: Vec<String>,
}

enum Target<'a> {
    Struct(&'a Position),
    Module(ScopeId),
}

/// Only a struct is looked for behind globs. Otherwise each glob's own path would lead to all the others.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Struct,
    Module,
}

/// The search for one path.
struct Search<'a> {
    scopes: &'a Scopes,
    /// How many imports deep it is.
    imports: usize,
    /// The scopes whose globs have been searched for a name.
    globbed: HashSet<(ScopeId, &'a str)>,
}

impl<'a> Search<'a> {
    fn path(&mut self, from: ScopeId, path: &'a [String], wanted: Wanted) -> Vec<Found<'a>> {
        match path {
            [] => Vec::new(),
            [name] => self.name(from, name, wanted, &[]),
            [module @ .., name] => {
                self.in_module(from, module, |search, scope| search.name(scope, name, wanted, &[]))
            }
        }
    }

    /// What `find` finds in the module that `path` leads to.
    fn in_module(
        &mut self,
        from: ScopeId,
        path: &'a [String],
        mut find: impl FnMut(&mut Self, ScopeId) -> Vec<Found<'a>>,
    ) -> Vec<Found<'a>> {
        let mut all = Vec::new();
        for module in self.path(from, path, Wanted::Module) {
            if let Target::Module(scope) = module.target {
                all.extend(only_if(&module.conditions, find(self, scope)));
            }
        }
        all
    }

    /// What `name` means in the scope `id`. `importers` are the scopes whose globs have led here.
    fn name(
        &mut self,
        id: ScopeId,
        name: &'a str,
        wanted: Wanted,
        importers: &[ScopeId],
    ) -> Vec<Found<'a>> {
        let (scopes, scope) = (self.scopes, &self.scopes.all[id]);
        let module = |id| Found { target: Target::Module(id), conditions: Vec::new() };
        let root = scopes.ancestors(id).find(|id| *id == 0);
        match name {
            "crate" => return Vec::from_iter(root.map(module)),
            "self" => return Vec::from_iter(root.map(|_| module(id))),
            "super" => return Vec::from_iter(scope.parent.map(module)),
            _ => {}
        }
        let is_visible = |binding: &&Binding| {
            let is_inside = |outer, inner| scopes.ancestors(inner).any(|id| id == outer);
            binding.visible_in.is_none_or(|outer| importers.iter().all(|it| is_inside(outer, *it)))
        };
        let mut all = Vec::new();
        if let Some(bindings) = scope.names.get(name) {
            for binding in bindings.iter().filter(is_visible) {
                all.extend(only_if(
                    &binding.conditions,
                    self.meaning(id, &binding.meaning, wanted),
                ));
            }
        } else if wanted == Wanted::Struct
            && !scope.has_macro_call
            && self.globbed.insert((id, name))
        {
            let importers = [importers, &[id]].concat();
            for glob in scope.globs.iter().filter(is_visible) {
                let Meaning::Import(path) = &glob.meaning else { continue };
                let found = self.in_module(id, path, |search, scope| {
                    search.name(scope, name, wanted, &importers)
                });
                all.extend(only_if(&glob.conditions, found));
            }
        }
        all
    }

    fn meaning(&mut self, scope: ScopeId, meaning: &'a Meaning, wanted: Wanted) -> Vec<Found<'a>> {
        let target = match meaning {
            Meaning::Struct(position) => Target::Struct(position),
            Meaning::Module(module) => Target::Module(*module),
            Meaning::Import(path) if self.imports < MAX_IMPORTS => {
                self.imports += 1;
                let found = self.path(scope, path, wanted);
                self.imports -= 1;
                return found;
            }
            Meaning::Import(_) | Meaning::Other => return Vec::new(),
        };
        vec![Found { target, conditions: Vec::new() }]
    }
}

fn only_if<'a>(conditions: &[String], mut all: Vec<Found<'a>>) -> Vec<Found<'a>> {
    for found in &mut all {
        found.conditions.extend_from_slice(conditions);
    }
    all
}
