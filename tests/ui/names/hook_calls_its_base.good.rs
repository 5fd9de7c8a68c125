use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Panel {
    base: Node,
}

impl NodeEvents for Panel {
    fn on_enter(&self) {}
}

#[derive(RefObject, Default)]
struct Dialog {
    base: Panel,
}

#[derive(RefObject, Default)]
struct Shop {
    base: Dialog,
}

impl NodeEvents for Shop {
    fn on_enter(&self) {
        self.set_tag(1);
    }
}

fn main() {
    let shop = Retained::new(Shop::default());
    shop.enter();
    assert_eq!(shop.tag(), 1);
}
