use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Level {
    base: Node,
}

impl Level {
    fn on_enter_transition_did_finish(&self) {
        self.set_tag(7);
    }
}

fn main() {
    let level = Retained::new(Level::default());
    level.enter();
    assert_eq!(level.tag(), 7);
}
