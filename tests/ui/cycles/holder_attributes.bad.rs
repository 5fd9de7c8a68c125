use rc_core::prelude::*;

#[derive(HoldsObjects)]
enum Content {
    #[rc(owns)]
    View(Retained<Node>),
    Text(#[rc(get)] String),
}

#[derive(HoldsObjects)]
union Either {
    count: u32,
}

fn main() {}
