use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn read(&self, _at: &usize) -> u8 {
        0
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    unsafe fn read(&self, at: &usize) -> u8 {
        unsafe { *(*at as *const u8) }
    }
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    unit.read(&0);
}
