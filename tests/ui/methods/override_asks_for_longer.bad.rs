use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn hear(&self, text: &str) -> usize {
        text.len()
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn hear(&self, text: &'static str) -> usize {
        text.len() + 1
    }
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    assert_eq!(unit.hear("ab"), 3);
}
