use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn damage(&self) -> u32 {
        1
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
    #[rc(get)]
    damage: Cell<u32>,
}


fn main() {}
