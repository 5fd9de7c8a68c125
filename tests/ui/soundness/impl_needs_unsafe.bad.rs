use rc_core::prelude::*;

struct Fake(u8);

impl RefObject for Fake {
    type Base = Object;
    type Kind = rc_core::__private::NoInitialiser;
    const NAME: &'static std::ffi::CStr = c"Fake";
    const BASE_OFFSET: usize = 0;
}

fn main() {}
