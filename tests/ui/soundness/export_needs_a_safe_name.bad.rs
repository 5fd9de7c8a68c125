rc_core::export_runtime!(malloc);

fn main() {}
