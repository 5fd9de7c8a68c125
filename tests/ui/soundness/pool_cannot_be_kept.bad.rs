use rc_core::prelude::*;

thread_local!(static KEPT: Cell<Option<&'static Pool>> = const { Cell::new(None) });

fn main() {
    with_pool(|pool| KEPT.set(Some(pool)));
}
