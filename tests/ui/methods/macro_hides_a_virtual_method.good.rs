use rc_core::prelude::*;

macro_rules! stats {
    ($class:ty, $damage:expr) => {
        #[methods]
        impl $class {
            #[rc(override)]
            fn damage(&self) -> u32 {
                $damage
            }
        }
    };
}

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
}

stats!(Boss, 50);

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    assert_eq!(unit.damage(), 50);
}
