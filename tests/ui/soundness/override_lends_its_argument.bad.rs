use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Unit {
    base: Object,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn name(&self, _key: &str) -> std::borrow::Cow<'_, str> {
        "unit".into()
    }
}

#[derive(RefObject, Default)]
struct Boss {
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn name<'a>(&self, key: &'a str) -> std::borrow::Cow<'a, str> {
        key.into()
    }
}

fn main() {
    let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
    unit.name("key");
}
