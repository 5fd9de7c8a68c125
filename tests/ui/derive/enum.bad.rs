use rc_core::prelude::*;

#[derive(RefObject)]
enum State {
    Idle,
}

fn main() {}
