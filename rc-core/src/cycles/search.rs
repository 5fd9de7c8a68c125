//! A breadth-first search from one class's own fields.

use crate::object::{Edge, ShapeRef};

/// A search gives up after this many classes, which bounds the check's cost for each class.
const MAX_CLASSES: usize = 1024;
const BUCKETS: usize = 4 * MAX_CLASSES;

/// How the search first reached a class.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) edge: &'static Edge,
    /// The class that declares the field: the previous step's target, or one of its bases.
    pub(super) declared_by: ShapeRef,
    pub(super) previous: Option<usize>,
}

pub(super) struct Search {
    pub(super) steps: [Option<Step>; MAX_CLASSES],
    len: usize,
    /// An open-addressed set of identities. An edge to nothing has 0, so it always looks seen.
    seen: [u64; BUCKETS],
}

/// Which of a class's fields to follow.
#[derive(Clone, Copy)]
enum Follow {
    Unmarked,
    Owning,
    All,
}

impl Search {
    pub(super) const fn new() -> Self {
        Self { steps: [None; MAX_CLASSES], len: 0, seen: [0; BUCKETS] }
    }

    /// Returns the index of the step that closes a cycle.
    pub(super) const fn run(&mut self, class: ShapeRef) -> Option<usize> {
        self.add_fields(class, class.get().edges, None, false);

        let mut at = 0;
        while at < self.len {
            if class.descends_from(self.target(at)) {
                return Some(at);
            }
            self.expand(at, Follow::Unmarked);
            at += 1;
        }

        let reached_without_owning = at;
        at = 0;
        while at < self.len {
            if self.target(at).id == class.id {
                return Some(at);
            }
            self.expand(at, if at < reached_without_owning { Follow::Owning } else { Follow::All });
            at += 1;
        }
        None
    }

    const fn target(&self, at: usize) -> ShapeRef {
        match &self.steps[at] {
            Some(step) => step.edge.target,
            None => unreachable!(),
        }
    }

    /// Follows the fields, inherited ones too, of the class that step `at` reached.
    const fn expand(&mut self, at: usize, follow: Follow) {
        let mut next = Some(self.target(at));
        while let Some(class) = next {
            let shape = class.get();
            if let [_, ..] = shape.edges {
                if !matches!(follow, Follow::Owning) {
                    self.add_fields(class, shape.edges, Some(at), false);
                }
                if shape.has_owning_edge && !matches!(follow, Follow::Unmarked) {
                    self.add_fields(class, shape.edges, Some(at), true);
                }
            }
            next = shape.base;
        }
    }

    const fn add_fields(
        &mut self,
        declared_by: ShapeRef,
        mut edges: &'static [Edge],
        previous: Option<usize>,
        owning: bool,
    ) {
        while let [edge, rest @ ..] = edges {
            edges = rest;
            let id = edge.target.id;
            let mut bucket = id as usize & (BUCKETS - 1);
            while self.seen[bucket] != id {
                if id == 0 || edge.owns != owning || self.len == MAX_CLASSES {
                    break;
                } else if self.seen[bucket] == 0 {
                    self.seen[bucket] = id;
                    self.steps[self.len] = Some(Step { edge, declared_by, previous });
                    self.len += 1;
                } else {
                    bucket = (bucket + 1) & (BUCKETS - 1);
                }
            }
        }
    }
}
