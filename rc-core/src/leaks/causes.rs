//! From the graph to the few facts that explain it.

use super::graph::{Edge, Graph};
use super::report::{Cause, CauseKind, Group, Link, Report};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

/// Objects that all keep each other alive can hold any number of cycles. This many are looked for.
const CYCLES_PER_KNOT: usize = 8;

/// A cause before its objects are counted. Equal ones are merged.
type Key = (CauseKind, usize);

pub(super) fn explain(graph: &Graph) -> Report {
    let (groups, group_of) = group(graph);
    let component = graph.components();
    let mut knots: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for object in 0..graph.objects.len() {
        if graph.edges_from(object).iter().any(|edge| component[edge.to] == component[object]) {
            knots.entry(component[object]).or_default().push(object);
        }
    }

    // Each cause, how often it occurs, and the objects that it consists of.
    let mut found: BTreeMap<Key, (usize, Vec<usize>)> = BTreeMap::new();
    let mut note = |key: Key, objects: &[usize]| {
        let (times, members) = found.entry(key).or_default();
        *times += 1;
        members.extend(objects);
    };
    let mut finder = CycleFinder { graph, component: &component, via: vec![None; group_of.len()] };
    for members in knots.values() {
        for cycle in finder.distinct_cycles(members) {
            let objects: Vec<usize> = cycle.iter().map(|edge| edge.from).collect();
            note((CauseKind::Cycle(links(graph, &cycle)), group_of[objects[0]]), &objects);
        }
    }
    for (object, survivor) in graph.objects.iter().enumerate() {
        if survivor.unexplained > 0 {
            note((CauseKind::Unexplained(survivor.unexplained), group_of[object]), &[object]);
        }
    }

    let mut claimed = vec![false; group_of.len()];
    for &member in found.values().flat_map(|(_, members)| members) {
        claimed[member] = true;
    }
    let mut causes: Vec<Cause> = Vec::new();
    for ((kind, group), (times, members)) in found {
        let mut kept: BTreeMap<usize, usize> = BTreeMap::new();
        claim_reachable(graph, members, &mut claimed, |object| {
            *kept.entry(group_of[object]).or_default() += 1;
        });
        let counted = |(group, count): (usize, usize)| Group { count, ..groups[group] };
        let mut keeps_alive: Vec<Group> = kept.into_iter().map(counted).collect();
        keeps_alive.sort_by_key(|group| Reverse(group.count));
        causes.push(Cause { kind, origin: counted((group, times)), keeps_alive });
    }
    causes.sort_by_key(|cause| {
        let kept: usize = cause.keeps_alive.iter().map(|group| group.count).sum();
        (matches!(cause.kind, CauseKind::Unexplained(_)), Reverse(cause.origin.count + kept))
    });

    let mut fields: BTreeMap<(usize, &'static str, usize), bool> = BTreeMap::new();
    for edge in (0..group_of.len()).flat_map(|object| graph.edges_from(object)) {
        let key = (group_of[edge.from], edge.field, group_of[edge.to]);
        *fields.entry(key).or_default() |= component[edge.from] == component[edge.to];
    }
    Report { causes, groups, fields }
}

/// The survivors by class and line, and the group of each.
fn group(graph: &Graph) -> (Vec<Group>, Vec<usize>) {
    let mut groups: Vec<Group> = Vec::new();
    let mut index: HashMap<Group, usize> = HashMap::new();
    let group_of = graph.objects.iter().map(|survivor| {
        let empty = Group { class: survivor.class, made_at: survivor.site, count: 0 };
        let at = *index.entry(empty).or_insert(groups.len());
        if at == groups.len() {
            groups.push(empty);
        }
        groups[at].count += 1;
        at
    });
    let group_of = group_of.collect();
    (groups, group_of)
}

fn claim_reachable(
    graph: &Graph,
    mut unread: Vec<usize>,
    claimed: &mut [bool],
    mut take: impl FnMut(usize),
) {
    unread.sort_unstable();
    unread.dedup();
    while let Some(object) = unread.pop() {
        for edge in graph.edges_from(object) {
            if !std::mem::replace(&mut claimed[edge.to], true) {
                take(edge.to);
                unread.push(edge.to);
            }
        }
    }
}

/// A cycle's fields, with each run of one field written once.
fn links(graph: &Graph, cycle: &[Edge]) -> Vec<Link> {
    let name = |edge: &Edge| (graph.objects[edge.from].class, edge.field);
    let runs = cycle.chunk_by(|a, b| name(a) == name(b));
    runs.map(|run| Link { class: name(&run[0]).0, field: run[0].field, times: run.len() }).collect()
}

struct CycleFinder<'a> {
    graph: &'a Graph,
    component: &'a [usize],
    /// The edge by which the running search reached each object.
    via: Vec<Option<&'a Edge>>,
}

impl<'a> CycleFinder<'a> {
    /// Cycles that between them show each kind of field in `knot`, a set of objects that all
    /// keep each other alive.
    fn distinct_cycles(&mut self, knot: &[usize]) -> Vec<Vec<Edge>> {
        let graph = self.graph;
        let kind = |edge: &Edge| {
            (graph.objects[edge.from].class, edge.field, graph.objects[edge.to].class)
        };
        let mut shown: BTreeSet<(&str, &str, &str)> = BTreeSet::new();
        let mut cycles: Vec<Vec<Edge>> = Vec::new();
        for edge in knot.iter().flat_map(|&member| graph.edges_from(member)) {
            if cycles.len() < CYCLES_PER_KNOT
                && self.is_inside(edge)
                && !shown.contains(&kind(edge))
            {
                let cycle = self.shortest_through(edge);
                shown.extend(cycle.iter().map(kind));
                cycles.push(cycle);
                knot.iter().for_each(|&member| self.via[member] = None);
            }
        }
        cycles
    }

    fn is_inside(&self, edge: &Edge) -> bool {
        self.component[edge.from] == self.component[edge.to]
    }

    /// The cycle that is returned starts at its oldest object.
    fn shortest_through(&mut self, first: &'a Edge) -> Vec<Edge> {
        let mut queue = VecDeque::from([first]);
        while self.via[first.from].is_none()
            && let Some(edge) = queue.pop_front()
        {
            if self.via[edge.to].is_none() {
                self.via[edge.to] = Some(edge);
                queue.extend(
                    self.graph.edges_from(edge.to).iter().filter(|next| self.is_inside(next)),
                );
            }
        }
        let before = |edge: &&Edge| self.via[edge.from].filter(|_| edge.from != first.from);
        let mut cycle: Vec<Edge> =
            std::iter::successors(self.via[first.from], before).copied().collect();
        cycle.reverse();
        let oldest = (0..cycle.len()).min_by_key(|&at| cycle[at].from);
        cycle.rotate_left(oldest.unwrap_or_default());
        cycle
    }
}
