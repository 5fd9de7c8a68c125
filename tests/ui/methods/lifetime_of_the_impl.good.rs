use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn pick<'x>(&self, text: &'x str) -> &'x str {
        text
    }
}

fn main() {
    let unit = Retained::new(Unit::default());
    assert_eq!(unit.pick("a"), "a");
}
