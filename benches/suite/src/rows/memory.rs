//! Resident memory, as Linux reports it.

use super::{Item, Payload, Row};
use crate::timing::Outcome;
use rc_core::Retained;
use std::hint::black_box;
use std::rc::Rc;

const COUNT: usize = 1_000_000;

pub fn rows() -> Vec<Row> {
    let row = Row::new(format!("Resident memory of {COUNT} objects"), "`Rc`", || {
        let (ours, _alive) = bytes_each(|value| Retained::new(Item::init(value)));
        let (peer, _) = bytes_each(|value| Rc::new(Payload::new(value)));
        Outcome { cost: ours, unit: "B", ratio: peer / ours }
    });
    cfg!(target_os = "linux").then_some(row).into_iter().collect()
}

fn bytes_each<T: Clone>(make: impl Fn(usize) -> T) -> (f64, Vec<T>) {
    let mut alive = black_box(vec![make(0); COUNT]);
    let before = resident();
    alive.iter_mut().enumerate().for_each(|(value, each)| *each = make(value));
    ((resident() - before) / COUNT as f64, alive)
}

fn resident() -> f64 {
    let totals = std::fs::read_to_string("/proc/self/smaps_rollup").expect("Linux 4.14 or later");
    let line = totals.lines().find_map(|line| line.strip_prefix("Rss:")?.strip_suffix("kB"));
    1024.0 * line.and_then(|number| number.trim().parse::<f64>().ok()).expect("a resident size")
}
