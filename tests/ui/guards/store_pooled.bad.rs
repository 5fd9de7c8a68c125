use rc_core::prelude::*;

#[derive(RefObject, Default)]
struct Layer {
    base: Node,
    #[rc(owns)]
    bombs: RefCell<Option<&'static Node>>,
}

fn main() {
    let layer = Retained::new(Layer::default());
    autoreleasepool(|pool| _ = layer.bombs.replace(Some(Node::create(pool))));
    assert_eq!(layer.bombs.take().unwrap().retain_count(), 1);
}
