use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn cry(&self) -> &'static str {
        "roar"
    }
}

fn main() {
    let unit = Retained::new(Unit::default());
    assert_eq!(unit.cry(), "roar");
}
