use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(file = "Nowhere.ccbi")]
struct Login {
    base: ccb::Layer,
}

fn main() {}
