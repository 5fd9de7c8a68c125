use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(file = "../../../tmp/Login.ccbi")]
#[ccb(selector("onEnter" = enter))]
struct Login {
    base: ccb::Layer,
}

impl Login {
    fn enter(&self) {}
}

fn main() {}
