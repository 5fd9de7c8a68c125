use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct GameOver {
    base: Node,
}

impl GameOver {
    pub fn init(&self) {
        self.set_tag(7);
    }
}

fn main() {
    autoreleasepool(|pool| assert_eq!(GameOver::create(pool).tag(), 7));
}
