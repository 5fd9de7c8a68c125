use rc_core::prelude::*;

trait Delegate {}

#[derive(RefObject, Default)]
struct Table {
    base: Node,
    delegate: RefCell<Option<RetainedDyn<dyn Delegate>>>,
}

fn main() {}
