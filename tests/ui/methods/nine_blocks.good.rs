use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

macro_rules! blocks {
    ($($($name:ident)+;)*) => {$(
        #[methods]
        impl Unit {
            $(#[rc(virtual)] fn $name(&self) -> u32 { 1 })+
        }
    )*};
}
blocks!(a; b; c; d; e; f; g; h i;);

fn main() {
    let unit = Retained::new(Unit::default());
    assert_eq!(unit.a() + unit.i(), 2);
}
