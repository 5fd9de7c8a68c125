use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

impl Unit {
    cfg_select! { _ => { fn damage(&self) -> u32 { 1 } } }
}

fn main() {
    let unit = Retained::new(Unit::default());
    assert_eq!(unit.damage(), 1);
}
