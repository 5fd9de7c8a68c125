use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Hero {
    base: Node,
    #[rc(get)]
    class_name: RefCell<String>,
}

#[derive(RefObject, Default)]
struct Wizard {
    base: Hero,
}

fn main() {}
