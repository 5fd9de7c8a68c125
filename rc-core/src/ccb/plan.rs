//! Matching the names that a file aims at an object with the names that its class takes.
//!
//! Strings are compared here, once for each file and class. A load only follows indices.

use super::glue::{self, Table};
use super::{Ignored, NameKind, Problem, ProblemKind};
use crate::{Object, ObjectExt};
use rc_ccbi::{Outlets, Scene};
use std::collections::{BTreeSet, HashMap, HashSet};

/// An index past the end of any scene.
const NO_NODE: usize = usize::MAX;
/// How many of a file's unused members an error offers as spellings.
const MOST_UNCLAIMED: usize = 8;

#[derive(Default)]
pub(super) struct Plan {
    /// One for each class of the chain that has glue, nearest first.
    pub(super) classes: Vec<ClassPlan>,
    /// An index into the outlets' selectors, and the class and index of its handler.
    pub(super) selectors: Vec<(usize, (usize, usize))>,
    /// What is wrong whatever the nodes turn out to be.
    pub(super) problems: Vec<Problem>,
    pub(super) ignored: BTreeSet<Ignored>,
}

pub(super) struct ClassPlan {
    /// The node for each member of the table.
    pub(super) members: Vec<usize>,
    /// An index into the table's properties, and one into the outlets'.
    pub(super) properties: Vec<(usize, usize)>,
}

impl Plan {
    /// `target` is `None` for the owner of a load that has none.
    pub(super) fn new(scene: &Scene, outlets: &Outlets, target: Option<&Object>) -> Self {
        let chain = target.into_iter().flat_map(glue::chain);
        let tables: Vec<&Table> = chain.map(|glue| glue.table()).collect();
        let class = target.map(Object::class_name);
        let file = file_of(scene, outlets);
        let mut plan = Self::default();
        plan.match_selectors(outlets, &tables);
        plan.list_ignored(outlets, &tables, file, class);
        plan.match_fields(outlets, &tables, |kind| Problem::new(file, class.unwrap_or(""), kind));
        if tables.iter().any(|table| table.strict) {
            plan.problems.extend(plan.ignored.iter().map(|ignored| {
                let kind = ProblemKind::Unexpected(ignored.kind, ignored.name.clone());
                Problem::new(&ignored.file, class.unwrap_or(""), kind)
            }));
        }
        plan
    }

    fn match_selectors(&mut self, outlets: &Outlets, tables: &[&Table]) {
        let mut handlers: HashMap<&str, (usize, usize)> = HashMap::new();
        for (class, table) in tables.iter().enumerate() {
            for (index, spec) in table.selectors.iter().enumerate() {
                handlers.entry(spec.name).or_insert((class, index));
            }
        }
        let uses = outlets.selectors.iter().enumerate();
        self.selectors.extend(uses.filter_map(|(at, it)| Some((at, *handlers.get(&*it.name)?))));
    }

    fn list_ignored(
        &mut self,
        outlets: &Outlets,
        tables: &[&Table],
        file: &str,
        class: Option<&'static str>,
    ) {
        use NameKind::{Member, Property, Selector};
        let mut taken: HashSet<(NameKind, &str)> = HashSet::new();
        for table in tables {
            taken.extend(table.members.iter().map(|spec| (Member, spec.name)));
            taken.extend(table.selectors.iter().map(|spec| (Selector, spec.name)));
            taken.extend(table.properties.iter().map(|spec| (Property, spec.name)));
        }
        let members = outlets.members.iter().map(|it| (&*it.file, Member, &*it.name));
        let selectors = outlets.selectors.iter().map(|it| (&*it.file, Selector, &*it.name));
        let properties = outlets.properties.iter().map(|it| (file, Property, &*it.name));
        for (file, kind, name) in members.chain(selectors).chain(properties) {
            if taken.insert((kind, name)) {
                self.ignored.insert(Ignored { file: file.into(), class, kind, name: name.into() });
            }
        }
    }

    fn match_fields(
        &mut self,
        outlets: &Outlets,
        tables: &[&Table],
        problem: impl Fn(ProblemKind) -> Problem,
    ) {
        // Collecting keeps the last of each name.
        let nodes: HashMap<&str, usize> =
            outlets.members.iter().map(|member| (&*member.name, member.node)).collect();
        let values: HashMap<&str, usize> =
            outlets.properties.iter().enumerate().map(|(at, it)| (&*it.name, at)).collect();
        let unclaimed = self.ignored.iter().filter(|ignored| ignored.kind == NameKind::Member);
        let unclaimed = unclaimed.take(MOST_UNCLAIMED).map(|ignored| ignored.name.clone());

        for table in tables {
            let mut plan = ClassPlan { members: Vec::new(), properties: Vec::new() };
            for spec in table.members {
                let node = nodes.get(spec.name).copied();
                // No file can aim a member at a node that is not a root.
                if node.is_none() && !spec.optional && outlets.file.is_some() {
                    let (name, expected) = (spec.name, spec.class.name);
                    let unclaimed = unclaimed.clone().collect();
                    let kind = ProblemKind::MissingMember { name, expected, unclaimed };
                    self.problems.push(problem(kind));
                }
                plan.members.push(node.unwrap_or(NO_NODE));
            }
            for (index, spec) in table.properties.iter().enumerate() {
                let Some(&at) = values.get(spec.name) else { continue };
                let value = &outlets.properties[at].value;
                if let Some(expected) = (spec.refuses)(value) {
                    let (name, found) = (spec.name, value.clone());
                    let kind = ProblemKind::WrongProperty { name, expected, found };
                    self.problems.push(problem(kind));
                }
                plan.properties.push((index, at));
            }
            self.classes.push(plan);
        }
    }
}

/// The file that an object is the root or owner of, or else the one that it is a node of.
fn file_of<'a>(scene: &'a Scene, outlets: &'a Outlets) -> &'a str {
    outlets.file.as_ref().unwrap_or(&scene.nodes[outlets.node.unwrap_or(0)].file)
}
