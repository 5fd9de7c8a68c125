use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn cry(&self) -> &str {
        "hm"
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn cry(&self) -> &'static str {
        "roar"
    }
}

#[derive(RefObject, Default)]
struct Dragon {
    base: Boss,
    cry: String,
}

#[methods]
impl Dragon {
    #[rc(override)]
    fn cry(&self) -> &str {
        &self.cry
    }
}

fn main() {
    let boss: Retained<Boss> = Retained::new(Dragon::default()).upcast();
    let _kept: &'static str = boss.cry();
}
