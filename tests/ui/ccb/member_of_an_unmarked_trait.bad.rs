use rc_core::prelude::*;

trait Gauge {}

#[derive(RefObject, Default)]
struct Panel {
    base: ccb::Layer,
    fuel: Member<dyn Gauge>,
}

fn main() {}
