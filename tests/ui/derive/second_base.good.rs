use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Observer {
    base: Object,
}

#[derive(RefObject, Default)]
struct Shop {
    base: Node,
    observer: Retained<Observer>,
}


fn main() {}
