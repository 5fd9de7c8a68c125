use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn hurt(&self, #[cfg(any())] amount: u32) {}
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn hurt(&self, #[cfg(all())] _amount: u32) {}
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    unit.hurt();
}
