use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Login {
    base: ccb::Layer,
    title: Member<ccb::LabelTtf>,
    #[ccb(member = "title")]
    subtitle: Member<ccb::LabelTtf>,
}

fn main() {}
