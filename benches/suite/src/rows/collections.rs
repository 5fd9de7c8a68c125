//! The other operations of the collections, against std's in a `RefCell`.

use super::{Dice, Item, Payload, Row, items, rc_items};
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::hint::black_box;
use std::rc::{self, Rc};

const SIZE: usize = 1_000;

type Workload = (&'static str, &'static str, fn(usize) -> Outcome);

pub fn rows() -> Vec<Row> {
    let workloads: [Workload; 7] = [
        ("`RefVec`: push, then clear", "`Vec<Rc>`", push_and_clear),
        ("`RefVec`: get at random", "`Vec<Rc>`", get),
        ("`RefVec`: sort by a key", "`Vec<Rc>`", sort),
        ("`RefDeque`: pop the front, push it back", "`VecDeque<Rc>`", rotate),
        ("`RefMap`: insert at random, walk, clear", "`BTreeMap<_, Rc>`", fill_map),
        ("`RefMap`: get at random", "`BTreeMap<_, Rc>`", look_up),
        ("`WeakVec`: notify", "`Vec<rc::Weak>` and `retain`", notify),
    ];
    let row =
        |(name, peer, run): Workload| Row::new(format!("{name}, {SIZE}"), peer, move || run(SIZE));
    workloads.map(row).into()
}

fn push_and_clear(size: usize) -> Outcome {
    let (alive, list) = (items(size), RefVec::<Item>::new());
    let (rc_alive, rc_list) = (rc_items(size), RefCell::new(Vec::<Rc<Payload>>::new()));
    let ours = || {
        alive.iter().for_each(|item| black_box(&list).push(item));
        let len = list.len();
        list.clear();
        len as u64
    };
    compare(size, ours, || {
        rc_alive.iter().for_each(|item| black_box(&rc_list).borrow_mut().push(item.clone()));
        let len = rc_list.borrow().len();
        rc_list.borrow_mut().clear();
        len as u64
    })
}

/// Sums `read` over as many random indices as there are.
fn at_random(size: usize, read: impl Fn(u32) -> Option<u64>) -> impl FnMut() -> u64 {
    let mut dice = Dice::new(size);
    move || dice.roll(size).iter().filter_map(|&at| read(at)).sum()
}

fn get(size: usize) -> Outcome {
    let (list, rc_list) = (RefVec::from_iter(items(size)), RefCell::new(rc_items(size)));
    let ours = at_random(size, |at| Some(black_box(&list).get(at as usize)?.value()));
    let peer = |at: u32| Some(black_box(&rc_list).borrow().get(at as usize).cloned()?.value.get());
    compare(size, ours, at_random(size, peer))
}

fn sort(size: usize) -> Outcome {
    let (list, rc_list) = (RefVec::from_iter(items(size)), RefCell::new(rc_items(size)));
    let scramble = |value: u64, round: u64| (value ^ round).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let (mut random, mut rc_random) = (fastrand::Rng::with_seed(7), fastrand::Rng::with_seed(7));
    let ours = || {
        let round = random.u64(..);
        list.sort_by_key(|item| scramble(item.value(), round));
        list.first().map_or(0, |first| first.value())
    };
    compare(size, ours, || {
        let round = rc_random.u64(..);
        rc_list.borrow_mut().sort_by_key(|item| scramble(item.value.get(), round));
        rc_list.borrow()[0].value.get()
    })
}

fn rotate(size: usize) -> Outcome {
    let queue = RefDeque::from_iter(items(size));
    let rc_queue = RefCell::new(VecDeque::from(rc_items(size)));
    let ours = || {
        let item = black_box(&queue).pop_front()?;
        queue.push_back(&item);
        Some(item.value())
    };
    let peer = || {
        let item = black_box(&rc_queue).borrow_mut().pop_front()?;
        rc_queue.borrow_mut().push_back(item.clone());
        Some(item.value.get())
    };
    compare(
        size,
        || (0..size).filter_map(|_| ours()).sum(),
        || (0..size).filter_map(|_| peer()).sum(),
    )
}

fn fill_map(size: usize) -> Outcome {
    let (alive, map, mut dice) = (items(size), RefMap::<u32, Item>::new(), Dice::new(1 << 30));
    let (rc_alive, mut rc_dice) = (rc_items(size), Dice::new(1 << 30));
    let rc_map: RefCell<BTreeMap<u32, Rc<Payload>>> = RefCell::default();
    let ours = || {
        for (&key, item) in dice.roll(size).iter().zip(&alive) {
            map.insert(key, item);
        }
        let mut sum = 0;
        map.for_each(|_, item| sum += item.value());
        map.clear();
        sum
    };
    compare(size, ours, || {
        for (&key, item) in rc_dice.roll(size).iter().zip(&rc_alive) {
            rc_map.borrow_mut().insert(key, item.clone());
        }
        let sum = rc_map.borrow().values().map(|item| item.value.get()).sum();
        rc_map.borrow_mut().clear();
        sum
    })
}

fn look_up(size: usize) -> Outcome {
    let names: Vec<String> = (0..size).map(|at| format!("sprites/{at}.png")).collect();
    let map: RefMap<String, Item> = names.iter().cloned().zip(items(size)).collect();
    let rc_map: RefCell<BTreeMap<String, Rc<Payload>>> = RefCell::default();
    rc_map.borrow_mut().extend(names.iter().cloned().zip(rc_items(size)));
    let ours = at_random(size, |at| Some(map.get(&names[at as usize])?.value()));
    let peer = |at: u32| Some(rc_map.borrow().get(&names[at as usize]).cloned()?.value.get());
    compare(size, ours, at_random(size, peer))
}

fn notify(size: usize) -> Outcome {
    let alive = (items(size), rc_items(size));
    let list: WeakVec<Item> = alive.0.iter().collect();
    let rc_list: Vec<rc::Weak<Payload>> = alive.1.iter().map(Rc::downgrade).collect();
    let rc_list = RefCell::new(rc_list);
    let ours = || {
        let mut sum = 0;
        list.for_each(|item| sum += black_box(item).value());
        sum
    };
    compare(size, ours, || {
        let mut sum = 0;
        rc_list
            .borrow_mut()
            .retain(|weak| weak.upgrade().map(|it| sum += black_box(&*it).value.get()).is_some());
        sum
    })
}
