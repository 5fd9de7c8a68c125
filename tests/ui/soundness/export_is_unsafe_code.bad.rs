#![forbid(unsafe_code)]

rc_core::export_runtime!(game_runtime);

fn main() {}
