use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Link {
    base: Object,
    next: Slot<Link>,
}

fn main() {}
