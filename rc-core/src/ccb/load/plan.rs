//! Matching the names that a file aims at an object with the names that its class takes.
//!
//! Strings are compared here, once for each file and class. A load only follows indices.

use crate::ccb::glue::{self, MemberSpec, Table};
use crate::ccb::{Ignored, NameKind, Problem, ProblemKind};
use crate::{Object, ObjectExt};
use rc_ccbi::scene::{Outlets, Scene};
use std::collections::{HashMap, HashSet};

/// An index past the end of any scene.
const NO_NODE: usize = usize::MAX;
/// How many of a file's unused members an error offers as spellings.
const MOST_UNCLAIMED: usize = 8;
/// A longer name is not offered, since the error repeats it for each member that is missing.
const LONGEST_UNCLAIMED: usize = 100;

#[derive(Default)]
pub(super) struct Plan {
    /// One for each class of the chain that has glue, nearest first.
    pub(super) classes: Vec<ClassPlan>,
    /// An index into the outlets' selectors, and the class and index of its handler.
    pub(super) selectors: Vec<(usize, (usize, usize))>,
    /// What is wrong whatever the nodes turn out to be.
    pub(super) problems: Vec<Problem>,
    pub(super) ignored: Vec<Ignored>,
}

#[derive(Default)]
pub(super) struct ClassPlan {
    /// The node for each member of the table.
    pub(super) members: Vec<usize>,
    /// An index into the table's properties, and one into the outlets'.
    pub(super) properties: Vec<(usize, usize)>,
    /// An owner's members that the file lacks, which is fine if another file has bound them.
    pub(super) missing_unless_bound: Vec<(usize, Problem)>,
}

/// Whether a file must have a member.
enum Need {
    No,
    UnlessBound,
    Yes,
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
        // A file may have a plan for each of its nodes.
        plan.ignored.shrink_to_fit();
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
            let members = table.members.iter().filter(|spec| spec.class.is_some());
            taken.extend(members.map(|spec| (Member, spec.name)));
            taken.extend(table.selectors.iter().map(|spec| (Selector, spec.name)));
            taken.extend(table.properties.iter().map(|spec| (Property, spec.name)));
        }
        let members = outlets.members.iter().map(|it| (&*it.file, Member, &*it.name));
        let selectors = outlets.selectors.iter().map(|it| (&*it.file, Selector, &*it.name));
        let properties = outlets.properties.iter().filter(|it| !it.is_stock);
        let properties = properties.map(|it| (file, Property, &*it.property.name));
        for (file, kind, name) in members.chain(selectors).chain(properties) {
            if taken.insert((kind, name)) {
                self.ignored.push(Ignored { file: file.into(), class, kind, name: name.into() });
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
        let values: HashMap<&str, usize> = outlets
            .properties
            .iter()
            .enumerate()
            .map(|(at, it)| (&*it.property.name, at))
            .collect();
        let unclaimed = self.ignored.iter().filter(|ignored| ignored.kind == NameKind::Member);
        let unclaimed = unclaimed.filter(|ignored| ignored.name.len() <= LONGEST_UNCLAIMED);
        let unclaimed = unclaimed.take(MOST_UNCLAIMED).map(|ignored| ignored.name.clone());

        for table in tables {
            let mut plan = ClassPlan::default();
            for (index, spec) in table.members.iter().enumerate() {
                let node = spec.class.and(nodes.get(spec.name).copied());
                plan.members.push(node.unwrap_or(NO_NODE));
                let (None, Some(class)) = (node, &spec.class) else { continue };
                let missing = || {
                    let (name, expected) = (spec.name, class.name);
                    let unclaimed = unclaimed.clone().collect();
                    problem(ProblemKind::MissingMember { name, expected, unclaimed })
                };
                match need(spec, outlets) {
                    Need::No => {}
                    Need::UnlessBound => plan.missing_unless_bound.push((index, missing())),
                    Need::Yes => self.problems.push(missing()),
                }
            }
            for (index, spec) in table.properties.iter().enumerate() {
                let Some(&at) = values.get(spec.name) else { continue };
                let value = &outlets.properties[at].property.value;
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

fn need(spec: &MemberSpec, outlets: &Outlets) -> Need {
    // No file can aim a member at a node that is not a root.
    let Some(file) = outlets.file.as_ref().filter(|_| !spec.optional) else { return Need::No };
    let file_name = file.rsplit('/').next().unwrap_or(file);
    match (outlets.node, &spec.found_in) {
        (Some(_), None) => Need::Yes,
        (Some(_), Some(found_in)) if found_in.is_in_every_root => Need::Yes,
        (None, Some(found_in)) if found_in.owned.contains(&file_name) => Need::Yes,
        // Games pass an owner to every load, whether or not the file has members for it.
        (None, None) if !outlets.members.is_empty() => Need::UnlessBound,
        _ => Need::No,
    }
}

/// The file that an object is the root or owner of, or else the one that it is a node of.
fn file_of<'a>(scene: &'a Scene, outlets: &'a Outlets) -> &'a str {
    outlets.file.as_ref().unwrap_or(&scene.nodes[outlets.node.unwrap_or(0)].file)
}
