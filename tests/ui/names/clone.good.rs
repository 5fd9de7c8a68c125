use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Action {
    base: Object,
}

impl Action {
    fn copy(&self) -> Retained<Self> {
        Retained::default()
    }
}

fn main() {}
