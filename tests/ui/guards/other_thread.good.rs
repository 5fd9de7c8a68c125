use rc_core::prelude::*;

fn main() {
    let tag = std::thread::spawn(|| Retained::new(Node::default()).tag());
    assert_eq!(tag.join().unwrap(), Node::NO_TAG);
}
