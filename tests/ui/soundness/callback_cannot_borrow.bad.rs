use rc_core::prelude::*;

fn main() {
    let callback = {
        let local = 1;
        Retained::new(Object::new()).callback(|_, (): &()| local + 1)
    };
    _ = callback.call(&());
}
