use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Clock {
    base: Node,
}

impl Clock {
    fn plan(&self, _job: impl Fn()) {}
}

#[derive(RefObject, Default)]
struct Alarm {
    base: Clock,
}

fn main() {}
