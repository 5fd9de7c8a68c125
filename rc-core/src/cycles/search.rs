//! A breadth-first search from one class's own fields.

use crate::object::{Edge, ShapeRef};

/// A search gives up after this many classes, which bounds the check's cost for each class.
const MAX_CLASSES: usize = 1024;
const BUCKET_MASK: usize = 4 * MAX_CLASSES - 1;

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
    seen: [u64; BUCKET_MASK + 1],
    /// Bases whose fields have been followed. One that is overwritten is only followed again.
    followed: [u64; 256],
    follows_owning: bool,
}

impl Search {
    pub(super) const fn new() -> Self {
        Self {
            steps: [None; MAX_CLASSES],
            len: 0,
            seen: [0; BUCKET_MASK + 1],
            followed: [0; 256],
            follows_owning: false,
        }
    }

    /// Returns the index of the step that closes a cycle.
    pub(super) const fn run(&mut self, class: ShapeRef) -> Option<usize> {
        // Rules out nearly every class that is not one of the bases, without a call.
        let (mut may_be_base, mut next) = ([false; 256], Some(class));
        while let Some(base) = next {
            may_be_base[base.id as u8 as usize] = true;
            next = base.get().base;
        }

        self.follow(class, None);
        let (mut owners, mut found, mut at) = ([(class, 0); MAX_CLASSES], 0, 0);
        while at < self.len
            && let Some(Step { edge: &Edge { target, .. }, .. }) = self.steps[at]
        {
            if may_be_base[target.id as u8 as usize] && class.descends_from(target) {
                return Some(at);
            }
            if self.follow(target, Some(at)) {
                owners[found] = (target, at);
                found += 1;
            }
            at += 1;
        }

        (self.follows_owning, self.followed) = (true, [0; 256]);
        let mut owners = owners.split_at(found).0;
        while let [(owner, step), rest @ ..] = owners {
            self.follow(*owner, Some(*step));
            owners = rest;
        }
        while at < self.len
            && let Some(Step { edge: &Edge { target, .. }, .. }) = self.steps[at]
        {
            if target.id == class.id {
                return Some(at);
            }
            self.follow(target, Some(at));
            at += 1;
        }
        None
    }

    /// Follows the fields of the class that step `previous` reached, inherited ones too. With no
    /// step, it follows only the class's own. Says whether it passed over one that is marked `owns`.
    const fn follow(&mut self, mut declared_by: ShapeRef, previous: Option<usize>) -> bool {
        let mut passed_over = false;
        loop {
            let shape = declared_by.get();
            let mut edges = shape.edges;
            while let [edge, rest @ ..] = edges {
                edges = rest;
                let id = edge.target.id;
                let mut bucket = id as usize & BUCKET_MASK;
                while self.seen[bucket] != id && id != 0 {
                    if self.seen[bucket] != 0 {
                        bucket = (bucket + 1) & BUCKET_MASK;
                    } else if (edge.owns && !self.follows_owning) || self.len == MAX_CLASSES {
                        passed_over = true;
                        break;
                    } else {
                        self.seen[bucket] = id;
                        self.steps[self.len] = Some(Step { edge, declared_by, previous });
                        self.len += 1;
                    }
                }
            }
            match (shape.base, previous) {
                (Some(base), Some(_)) if self.followed[base.id as u8 as usize] != base.id => {
                    self.followed[base.id as u8 as usize] = base.id;
                    declared_by = base;
                }
                _ => return passed_over,
            }
        }
    }
}
