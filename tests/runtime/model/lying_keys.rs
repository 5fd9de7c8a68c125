//! Random operations on a map whose keys compare, clone and drop as the input says.
//!
//! No order can be predicted. What must hold is that a lent value is alive, and that each dies once.

use rc_core::prelude::*;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local!(static INPUT: RefCell<VecDeque<u8>> = const { RefCell::new(VecDeque::new()) });

/// A number below `limit`. Once the input has run out it is the greatest, which keeps keys honest.
fn pick(limit: u8) -> u8 {
    INPUT.with_borrow_mut(VecDeque::pop_front).map_or(limit - 1, |byte| byte % limit)
}

fn sometimes_panic() {
    if pick(64) == 0 && !std::thread::panicking() {
        resume_unwind(Box::new(()));
    }
}

struct Key(u8);

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        sometimes_panic();
        match pick(12) {
            0 => Ordering::Less,
            1 => Ordering::Equal,
            2 => Ordering::Greater,
            _ => self.0.cmp(&other.0),
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

impl Clone for Key {
    fn clone(&self) -> Self {
        sometimes_panic();
        Self(if pick(4) == 0 { pick(16) } else { self.0 })
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        sometimes_panic();
    }
}

#[derive(Default)]
struct World {
    map: RefMap<Key, Object>,
    made: RefCell<Vec<Weak<Object>>>,
    /// Not an assertion, which would be caught with the keys' panics.
    has_freed_a_lent_value: Cell<bool>,
}

impl World {
    fn step(&self, depth: u32) {
        let Self { map, made, .. } = self;
        let visit = |value: &Object| {
            let weak = value.weak();
            if depth < 3 {
                (0..pick(3)).for_each(|_| self.step(depth + 1));
            }
            self.has_freed_a_lent_value.update(|has| has || !weak.is_alive());
            weak.upgrade().is_some_and(|value| pick(4) != 0 || map.remove_object(&value))
        };
        _ = catch_unwind(AssertUnwindSafe(|| match pick(16) {
            0..2 => map.for_each(|_, value| _ = visit(value)),
            2 => map.retain(|_, value| visit(value) && pick(2) == 0),
            3 => map.values().rev().for_each(|value| _ = visit(&value)),
            4..7 => drop(map.remove(&Key(pick(16)))),
            7 if pick(4) == 0 => map.clear(),
            _ => {
                let value = Retained::new(Object::new());
                made.borrow_mut().push(value.weak());
                map.insert(Key(pick(16)), &value);
            }
        }));
    }
}

pub fn run(bytes: &[u8]) {
    INPUT.set(bytes.iter().copied().collect());
    let world = World::default();
    while INPUT.with_borrow(|input| !input.is_empty()) {
        world.step(0);
    }
    assert!(!world.has_freed_a_lent_value.get());
    drop(world.map);
    assert!(world.made.take().iter().all(|value| !value.is_alive()));
}
