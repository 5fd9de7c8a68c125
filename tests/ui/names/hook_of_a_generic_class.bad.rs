use rc_core::prelude::*;

#[derive(RefObject)]
struct Label<T> {
    base: Node,
    _value: T,
}

impl<T> Label<T> {
    fn on_exit(&self) {}
}

fn main() {}
