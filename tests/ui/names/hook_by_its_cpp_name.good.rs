use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Level {
    base: Node,
}

impl NodeEvents for Level {
    fn on_ready(&self) {
        self.set_tag(7);
    }
}

fn main() {
    let level = Retained::new(Level::default());
    level.enter();
    assert_eq!(level.tag(), 7);
}
