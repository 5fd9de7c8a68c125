//! A breadth-first search for all that one class's own fields lead to.

use crate::object::retains::{Edge, ShapeRef};

/// How the search first reached a type.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    edge: &'a Edge,
    /// The step that reached the type that has the edge. Step 0 is the class itself.
    previous: usize,
    /// The edges to follow from here.
    onward: &'a [Edge],
}

impl<'a> Step<'a> {
    /// Step 0 of a search from `class.target`.
    pub(super) const fn start(class: &'a Edge) -> Self {
        Self { edge: class, previous: 0, onward: &[] }
    }
}

pub(super) struct Search<'a> {
    /// In the order in which they were taken, so this is the queue too.
    steps: &'a mut [Step<'a>],
    len: usize,
    /// A hash set with linear probing: the key of each step's edge, and 0 in each empty bucket.
    keys: &'a mut [u64],
    /// The steps from which an `owns` edge was left for later are the first `deferred_len` of these.
    deferred: &'a mut [usize],
    deferred_len: usize,
}

impl<'a> Search<'a> {
    /// Takes a step along each handle that is not `owns` in the fields of a class.
    ///
    /// `steps` is filled with that class's [`Step::start`]. `keys` is twice as long, a power of two,
    /// and all 0. `deferred` is as long as `steps`.
    pub(super) const fn from_own_fields(
        steps: &'a mut [Step<'a>],
        keys: &'a mut [u64],
        deferred: &'a mut [usize],
    ) -> Self {
        // The first edge is to the base, which checks its fields for itself.
        let fields = steps[0].edge.target.get().edges.split_at(1).1;
        let mut search = Self { steps, len: 1, keys, deferred, deferred_len: 0 };
        search.enter(0, fields);
        search
    }

    /// Steps along `edges`, and on through structs and enums, as far as the first handles.
    const fn enter(&mut self, previous: usize, mut edges: &'a [Edge]) {
        while let [edge, rest @ ..] = edges {
            edges = rest;
            // Such a struct is entered under another key, so that a handle can still reach it later.
            let key = if edge.is_handle() { edge.key } else { !edge.key };
            let (bucket, step) = (self.bucket(key), self.len);
            if edge.owns || self.keys[bucket] == key || self.is_full() {
                continue;
            }
            self.keys[bucket] = key;
            self.len += 1;
            let inside = edge.target.get().edges;
            if edge.is_handle() {
                self.steps[step] = Step { edge, previous, onward: inside };
            } else {
                self.steps[step] = Step { edge, previous, onward: &[] };
                self.enter(step, inside);
            }
        }
    }

    /// Follows the edges that are not `owns`, until nothing new is reached.
    pub(super) const fn spread_without_owns(&mut self) {
        self.spread(0, usize::MAX, false);
    }

    /// Goes on from there, along every edge.
    pub(super) const fn spread_with_owns(&mut self) {
        let (mut index, reached) = (0, self.len);
        while index < self.deferred_len {
            self.spread(self.deferred[index], self.deferred[index], true);
            index += 1;
        }
        self.spread(reached, usize::MAX, true);
    }

    /// Follows the edges onward from the steps `previous..=last`, new ones included.
    ///
    /// Nearly all of the check's time goes here. The interpreter is slow to make a call or to reach
    /// through `self`, so the loop works on local variables, and probes the set by itself.
    const fn spread(&mut self, mut previous: usize, last: usize, follows_owns: bool) {
        let (steps, keys, mut len) = (&mut *self.steps, &mut *self.keys, self.len);
        let (room, mask) = (steps.len(), keys.len() - 1);
        while previous < len && previous <= last {
            let mut edges = steps[previous].onward;
            while let [edge, rest @ ..] = edges {
                edges = rest;
                let mut bucket = edge.key as usize & mask;
                while keys[bucket] != edge.key {
                    if keys[bucket] != 0 {
                        bucket = (bucket + 1) & mask;
                        continue;
                    }
                    if edge.owns && !follows_owns {
                        // A step may have several such edges, and is noted once.
                        if self.deferred_len == 0
                            || self.deferred[self.deferred_len - 1] != previous
                        {
                            self.deferred[self.deferred_len] = previous;
                            self.deferred_len += 1;
                        }
                    } else if len < room {
                        keys[bucket] = edge.key;
                        steps[len] = Step { edge, previous, onward: edge.target.get().edges };
                        len += 1;
                    }
                    break;
                }
            }
            previous += 1;
        }
        self.len = len;
    }

    /// The bucket that has `key`, or the empty one where it would go.
    const fn bucket(&self, key: u64) -> usize {
        let mask = self.keys.len() - 1;
        let mut bucket = key as usize & mask;
        while self.keys[bucket] != key && self.keys[bucket] != 0 {
            bucket = (bucket + 1) & mask;
        }
        bucket
    }

    pub(super) const fn is_full(&self) -> bool {
        self.len == self.steps.len()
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
        if self.keys[self.bucket(edge.key)] == 0 {
            return None;
        }
        let mut index = 1;
        loop {
            let step = self.steps[index];
            // A value with nothing onward is one that `enter` went through, under another key.
            if step.edge.key == edge.key && (edge.is_handle() || !step.onward.is_empty()) {
                return Some(index);
            }
            index += 1;
        }
    }

    pub(super) const fn path_ending_with(&self, last: usize) -> Path<'_> {
        Path { steps: self.steps, last }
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
