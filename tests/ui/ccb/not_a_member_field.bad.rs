use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Login {
    base: ccb::Layer,
    #[ccb(member)]
    menu: Slot<ccb::Menu>,
}

fn main() {}
