//! The leak report, which only a build with its feature has.

use crate::{Row, best_times};
use rc_core::prelude::*;

const COUNT: usize = 1_000_000;

#[derive(RefObject, Default)]
struct Link {
    base: Object,
    #[rc(owns)]
    next: Slot<Link>,
}

pub fn row(is_wanted: impl Fn(&str) -> bool) -> Option<Row> {
    let name = format!("Leak and report a ring of {COUNT}");
    is_wanted(&name).then(|| {
        let [large, small] = best_times([&|| leak_a_ring(COUNT), &|| leak_a_ring(COUNT / 10)]);
        let cost = format!("{:.1} ns", 1e9 * large / COUNT as f64);
        Row::new(name, "itself at a tenth of the size", cost, 10.0 * small / large)
    })
}

fn leak_a_ring(size: usize) {
    let way_in = WeakSlot::<Link>::new();
    let report = rc_core::leaks::check(|| {
        let last = Retained::<Link>::default();
        let link = |next: Retained<Link>, _| {
            Retained::new(Link { base: Object::new(), next: next.into() })
        };
        last.next.replace(Some((1..size).fold(last.clone(), link)));
        way_in.set(&last);
    });
    assert_eq!(report.map_err(|report| report.survivors()), Err(size));
    if let Some(last) = way_in.get() {
        last.next.clear();
    }
}
