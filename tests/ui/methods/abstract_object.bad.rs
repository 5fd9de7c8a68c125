use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn damage(&self) -> u32;
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn damage(&self) -> u32 {
        11
    }
}

fn main() {
    let unit = Retained::new(Unit::default());
    assert_eq!(unit.damage(), 11);
}
