use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Row {
    base: Node,
    shop: Slot<Shop>,
}

#[derive(RefObject, Default)]
struct PriceRow {
    base: Row,
}

#[derive(RefObject, Default)]
struct Shop {
    base: Node,
    #[rc(owns)]
    rows: RefVec<PriceRow>,
}

fn main() {}
