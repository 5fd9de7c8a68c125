use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Panel {
    base: Node,
    is_closed: Cell<bool>,
}

impl NodeEvents for Panel {
    fn on_cleanup(&self) {
        self.is_closed.set(true);
    }
}

fn main() {
    let (root, panel) = (Retained::new(Node::new()), Retained::new(Panel::default()));
    root.add_child(&panel);
    panel.remove_from_parent();
    assert!(panel.is_closed.get());
}
