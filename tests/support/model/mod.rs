//! Reads bytes as operations, and runs them on the library and on plain vectors side by side.
//!
//! Operations also run inside walks, pools, hooks and destructors, and destructors may panic. The
//! model changes first, so whatever the real operation sets off sees the two agree.

mod lists;
mod objects;
mod tree;

use objects::Item;
use rc_core::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

const MOST_OBJECTS: usize = 24;
const DEEPEST: u32 = 4;

/// A collection in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum List {
    Vec,
    Deque,
    Keyed,
    Map,
    Weak,
    Children(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    /// Different for each addition.
    serial: u32,
    object: usize,
    /// A map's key.
    key: u8,
}

#[derive(Default)]
struct World {
    input: RefCell<VecDeque<u8>>,
    depth: Cell<u32>,
    serial: Cell<u32>,
    /// Hooks change the tree too. Its shape is then checked for consistency, and not predicted.
    wild: bool,
    failed: Cell<bool>,

    lists: RefCell<BTreeMap<List, Vec<Entry>>>,
    visiting: RefCell<Vec<(List, Entry)>>,
    next: RefCell<BTreeMap<usize, usize>>,

    objects: RefCell<Vec<Weak<Item>>>,
    destroyed: Cell<usize>,
    handles: [Slot<Item>; 8],
    vec: RefVec<Item>,
    deque: RefDeque<Item>,
    keyed: RefList<Item>,
    keys: RefCell<Vec<(u32, ListKey)>>,
    map: RefMap<u8, Item>,
    weak: WeakVec<Item>,
}

/// The payload of a panic that the input asked for.
struct Planted;

/// Runs the operations that `bytes` spells.
///
/// # Panics
///
/// If the library and the model disagree, or anything is left alive.
pub fn run(bytes: &[u8]) {
    let wild = bytes.first().is_some_and(|first| first % 4 == 0);
    let input = RefCell::new(bytes.iter().copied().collect());
    let world = Rc::new(World { input, wild, ..World::default() });
    while !world.input.borrow().is_empty() {
        world.step();
        world.compare_lists();
        world.compare_tree();
        world.compare_counts();
    }
    world.release_everything();
    assert_eq!(world.destroyed.get(), world.objects.borrow().len(), "objects are left alive");
    assert!(!world.failed.get());
}

impl World {
    /// A number below `limit`, or 0 once the input has run out.
    fn pick(&self, limit: usize) -> usize {
        usize::from(self.input.borrow_mut().pop_front().unwrap_or(0)) % limit.max(1)
    }

    fn step(self: &Rc<Self>) {
        self.depth.update(|depth| depth + 1);
        let outcome = catch_unwind(AssertUnwindSafe(|| match self.pick(16) {
            0..4 => self.object_step(),
            4..6 => self.vec_step(),
            6..8 => self.deque_step(),
            8..10 => self.keyed_step(),
            10 => self.map_step(),
            11 => self.weak_step(),
            _ => self.tree_step(),
        }));
        self.depth.update(|depth| depth - 1);
        // A failed assertion must not be lost, as a second panic in a teardown would be.
        if outcome.is_err_and(|payload| !payload.is::<Planted>()) {
            self.failed.set(true);
        }
        assert!(self.depth.get() > 0 || !self.failed.get(), "an operation failed");
    }

    fn nested_steps(self: &Rc<Self>) {
        if self.depth.get() < DEEPEST {
            (0..self.pick(4)).for_each(|_| self.step());
        }
    }

    fn edit<R>(&self, list: List, change: impl FnOnce(&mut Vec<Entry>) -> R) -> R {
        change(self.lists.borrow_mut().entry(list).or_default())
    }

    fn entries(&self, list: List) -> Vec<Entry> {
        self.edit(list, |entries| entries.clone())
    }

    fn entry(&self, item: &Item) -> Entry {
        self.serial.update(|serial| serial + 1);
        Entry { serial: self.serial.get(), object: item.id, key: 0 }
    }

    /// Checks a walk. `walk` is the real one, and `keep` in its visitor is for `retain`.
    fn check_walk(
        self: &Rc<Self>,
        list: List,
        is_backwards: bool,
        walk: impl FnOnce(&mut dyn FnMut(&Item) -> Entry),
    ) {
        let mut turns = self.entries(list);
        if !is_backwards {
            turns.reverse();
        }
        let mut next = || {
            let now = self.entries(list);
            std::iter::from_fn(|| turns.pop()).find(|entry| now.contains(entry))
        };
        walk(&mut |item| {
            let entry = next().expect("the walk visits too much");
            assert_eq!(item.id, entry.object, "the order of a walk over {list:?}");
            self.visiting.borrow_mut().push((list, entry));
            self.nested_steps();
            self.visiting.borrow_mut().pop();
            assert_eq!(item.id, entry.object, "an element changed while it was visited");
            entry
        });
        assert_eq!(next(), None, "the walk over {list:?} stops early");
    }

    /// The model of `remove_object`.
    fn remove_object(&self, list: List, item: &Item) -> bool {
        let visiting = self.visiting.borrow().iter().rfind(|(of, _)| *of == list).map(|it| it.1);
        self.edit(list, |entries| {
            let visited =
                entries.iter().position(|it| Some(*it) == visiting && it.object == item.id);
            let at = visited.or_else(|| entries.iter().position(|it| it.object == item.id));
            at.map(|at| entries.remove(at)).is_some()
        })
    }
}

fn id(item: Option<Retained<Item>>) -> Option<usize> {
    item.map(|item| item.id)
}

fn object(entry: Option<Entry>) -> Option<usize> {
    entry.map(|entry| entry.object)
}
