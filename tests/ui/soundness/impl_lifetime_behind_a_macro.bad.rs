use rc_core::prelude::*;

macro_rules! text {
    () => { &'x str };
}

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl<'x> Unit {
    #[rc(virtual)]
    fn keep(&self, _text: text!()) {}
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn keep(&self, _text: &'static str) {}
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    unit.keep(&String::from("short"));
}
