use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(selector("onEnter:" = enter))]
struct Login {
    base: ccb::Layer,
}

impl Login {
    fn enter(&self, _times: u8) {}
}

fn main() {}
