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

#[derive(RefObject)]
struct Boss<T: Copy + Into<u32>> {
    base: Unit,
    strength: T,
}

#[methods]
impl<T: Copy + Into<u32>> Boss<T> {
    #[rc(override)]
    fn damage(&self) -> u32 {
        self.strength.into()
    }
}

fn main() {}
