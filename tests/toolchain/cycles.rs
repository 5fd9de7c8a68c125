//! The compile-time cycle check, against a plain search of seeded random class graphs.

use crate::scratch;
use serde_json::Value as Json;
use std::collections::BTreeSet;
use std::fmt::Write;
use support::assert_mentions;
use support::scratch::Expect;

const OBJECT: usize = 0;
const NODE: usize = 1;
const GRAPHS: usize = 300;

/// A class, or with no base a struct or an enum.
struct Type {
    base: Option<usize>,
    fields: Vec<Field>,
}

struct Field {
    owns: bool,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
enum Link {
    Handle(usize),
    Member(usize),
    Value(usize),
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

struct Graph(Vec<Type>);

impl Graph {
    fn new(random: &mut Random) -> Self {
        let children = Field { owns: true, links: vec![Link::Handle(NODE)] };
        let mut types = vec![
            Type { base: None, fields: Vec::new() },
            Type { base: Some(OBJECT), fields: vec![children] },
        ];
        let (len, mut classes) = (5 + random.below(5), vec![OBJECT, NODE]);
        for at in 2..len {
            let base = (at == 2 || random.below(4) > 0).then(|| random.pick(&classes));
            classes.extend(base.map(|_| at));
            types.push(Type { base, fields: Vec::new() });
        }
        for holder in &mut types[2..] {
            for _ in 0..random.below(3) {
                let owns = random.below(2) == 0;
                let links = (0..random.pick(&[1, 1, 1, 2])).map(|_| match random.below(12) {
                    0 => Link::Handle(random.pick(&classes)),
                    1 => Link::Member(random.pick(&classes)),
                    2..6 => Link::Value(2 + random.below(len - 2)),
                    _ => Link::Handle(random.pick(&classes[2..])),
                });
                holder.fields.push(Field { owns, links: links.collect() });
            }
        }
        Self(types)
    }

    /// One line for each type, with its index in the name.
    fn source(&self, random: &mut Random) -> String {
        let mut source = String::from("use crate::*; type T0 = Object; type T1 = Node;\n");
        for (at, Type { base, fields }) in self.0.iter().enumerate().skip(2) {
            let mut list = String::new();
            for (index, Field { owns, links }) in fields.iter().enumerate() {
                let members = links.iter().map(|link| match link {
                    Link::Member(to) => format!("Member<T{to}>, "),
                    Link::Value(to) => format!("Vec<T{to}>, "),
                    Link::Handle(to) => {
                        let kinds = ["Slot<", "Retained<", "RefVec<", "RefMap<u8, ", "Stamped<"];
                        format!("{}T{to}>, ", random.pick(&kinds))
                    }
                });
                let members: String = members.collect();
                let outer = random.pick(&["Box<", "Option<", "HashMap<String, ", "Result<File, "]);
                let mark = if *owns { "#[rc(owns)]" } else { "" };
                write!(list, "{mark} f{index}: {outer}(File, {members})>, ").unwrap();
            }
            source += &match base {
                Some(base) => {
                    format!("#[derive(RefObject)] struct T{at} {{ base: T{base}, {list} }}\n")
                }
                None if at % 2 == 0 => {
                    format!("#[derive(HoldsObjects)] struct T{at} {{ {list} }}\n")
                }
                None => format!("#[derive(HoldsObjects)] enum T{at} {{ A, B {{ {list} }} }}\n"),
            };
        }
        source
    }

    /// All the types that `links` lead to. With `Handle`s left out, all that they contain.
    fn reach(&self, mut unread: Vec<Link>, keep: impl Fn(&Field, Link) -> bool) -> Vec<Link> {
        let (mut seen, mut reached) = (BTreeSet::new(), Vec::new());
        while let Some(link) = unread.pop() {
            let (Link::Handle(to) | Link::Member(to) | Link::Value(to)) = link;
            reached.push(link);
            if seen.insert(to) {
                unread.extend(self.0[to].base.map(Link::Value));
                for field in &self.0[to].fields {
                    unread.extend(field.links.iter().filter(|&&link| keep(field, link)));
                }
            }
        }
        reached
    }

    /// The rule, as the manual states it.
    fn is_faulty(&self, class: usize, field: &Field) -> bool {
        let is_value = |link: &Link| matches!(link, Link::Value(_));
        let is_unowned = |field: &Field, link| !field.owns && !matches!(link, Link::Member(_));
        let unowned = |field: &Field| {
            Vec::from_iter(field.links.iter().copied().filter(|&link| is_unowned(field, link)))
        };

        let (values, mut handles): (Vec<_>, Vec<_>) =
            unowned(field).into_iter().partition(is_value);
        for inside in self.reach(values, |field, link| !field.owns && is_value(&link)) {
            let Link::Value(inside) = inside else { unreachable!() };
            let links = self.0[inside].fields.iter().flat_map(unowned);
            handles.extend(links.filter(|link| !is_value(link)));
        }

        let bases = Vec::from_iter(std::iter::successors(Some(class), |&at| self.0[at].base));
        let is_base = |link: &Link| matches!(link, Link::Handle(to) if bases.contains(to));
        let is_class =
            |&(Link::Handle(to) | Link::Member(to) | Link::Value(to)): &Link| to == class;
        self.reach(handles.clone(), is_unowned).iter().any(is_base)
            || self.reach(handles, |_, _| true).iter().any(is_class)
    }

    /// Such as `T3.f0`.
    fn faulty_fields(&self) -> BTreeSet<String> {
        let classes = self.0.iter().enumerate().filter(|(_, class)| class.base.is_some());
        let fields =
            classes.flat_map(|(at, class)| (0..).zip(&class.fields).map(move |it| (at, it)));
        let faulty = fields.filter(|&(at, (_, field))| self.is_faulty(at, field));
        faulty.map(|(at, (index, _))| format!("T{at}.f{index}")).collect()
    }
}

#[test]
#[ignore = "slow: runs cargo"]
fn the_check_agrees_with_a_plain_search_of_random_graphs() {
    let (folder, mut random) = (scratch("random_graphs"), Random(1));
    let graphs: Vec<Graph> = (0..GRAPHS).map(|_| Graph::new(&mut random)).collect();
    let mut root = String::from(
        "#![allow(dead_code, unused_imports)]
         use {rc_core::prelude::*, std::collections::HashMap, std::fs::File};
         type Stamped<T> = Vec<(u8, (Retained<T>, File))>;\n",
    );
    for (at, graph) in graphs.iter().enumerate() {
        folder.write(&format!("src/g{at}.rs"), graph.source(&mut random));
        writeln!(root, "mod g{at};").unwrap();
    }
    folder.manifest("rc-core", "", "").write("src/lib.rs", root);

    let mut reported = vec![BTreeSet::new(); GRAPHS];
    let output = folder.cargo("check --message-format=json").output().unwrap();
    for line in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>() {
        let message = &line.unwrap()["message"];
        if message["level"] == "error" {
            let text = message["rendered"].as_str().unwrap();
            let after = |mark| text.split_once(mark).unwrap_or_else(|| panic!("{text}")).1;
            let graph: usize = after("src/g").split('.').next().unwrap().parse().unwrap();
            reported[graph].insert(after("retain cycle: ")[.."T3.f0".len()].to_owned());
        }
    }

    for (at, (graph, reported)) in graphs.iter().zip(&reported).enumerate() {
        let faulty = graph.faulty_fields();
        assert!(
            reported.is_subset(&faulty) && reported.is_empty() == faulty.is_empty(),
            "g{at}.rs in {:?}: reported {reported:?}, but the faulty fields are {faulty:?}",
            folder.0,
        );
    }
    let clean = reported.iter().filter(|fields| fields.is_empty()).count();
    assert!((GRAPHS / 4..GRAPHS * 3 / 4).contains(&clean), "{clean} graphs have no cycle");
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_cycle_is_found_past_a_thousand_classes() {
    let folder = scratch("long_ring");
    let class = |at: usize| {
        let mark = if at == 0 { "" } else { "#[rc(owns)]" };
        let next = (at + 1) % 1100;
        format!(
            "#[derive(RefObject)] struct C{at} {{ base: Object, {mark} next: Slot<C{next}> }}\n"
        )
    };
    let source = format!("use rc_core::prelude::*;\n{}", String::from_iter((0..1100).map(class)));
    assert_mentions(
        folder.manifest("rc-core", "", "").write("src/lib.rs", source).cargo("check").fails(),
        &["retain cycle: C0.next -> C1.next", "C1099.next -> C0\n", "1 previous error"],
    );
}
