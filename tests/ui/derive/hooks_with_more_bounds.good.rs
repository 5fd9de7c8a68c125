use rc_core::prelude::*;

#[derive(RefObject)]
struct Label<T: ToString> {
    base: Node,
    value: T,
}

impl<T: ToString + 'static> NodeEvents for Label<T> {
    fn on_enter(&self) {
        self.set_name(self.value.to_string());
    }
}

fn main() {
    let label = Retained::new(Label { base: Node::default(), value: 7 });
    label.enter();
    assert_eq!(label.name(), "7");
}
