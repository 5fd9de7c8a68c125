//! A breadth-first search for all that one class's own fields lead to.

use crate::object::retains::{Edge, ShapeRef};

/// How the search first reached a type.
#[derive(Clone, Copy)]
struct Step<'a> {
    edge: &'a Edge,
    /// The step that reached the type that has the edge. Step 0 is the class itself.
    previous: usize,
    /// Whether there is nothing more to follow from here.
    is_done: bool,
}

/// The search takes at most `ROOM / 2` steps, so that its table is never more than half full.
pub(super) struct Search<'a, const ROOM: usize> {
    /// In the order in which they were taken, so this is the queue too.
    steps: [Step<'a>; ROOM],
    len: usize,
    /// A hash table with linear probing: the key of each step's edge, or 0 in an empty bucket.
    keys: [u64; ROOM],
    /// The step of each key.
    step_in_bucket: [usize; ROOM],
}

impl<'a, const ROOM: usize> Search<'a, ROOM> {
    /// Takes a step along each handle that is not `owns` in the fields of `class.target`.
    pub(super) const fn from_own_fields(class: &'a Edge) -> Self {
        let steps = [Step { edge: class, previous: 0, is_done: true }; ROOM];
        let mut search = Self { steps, len: 1, keys: [0; ROOM], step_in_bucket: [0; ROOM] };
        // The first edge is to the base, which checks its fields for itself.
        search.enter(0, class.target.get().edges.split_at(1).1);
        search
    }

    /// Steps along `edges`, and on through structs and enums, as far as the first handles.
    const fn enter(&mut self, from: usize, mut edges: &'a [Edge]) {
        while let [edge, rest @ ..] = edges {
            edges = rest;
            // Such a struct is entered under another key, so that a handle can still reach it later.
            let key = if edge.is_handle() { edge.key } else { !edge.key };
            if !edge.owns
                && let Some(step) = self.add(key, edge, from)
                && !edge.is_handle()
            {
                self.steps[step].is_done = true;
                self.enter(step, edge.target.get().edges);
            }
        }
    }

    /// Follows edges from every step so far, until nothing new is reached.
    pub(super) const fn spread(&mut self, follows_owns: bool) {
        let mut from = 0;
        while from < self.len {
            if !self.steps[from].is_done {
                self.follow(from, follows_owns);
            }
            from += 1;
        }
    }

    const fn follow(&mut self, from: usize, follows_owns: bool) {
        let (mut edges, mut is_done) = (self.steps[from].edge.target.get().edges, true);
        while let [edge, rest @ ..] = edges {
            edges = rest;
            // Most edges lead somewhere known. This spares them a call, which is slow in a constant.
            if self.keys[edge.key as usize % ROOM] == edge.key {
                continue;
            }
            if edge.owns && !follows_owns {
                is_done = false;
            } else {
                self.add(edge.key, edge, from);
            }
        }
        self.steps[from].is_done = is_done;
    }

    /// Takes a step, unless one has that `key` already or there is no room.
    const fn add(&mut self, key: u64, edge: &'a Edge, previous: usize) -> Option<usize> {
        let (bucket, step) = (self.bucket(key), self.len);
        if self.keys[bucket] == key || step == ROOM / 2 {
            return None;
        }
        self.keys[bucket] = key;
        self.step_in_bucket[bucket] = step;
        self.steps[step] = Step { edge, previous, is_done: false };
        self.len += 1;
        Some(step)
    }

    /// The bucket that has `key`, or the empty one where it would go.
    const fn bucket(&self, key: u64) -> usize {
        let mut bucket = key as usize % ROOM;
        while self.keys[bucket] != key && self.keys[bucket] != 0 {
            bucket = (bucket + 1) % ROOM;
        }
        bucket
    }

    pub(super) const fn is_full(&self) -> bool {
        self.len == ROOM / 2
    }

    /// The first step that reached `class` or one of its bases through a handle.
    pub(super) const fn step_to_a_base_of(&self, class: ShapeRef) -> Option<usize> {
        let further_up = match class.base() {
            Some(base) => self.step_to_a_base_of(base),
            None => None,
        };
        // A generic class cannot be told from the same one with other arguments.
        match class.get().checked_at {
            Some(_) => first(self.step_like(Edge::handle(class, false)), further_up),
            None => further_up,
        }
    }

    /// The first step that reached `class` in any way.
    pub(super) const fn step_to(&self, class: ShapeRef) -> Option<usize> {
        first(self.step_like(Edge::handle(class, false)), self.step_like(Edge::value(class)))
    }

    const fn step_like(&self, edge: Edge) -> Option<usize> {
        let bucket = self.bucket(edge.key);
        if self.keys[bucket] == 0 { None } else { Some(self.step_in_bucket[bucket]) }
    }

    pub(super) const fn path_ending_with(&self, last: usize) -> Path<'_> {
        Path { steps: &self.steps, last }
    }
}

const fn first(a: Option<usize>, b: Option<usize>) -> Option<usize> {
    match (a, b) {
        (Some(a), Some(b)) if b < a => Some(b),
        (None, b) => b,
        (a, _) => a,
    }
}

/// The edges from the class that is being checked to one step. It is read from its end.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    steps: &'a [Step<'a>],
    last: usize,
}

impl<'a> Path<'a> {
    /// Where the path is empty, this is an edge to the class itself.
    pub(super) const fn last_edge(self) -> &'a Edge {
        self.steps[self.last].edge
    }

    /// This path without its last edge, unless it is empty.
    pub(super) const fn shorter(self) -> Option<Self> {
        if self.last == 0 {
            None
        } else {
            Some(Self { last: self.steps[self.last].previous, ..self })
        }
    }

    pub(super) const fn len(mut self) -> usize {
        let mut len = 0;
        while let Some(shorter) = self.shorter() {
            (self, len) = (shorter, len + 1);
        }
        len
    }

    /// How many of its edges are handles.
    pub(super) const fn handles(mut self) -> usize {
        let mut handles = 0;
        while let Some(shorter) = self.shorter() {
            (handles, self) = (handles + self.last_edge().is_handle() as usize, shorter);
        }
        handles
    }

    /// The edge at `index`, counting from the class.
    pub(super) const fn edge(mut self, index: usize) -> &'a Edge {
        let mut len = self.len();
        while len > index + 1
            && let Some(shorter) = self.shorter()
        {
            (self, len) = (shorter, len - 1);
        }
        self.last_edge()
    }

    /// If the path ends with a handle, the class that starts a search of its own along that handle.
    pub(super) const fn class_to_blame(mut self) -> Option<ShapeRef> {
        if !self.last_edge().is_handle() {
            return None;
        }
        while !self.last_edge().owns
            && let Some(shorter) = self.shorter()
        {
            let holder = shorter.last_edge();
            if holder.target.get().checked_at.is_some() {
                return Some(holder.target);
            } else if holder.is_handle() {
                break;
            }
            self = shorter;
        }
        None
    }
}
