use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(file = "../../../tmp/Login.ccbi")]
struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_mneu")]
    menu: Member<ccb::Menu>,
}

fn main() {}
