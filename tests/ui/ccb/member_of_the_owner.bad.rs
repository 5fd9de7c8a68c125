use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(file = "../../../tmp/Login.ccbi")]
struct Login {
    base: ccb::Layer,
    score: Member<ccb::LabelTtf>,
}

fn main() {}
