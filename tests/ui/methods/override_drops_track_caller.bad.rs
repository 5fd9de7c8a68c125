use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    #[track_caller]
    fn line(&self) -> u32 {
        std::panic::Location::caller().line()
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn line(&self) -> u32 {
        std::panic::Location::caller().line()
    }
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    assert_eq!(unit.line(), line!());
}
