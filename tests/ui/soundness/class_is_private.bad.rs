use rc_core::prelude::*;

fn main() {
    let object = Retained::new(Object::new());
    (<Object as RefObject>::CLASS.destroy)(todo!());
    object.count.set(0);
}
