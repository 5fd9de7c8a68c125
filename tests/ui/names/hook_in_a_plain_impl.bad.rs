use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Coin {
    base: Node,
}

impl Coin {
    fn on_enter(&self) {
        self.set_tag(1);
    }
}

fn main() {
    let coin = Retained::new(Coin::default());
    coin.enter();
    assert_eq!(coin.tag(), 1);
}
