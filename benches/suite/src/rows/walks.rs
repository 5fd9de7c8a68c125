//! Walks that are safe against removal.

use super::{A_TENTH, Item, Payload, Row, SIZES, items, rc_items};
use crate::timing::{Outcome, compare, scaling};
use rc_core::prelude::*;
use std::hint::black_box;
use std::rc::Rc;

const COPY: &str = "clone the `Vec<Rc>`, then loop";
const PLAIN: &str = "a plain loop over `Vec<Rc>`";

pub fn rows() -> Vec<Row> {
    let [small, large] = SIZES;
    let name = |how: &str| format!("Walk {small} with {how}");
    let leaving = format!("Fill {large}, then each removes itself in one walk");
    vec![
        Row::new(name("`for_each`, against a copy"), COPY, move || walk(small, lent, copied)),
        Row::new(name("`for_each`"), PLAIN, move || walk(small, lent, plain)),
        Row::new(name("`iter`"), COPY, move || walk(small, retained, copied)),
        Row::new(leaving, A_TENTH, move || scaling(large, all_leave)),
    ]
}

type RcList = RefCell<Vec<Rc<Payload>>>;

fn walk(size: usize, ours: fn(&RefVec<Item>), peer: fn(&RcList)) -> Outcome {
    let (list, rc_list) = (RefVec::from_iter(items(size)), RefCell::new(rc_items(size)));
    let ours = || {
        ours(black_box(&list));
        list.last().map_or(0, |last| last.value())
    };
    compare(size, ours, || {
        peer(black_box(&rc_list));
        rc_list.borrow().last().map_or(0, |last| last.value.get())
    })
}

#[inline(always)]
fn update(payload: &Payload) {
    payload.value.set(payload.value.get() + 1);
}

fn lent(list: &RefVec<Item>) {
    list.for_each(|item| update(&item.payload));
}

fn retained(list: &RefVec<Item>) {
    for item in list {
        update(&item.payload);
    }
}

fn copied(list: &RcList) {
    let copy = list.borrow().clone();
    for item in copy {
        update(&item);
    }
}

fn plain(list: &RcList) {
    for item in list.borrow().iter() {
        update(item);
    }
}

fn all_leave(size: usize) -> impl FnMut() -> u64 {
    let (alive, list) = (items(size), RefVec::<Item>::new());
    move || {
        list.extend(&alive);
        list.for_each(|item| assert!(list.remove_object(item)));
        list.len() as u64
    }
}
