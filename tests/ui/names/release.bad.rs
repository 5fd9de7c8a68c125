use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Key {
    base: Node,
    is_down: Cell<bool>,
}

impl Key {
    fn release(&self) {
        self.is_down.set(false);
    }
}

fn main() {
    let keyboard = Retained::new(Node::default());
    let key = Retained::new(Key { base: Node::default(), is_down: Cell::new(true) });
    key.set_tag(1);
    keyboard.add_child(&key);
    keyboard.child_by_tag::<Key>(1).unwrap().release();
    assert!(!key.is_down.get());
}
