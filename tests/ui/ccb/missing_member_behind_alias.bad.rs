use rc_core::prelude::*;

type Menu = Member<ccb::Menu>;

#[derive(RefObject, Default)]
#[ccb(file = "../../../tmp/Login.ccbi")]
struct Login {
    base: ccb::Layer,
    m_mneu: Menu,
}

fn main() {}
