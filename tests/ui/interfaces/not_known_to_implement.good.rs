use rc_core::prelude::*;

#[interface]
trait Touchable {}

#[derive(RefObject, Default)]
#[rc(implements(Touchable))]
struct Button {
    base: Node,
}

impl Touchable for Button {}

fn main() {
    let button: Retained<Node> = Retained::new(Button::default()).upcast();
    let handle: WeakDyn<dyn Touchable> = button.weak_dyn().unwrap();
    assert!(handle.is_alive());
}
