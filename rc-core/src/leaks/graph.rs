//! The survivors and the fields between them, copied out of the objects.

use crate::handle::allocation_log::Site;
use crate::handle::singletons;
use crate::{Object, ObjectExt, Retain, Retained, Weak};
use std::collections::HashSet;
use std::ops::Range;
use std::ptr;

pub(super) struct Graph {
    pub(super) objects: Vec<Survivor>,
    edges: Vec<Edge>,
}

pub(super) struct Survivor {
    pub(super) class: &'static str,
    pub(super) site: Site,
    /// The counts that no other survivor's field accounts for.
    pub(super) unexplained: u32,
    edges: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) field: &'static str,
    pub(super) to: usize,
}

impl Graph {
    pub(super) fn of(mut made: Vec<(Weak<Object>, Site)>) -> Self {
        if !made.is_empty() {
            let rooted = retained_from(singletons::instances());
            made.retain(|(object, _)| !rooted.contains(object));
        }
        let read = |object: Weak<Object>| object.upgrade().expect("nothing is released meanwhile");
        // Neighbours are usually near in memory, so a search of this misses the cache less than hashing.
        let mut by_address: Vec<(*const Object, usize)> =
            made.iter().map(|(object, _)| ptr::from_ref(&*read(*object))).zip(0..).collect();
        by_address.sort_unstable();

        let mut graph = Self { objects: Vec::with_capacity(made.len()), edges: Vec::new() };
        for (from, (object, site)) in made.into_iter().enumerate() {
            let object = read(object);
            let first = graph.edges.len();
            object.trace(|field, target| {
                if let Ok(at) = by_address.binary_search_by_key(&ptr::from_ref(target), |it| it.0) {
                    graph.edges.push(Edge { from, field, to: by_address[at].1 });
                }
            });
            graph.objects.push(Survivor {
                class: object.class_name(),
                site,
                unexplained: object.retain_count() - 1,
                edges: first..graph.edges.len(),
            });
        }
        for edge in &graph.edges {
            graph.objects[edge.to].unexplained -= 1;
        }
        graph
    }

    pub(super) fn edges_from(&self, object: usize) -> &[Edge] {
        &self.edges[self.objects[object].edges.clone()]
    }

    /// Numbers the strongly connected components (Tarjan's method, with a stack of its own).
    pub(super) fn components(&self) -> Vec<usize> {
        const UNSET: usize = usize::MAX;
        let len = self.objects.len();
        let (mut arrival, mut low, mut component) =
            (vec![UNSET; len], vec![0; len], vec![UNSET; len]);
        let mut open: Vec<usize> = Vec::new();
        let mut path: Vec<(usize, usize)> = Vec::new();
        let mut clock = 0;
        for root in 0..len {
            if arrival[root] == UNSET {
                path.push((root, 0));
            }
            while let Some((object, followed)) = path.pop() {
                if followed == 0 {
                    (arrival[object], low[object]) = (clock, clock);
                    clock += 1;
                    open.push(object);
                }
                if let Some(edge) = self.edges_from(object).get(followed) {
                    path.push((object, followed + 1));
                    if arrival[edge.to] == UNSET {
                        path.push((edge.to, 0));
                    } else if component[edge.to] == UNSET {
                        low[object] = low[object].min(arrival[edge.to]);
                    }
                } else if low[object] == arrival[object] {
                    while let Some(member) = open.pop_if(|top| arrival[*top] >= arrival[object]) {
                        component[member] = object;
                    }
                } else if let Some(&(parent, _)) = path.last() {
                    low[parent] = low[parent].min(low[object]);
                }
            }
        }
        component
    }
}

/// `roots`, and all that they visibly retain.
pub(super) fn retained_from(roots: Vec<Retained<Object>>) -> HashSet<Weak<Object>> {
    let mut held: HashSet<Weak<Object>> = roots.iter().map(|object| object.weak()).collect();
    let mut unread = roots;
    while let Some(object) = unread.pop() {
        object.trace(|_, target| {
            if held.insert(target.weak()) {
                unread.push(target.retain());
            }
        });
    }
    held
}
