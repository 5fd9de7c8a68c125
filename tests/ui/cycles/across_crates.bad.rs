use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Follower {
    base: ccb::Sprite,
    leader: Slot<ccb::StockNode>,
}

fn main() {}
