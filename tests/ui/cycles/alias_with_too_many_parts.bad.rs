use rc_core::prelude::*;

type Row = (String, String, String, String, String, String);
type Table = (Row, Row, Row, Row, Slot<Sheet>);

#[derive(RefObject)]
struct Sheet {
    base: Object,
    table: Table,
}

fn main() {}
