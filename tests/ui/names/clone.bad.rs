use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Action {
    base: Object,
}

impl Action {
    fn clone(&self) -> Retained<Self> {
        Retained::default()
    }
}

fn main() {}
